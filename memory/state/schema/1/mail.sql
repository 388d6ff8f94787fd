-- Notes that wait for a Clawa's next T1 turn. A row goes once it is delivered.
CREATE TABLE mail (
	id      INTEGER PRIMARY KEY AUTOINCREMENT,
	clawa   TEXT NOT NULL,
	source  TEXT NOT NULL,
	text    TEXT NOT NULL,
	left_at INTEGER NOT NULL
);
