-- What the owner has told the scanner to pass over, by fingerprint.
CREATE TABLE dismissed (fingerprint TEXT PRIMARY KEY) WITHOUT ROWID;
