// Package sent keeps the record of what providers were sent: for each real request
// its time, room, provider and model, and which version of which file it held.
// It keeps no text.
package sent

import (
	"cmp"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"clawa/home"
	"clawa/memory/scan"
	"clawa/memory/store"
)

// Call is one real request to a provider.
type Call struct {
	Time     time.Time `json:"time"` // Zero means now.
	Room     string    `json:"room"`
	Provider string    `json:"provider"`
	Model    string    `json:"model"`
	Files    []File    `json:"files"` // Whole or in part, pages read by tools included.
}

// File is one version of a file of the home.
type File struct {
	Path    string        `json:"path"`
	Version store.Version `json:"version"` // Empty when not known.
}

// Record notes a request. The texts are what it held, as they left: parts of the
// prompt, messages, tool calls and results. Those given for an earlier request to
// the same provider may be left out. Of the texts, only the fingerprints of any
// unmasked secrets are kept, so that a finding can say that one needs rotating.
func Record(h *home.Home, call Call, texts ...string) error {
	when := cmp.Or(call.Time, time.Now()).UnixMilli()
	var exposed []string
	for _, text := range texts {
		// What is dismissed today may be brought back tomorrow.
		for _, m := range new(scan.Scanner).Secrets(text) {
			exposed = append(exposed, m.Fingerprint(text))
		}
	}
	db, err := h.State()
	if err != nil {
		return err
	}
	return db.Update(func(tx *sql.Tx) error {
		set, err := fileSet(tx, h, call.Files)
		if err != nil {
			return err
		}
		for _, fingerprint := range exposed {
			if _, err := tx.Exec(`INSERT OR IGNORE INTO sent_secrets VALUES (?, ?, ?)`, fingerprint, call.Provider, when); err != nil {
				return err
			}
		}
		_, err = tx.Exec(`INSERT INTO sent_calls (time, room, provider, model, set_id) VALUES (?, ?, ?, ?, ?)`,
			when, call.Room, call.Provider, call.Model, set)
		return err
	})
}

// fileSet returns the id under which these file versions are stored.
func fileSet(tx *sql.Tx, h *home.Home, files []File) (id int64, err error) {
	files = slices.Clone(files)
	for i := range files {
		files[i].Path = h.Canonical(files[i].Path)
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Version, b.Version)) })
	files = slices.Compact(files)
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", files))

	if err := tx.QueryRow(`SELECT coalesce(max(id), 0) FROM sent_sets WHERE digest = ?`, digest[:]).Scan(&id); err != nil || id > 0 {
		return id, err
	}
	if err := tx.QueryRow(`INSERT INTO sent_sets (digest) VALUES (?) RETURNING id`, digest[:]).Scan(&id); err != nil {
		return 0, err
	}
	for _, f := range files {
		if _, err := tx.Exec(`INSERT INTO sent_files VALUES (?, ?, ?)`, f.Path, f.Version, id); err != nil {
			return 0, err
		}
	}
	return id, nil
}
