-- Who was refused at the door. Never what they said.
CREATE TABLE knocks (
	room   TEXT NOT NULL,
	sender TEXT NOT NULL,
	count  INTEGER NOT NULL,
	last   INTEGER NOT NULL, -- Unix milliseconds
	PRIMARY KEY (room, sender)
) WITHOUT ROWID;
