-- Like the columns from `kind` on, these repeat what the events say.
ALTER TABLE games ADD COLUMN online BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN black_person TEXT;
ALTER TABLE games ADD COLUMN white_person TEXT;
-- The terms as JSON, while the game belongs in the lobby.
ALTER TABLE games ADD COLUMN lobby TEXT;
-- The uptime at which its clock runs out.
ALTER TABLE games ADD COLUMN due_at BIGINT;

-- The uptime at its last event, so that no start goes on from an earlier one.
ALTER TABLE games ADD COLUMN uptime BIGINT NOT NULL DEFAULT 0;
-- Hides a game that is too large to write or delete at once: the time after which it is swept up.
ALTER TABLE games ADD COLUMN discard_after BIGINT;

-- No move changes this one.
DROP INDEX games_by_owner;
CREATE INDEX games_by_owner ON games (owner);
CREATE INDEX games_by_black ON games (black_person) WHERE black_person IS NOT NULL;
CREATE INDEX games_by_white ON games (white_person) WHERE white_person IS NOT NULL;
CREATE INDEX games_waiting ON games (updated_at) WHERE lobby IS NOT NULL AND phase = 'waiting';
CREATE INDEX games_on_show ON games (updated_at) WHERE lobby IS NOT NULL AND phase <> 'waiting';
CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX games_discarded ON games (discard_after) WHERE discard_after IS NOT NULL;

-- What follows `files.content` in a large file, numbered from 1.
CREATE TABLE file_parts (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    content BYTEA NOT NULL,
    PRIMARY KEY (game_id, number)
);

CREATE TABLE people (
    owner TEXT PRIMARY KEY,
    handle TEXT NOT NULL,
    name TEXT NOT NULL,
    rank TEXT NOT NULL,
    removed BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE INDEX people_by_handle ON people (handle);
CREATE INDEX people_by_age ON people (created_at);

-- The host's key and cookie of each data folder that has served this database, hashed.
CREATE TABLE hosts (
    folder_id TEXT PRIMARY KEY,
    key_hash TEXT NOT NULL,
    cookie_hash TEXT NOT NULL
);

-- One row: the name that cookies carry.
CREATE TABLE site (
    id BIGINT PRIMARY KEY CHECK (id = 1),
    name TEXT NOT NULL
);

-- One row. `beats` makes each write a real one, which shows whether the disk takes it.
CREATE TABLE uptime (
    id BIGINT PRIMARY KEY CHECK (id = 1),
    milliseconds BIGINT NOT NULL,
    beats BIGINT NOT NULL
);

INSERT INTO uptime (id, milliseconds, beats) VALUES (1, 0, 0);
