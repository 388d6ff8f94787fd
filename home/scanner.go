package home

import (
	"database/sql"
	"strconv"

	"golang.org/x/sys/unix"

	"clawa/memory/scan"
)

// Scanner returns the scanner for this home, which passes over what the owner has
// dismissed. It reads the database, so get one for a job and not for each text.
// When the database cannot be read, nothing counts as dismissed.
func (h *Home) Scanner() *scan.Scanner {
	// Masks must agree between processes, some of which may write nothing, and need
	// a salt that no provider is sent. The root folder's inode number is both.
	var root unix.Stat_t
	_ = unix.Stat(h.Root, &root)
	dismissed, _ := h.dismissed()
	return scan.New(strconv.FormatUint(root.Ino, 10), dismissed...)
}

func (h *Home) dismissed() (fingerprints []string, err error) {
	if isMissing := unix.Access(h.Store.Abs(StatePath), unix.F_OK) != nil; isMissing {
		return nil, nil
	}
	db, err := h.PeekState()
	if err != nil {
		return nil, err
	}
	rows, err := db.Query(`SELECT fingerprint FROM dismissed`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var fingerprint string
		if err := rows.Scan(&fingerprint); err != nil {
			return nil, err
		}
		fingerprints = append(fingerprints, fingerprint)
	}
	return fingerprints, rows.Err()
}

// Dismiss makes later scanners pass over a match, wherever it stands: it is no
// longer reported, and no longer masked. See scan.Match.Fingerprint.
func (h *Home) Dismiss(fingerprint string) error {
	return h.changeDismissed(`INSERT OR IGNORE INTO dismissed VALUES (?)`, fingerprint)
}

// ResetDismissed brings back everything that was dismissed.
func (h *Home) ResetDismissed() error {
	return h.changeDismissed(`DELETE FROM dismissed`)
}

func (h *Home) changeDismissed(statement string, args ...any) error {
	if err := OwnerOnly("dismiss a finding"); err != nil {
		return err
	}
	db, err := h.State()
	if err != nil {
		return err
	}
	return db.Update(func(tx *sql.Tx) error {
		_, err := tx.Exec(statement, args...)
		return err
	})
}
