-- What searches go by. `played` is 20260531, with 00 for what is unknown, and 0 with no date. It is
-- null in an older row, which is given all of these when its library is next looked at.
ALTER TABLE games ADD COLUMN played BIGINT;
ALTER TABLE games ADD COLUMN winner TEXT;
ALTER TABLE games ADD COLUMN ending TEXT;
-- The title and the names without case or accents, which the two databases would treat differently.
ALTER TABLE games ADD COLUMN title_key TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN black_key TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN white_key TEXT NOT NULL DEFAULT '';
-- Its number in the import that brought it.
ALTER TABLE games ADD COLUMN place BIGINT NOT NULL DEFAULT 0;

-- What duplicates are noticed by. An event only clears `marked`, so that no move waits for these.
ALTER TABLE games ADD COLUMN marked BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN fingerprint BIGINT;
ALTER TABLE games ADD COLUMN notes BIGINT;
ALTER TABLE games ADD COLUMN digest BIGINT;
ALTER TABLE games ADD COLUMN first_digest BIGINT;

CREATE INDEX games_unmarked ON games (owner, marked) WHERE NOT marked;
CREATE INDEX games_by_fingerprint ON games (fingerprint, digest) WHERE fingerprint IS NOT NULL;
CREATE INDEX games_edited ON games (first_digest) WHERE first_digest <> digest;
