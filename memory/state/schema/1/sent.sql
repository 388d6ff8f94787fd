-- Requests mostly hold the same files as the one before, so each set of file
-- versions is stored once.
CREATE TABLE sent_sets (
	id     INTEGER PRIMARY KEY,
	digest BLOB NOT NULL UNIQUE
);

CREATE TABLE sent_files (
	path    TEXT NOT NULL,
	version TEXT NOT NULL,
	set_id  INTEGER NOT NULL REFERENCES sent_sets,
	PRIMARY KEY (set_id, path, version)
) WITHOUT ROWID;
CREATE INDEX sent_files_by_path ON sent_files (path);

CREATE TABLE sent_calls (
	id       INTEGER PRIMARY KEY,
	time     INTEGER NOT NULL, -- Unix milliseconds
	room     TEXT NOT NULL,
	provider TEXT NOT NULL,
	model    TEXT NOT NULL,
	set_id   INTEGER NOT NULL REFERENCES sent_sets
);
CREATE INDEX sent_calls_by_set ON sent_calls (set_id);

-- Secrets that left unmasked, by fingerprint, and when each first did.
CREATE TABLE sent_secrets (
	fingerprint TEXT NOT NULL,
	provider    TEXT NOT NULL,
	time        INTEGER NOT NULL,
	PRIMARY KEY (fingerprint, provider)
) WITHOUT ROWID;
