-- The consolidator's jobs. Times are Unix milliseconds.
CREATE TABLE remember_jobs (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    session    TEXT NOT NULL,
    leaf       TEXT NOT NULL, -- the last thing said, when it was queued
    title      TEXT NOT NULL,
    clawa      TEXT NOT NULL,
    room       TEXT NOT NULL,
    tier       TEXT NOT NULL,
    provider   TEXT NOT NULL,
    model      TEXT NOT NULL,
    thinking   TEXT NOT NULL,
    extensions TEXT NOT NULL, -- one to a line
    status     TEXT NOT NULL,
    attempts   INTEGER NOT NULL DEFAULT 0,
    crashes    INTEGER NOT NULL DEFAULT 0,
    created    INTEGER NOT NULL,
    updated    INTEGER NOT NULL,
    part       INTEGER NOT NULL DEFAULT 0,
    parts      INTEGER NOT NULL DEFAULT 0,
    text       TEXT NOT NULL DEFAULT '', -- the latest steps, one to a line
    result     TEXT NOT NULL DEFAULT '', -- the consolidator's closing words
    error      TEXT NOT NULL DEFAULT '',
    proposal   INTEGER NOT NULL DEFAULT 0,
    files      INTEGER NOT NULL DEFAULT 0,
    applied    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (session, leaf)
);
