-- A game that is in several collections is reviewed, and practised, only once.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT NOT NULL UNIQUE, -- of pgn
    headers TEXT NOT NULL,       -- JSON
    plies INTEGER NOT NULL,
    tallies TEXT,                -- JSON: each side's accuracy and errors; NULL until the review is finished
    pgn TEXT NOT NULL,           -- the long texts come last, so that listings need not read past them
    reviewed_pgn TEXT
);

-- An uploaded file, or the games that come from one of the other pages.
CREATE TABLE collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,    -- a file's digest, so that dropping it in again adds nothing
    name TEXT NOT NULL,
    player TEXT,
    changed TEXT NOT NULL        -- times are ISO 8601, in UTC
);

CREATE TABLE entries (
    collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    number INTEGER NOT NULL,
    game INTEGER REFERENCES games,
    side TEXT,                   -- the player's: white, black, or NULL
    line INTEGER,                -- for a game that cannot be read: where, and why
    cause TEXT,
    PRIMARY KEY (collection, number)
);
CREATE INDEX entries_by_game ON entries (game);

CREATE TABLE exercises (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    ply INTEGER NOT NULL,
    side TEXT NOT NULL,
    card TEXT,                   -- JSON: the state of its FSRS schedule; NULL until it is first tried
    due TEXT,
    UNIQUE (game, ply)
);

CREATE TABLE analyses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER REFERENCES games ON DELETE SET NULL,
    revision INTEGER NOT NULL,
    title TEXT NOT NULL,
    tree TEXT NOT NULL,          -- JSON
    changed TEXT NOT NULL
);
