-- Games and opened records. The columns from `kind` on repeat what the events say, for lists.
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    seq BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    board TEXT NOT NULL,
    black_name TEXT NOT NULL,
    black_rank TEXT NOT NULL,
    black_level BIGINT,
    white_name TEXT NOT NULL,
    white_rank TEXT NOT NULL,
    white_level BIGINT,
    title TEXT NOT NULL,
    move_count BIGINT NOT NULL,
    phase TEXT NOT NULL,
    result TEXT,
    awaits_engine BOOLEAN NOT NULL
);

CREATE INDEX games_by_owner ON games (owner, updated_at);
CREATE INDEX games_awaiting_engine ON games (id) WHERE awaits_engine;

CREATE TABLE events (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seq BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (game_id, seq)
);

CREATE TABLE seats (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    colour TEXT NOT NULL,
    token_hash TEXT NOT NULL,
    PRIMARY KEY (game_id, colour)
);

-- The file that a record was opened from, byte for byte.
CREATE TABLE files (
    game_id TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    content BYTEA NOT NULL
);
