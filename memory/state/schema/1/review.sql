-- A version is the hex SHA-256 of a file's bytes; '' is no file. Times are Unix milliseconds.

CREATE TABLE review_blobs (
    version TEXT PRIMARY KEY,
    data    BLOB NOT NULL
);

-- One row, once the baseline has been taken.
CREATE TABLE review_baseline (at INTEGER NOT NULL);

CREATE TABLE review_files (
    path      TEXT PRIMARY KEY,
    reviewed  TEXT NOT NULL DEFAULT '',
    mode      INTEGER NOT NULL DEFAULT 0, -- when last reviewed
    committed TEXT,                       -- reviewed as of the last commit; NULL if not changed since
    seen      TEXT NOT NULL DEFAULT '',   -- what the file held when last read
    stamp     INTEGER NOT NULL DEFAULT 0  -- of its size and times then; 0 means read it again
) WITHOUT ROWID;
CREATE INDEX review_files_waiting ON review_files (path) WHERE seen != reviewed;

CREATE TABLE review_history (
    id      INTEGER PRIMARY KEY,
    path    TEXT NOT NULL,
    version TEXT NOT NULL,
    size    INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    origin  TEXT NOT NULL
);
CREATE INDEX review_history_path ON review_history (path, id);

CREATE TABLE review_proposals (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    job     TEXT NOT NULL,
    session TEXT NOT NULL,
    title   TEXT NOT NULL,
    at      INTEGER NOT NULL,
    room    TEXT NOT NULL,
    tier    TEXT NOT NULL
);

-- What is left of a proposal's edit to one file. It is decided when base = proposed.
CREATE TABLE review_proposed (
    proposal INTEGER NOT NULL REFERENCES review_proposals,
    path     TEXT NOT NULL,
    base     TEXT NOT NULL,
    proposed TEXT NOT NULL,
    clash    TEXT NOT NULL DEFAULT '', -- a blob of the lines known to be in conflict
    PRIMARY KEY (proposal, path)
) WITHOUT ROWID;

-- A step is written before any file is, which makes it both the journal and the undo stack.
CREATE TABLE review_steps (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    label    TEXT NOT NULL,
    at       INTEGER NOT NULL,
    undoable INTEGER NOT NULL,
    undoes   INTEGER NOT NULL,
    done     INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE review_effects (
    step     INTEGER NOT NULL REFERENCES review_steps ON DELETE CASCADE,
    path     TEXT NOT NULL,
    slot     TEXT NOT NULL, -- 'disk', or the column of review_files or review_proposed
    proposal INTEGER NOT NULL,
    was      TEXT NOT NULL,
    was_mode INTEGER NOT NULL,
    was_link TEXT NOT NULL,
    now      TEXT NOT NULL,
    now_mode INTEGER NOT NULL,
    now_link TEXT NOT NULL
);
CREATE INDEX review_effects_step ON review_effects (step);
CREATE INDEX review_effects_path ON review_effects (path);

-- What the owner answered about each git remote.
CREATE TABLE review_remotes (
    address TEXT PRIMARY KEY,
    private INTEGER NOT NULL
);
