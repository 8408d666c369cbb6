-- The last plan, as JSON.
CREATE TABLE plan (
    only INTEGER PRIMARY KEY CHECK (only = 1),
    json TEXT NOT NULL
) STRICT;

-- Every sample that a plan has used. `id` is a hash of `definition`, which is JSON.
CREATE TABLE samples (
    id TEXT PRIMARY KEY,
    definition TEXT NOT NULL,
    experiment TEXT NOT NULL,
    white TEXT NOT NULL,       -- the name that White's rule set first had
    black TEXT NOT NULL,
    white_rules TEXT NOT NULL, -- its resolved rule file
    black_rules TEXT NOT NULL
) STRICT;

CREATE TABLE games (
    sample TEXT NOT NULL REFERENCES samples,
    number INTEGER NOT NULL,
    fen TEXT NOT NULL,
    moves TEXT NOT NULL,       -- UCI, divided by spaces
    scores BLOB NOT NULL,      -- centipawns for White, a little-endian 16-bit integer for each move
    result TEXT NOT NULL,
    reason TEXT NOT NULL,
    player INTEGER NOT NULL,   -- which of the learned players made it
    opening INTEGER,           -- which line of an opening file it started from
    PRIMARY KEY (sample, number)
) STRICT;

-- Games that an outside engine cut short. A later run tries them again.
CREATE TABLE faults (
    sample TEXT NOT NULL REFERENCES samples,
    number INTEGER NOT NULL,
    fen TEXT NOT NULL,
    cause TEXT NOT NULL,
    PRIMARY KEY (sample, number)
) STRICT;

-- Numbers for which an experiment found no position to start from.
CREATE TABLE blanks (
    sample TEXT NOT NULL REFERENCES samples,
    number INTEGER NOT NULL,
    PRIMARY KEY (sample, number)
) STRICT;

-- Learned players, as player files. `lesson` is a hash of what was learned from, and how far the lesson has come.
-- A file leaves out its network if that is still the one of the player that the lesson started from.
CREATE TABLE players (
    lesson TEXT PRIMARY KEY,
    file TEXT NOT NULL
) STRICT;
