-- What was said in listed rooms by people who may speak, and what we posted.
-- A deleted message keeps its row without its text, so no handle is used twice.
CREATE TABLE discord_messages (
	id        TEXT PRIMARY KEY,
	room      TEXT NOT NULL,
	handle    INTEGER NOT NULL, -- the N of [mN], counted for each room apart
	channel   TEXT NOT NULL,
	author_id TEXT NOT NULL,    -- empty for our own posts
	author    TEXT NOT NULL,
	text      TEXT NOT NULL,
	reply_to  TEXT NOT NULL,
	extras    INTEGER NOT NULL, -- it has attachments or a forward, fetched at its turn
	nonce     TEXT UNIQUE,      -- of our own posts
	status    TEXT NOT NULL CHECK (status IN ('waiting', 'overheard', 'done')),
	at        INTEGER NOT NULL,
	UNIQUE (room, handle)
);
CREATE INDEX discord_open ON discord_messages (status, room, handle);

-- Answers that are decided and not yet known to be posted.
CREATE TABLE discord_outbox (
	seq      INTEGER PRIMARY KEY,
	nonce    TEXT NOT NULL UNIQUE,
	room     TEXT NOT NULL,
	channel  TEXT NOT NULL,
	sender   TEXT NOT NULL,
	tier     INTEGER NOT NULL,
	reply_to TEXT NOT NULL,
	text     TEXT NOT NULL,
	tried_at INTEGER NOT NULL DEFAULT 0
);

-- For each listed room, the newest message id that intake has seen.
CREATE TABLE discord_cursors (
	room TEXT PRIMARY KEY,
	seen INTEGER NOT NULL
);
