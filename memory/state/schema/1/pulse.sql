-- How each pulse's latest run went. When runs are due is in .pi/pulses.json.
CREATE TABLE pulse_runs (
	key        TEXT PRIMARY KEY,
	started_at INTEGER NOT NULL,
	failed     INTEGER NOT NULL,
	result     TEXT NOT NULL
);
