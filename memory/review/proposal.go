package review

import (
	"database/sql"
	"errors"
	"time"

	"clawa/memory/store"
)

// A Proposal says where a set of proposed edits came from.
type Proposal struct {
	ID      int64     `json:"id"`      // given by Propose
	Job     string    `json:"-"`       // if set, the same job is not recorded twice
	Session string    `json:"session"` // the conversation's file
	Title   string    `json:"title"`
	Time    time.Time `json:"time"`
	Room    string    `json:"room"`
	Tier    string    `json:"tier"`
}

// An Edit is a proposal's change to one file.
type Edit struct {
	Path string
	Base store.File // what its author started from: the file, or its Pending version
	Data []byte
}

// Propose holds edits outside the files until the owner decides. It returns the
// proposal's id, or 0 if the edits change nothing.
func (l *Ledger) Propose(p Proposal, edits ...Edit) (id int64, err error) {
	if p.Time.IsZero() {
		p.Time = time.Now()
	}
	record := func(tx *sql.Tx) error {
		err := tx.QueryRow(`SELECT id FROM review_proposals WHERE job = ? AND job != ''`, p.Job).Scan(&id)
		if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		for _, e := range edits {
			path, file := l.scope.Canonical(e.Path), fileOf(e.Data)
			if !l.scope.Covers(path) {
				return &store.FileError{Path: e.Path, Err: errors.New("is not a file that review covers")}
			}
			if file.Version == e.Base.Version {
				continue
			}
			if id == 0 {
				err := tx.QueryRow(`INSERT INTO review_proposals (job, session, title, at, room, tier) VALUES (?, ?, ?, ?, ?, ?) RETURNING id`,
					p.Job, p.Session, p.Title, p.Time.UnixMilli(), p.Room, p.Tier).Scan(&id)
				if err != nil {
					return err
				}
			}
			_, err := tx.Exec(`INSERT INTO review_proposed (proposal, path, base, proposed) VALUES (?, ?, ?, ?)`, id, path, e.Base.Version, file.Version)
			if err := errors.Join(err, putBlob(tx, e.Base), putBlob(tx, file)); err != nil {
				return err
			}
		}
		return nil
	}
	if err := l.locked(func() error { return l.db.Update(record) }); err != nil {
		return 0, err
	}
	return id, nil
}

// Pending returns each file that has proposals waiting as it would be with all
// of them accepted, less those in conflict. A later job starts from this.
func (l *Ledger) Pending() (map[string]store.File, error) {
	_, pending, err := l.proposals()
	return pending, err
}

// proposals merges each waiting edit with its file as it is now. The items are
// in the order in which they were proposed.
func (l *Ledger) proposals() (items []Item, pending map[string]store.File, err error) {
	type row struct {
		Proposal
		path                  string
		base, proposed, clash store.File
	}
	rows, err := all(l.db, func(r *row) []any {
		return []any{&r.ID, &r.Job, &r.Session, &r.Title, millis{&r.Time}, &r.Room, &r.Tier, &r.path,
			&r.base.Version, &r.base.Data, &r.proposed.Version, &r.proposed.Data, &r.clash.Data}
	}, `SELECT id, job, session, title, at, room, tier, path,
			base, (SELECT data FROM review_blobs WHERE version = base),
			proposed, (SELECT data FROM review_blobs WHERE version = proposed),
			(SELECT data FROM review_blobs WHERE version = clash)
		FROM review_proposed JOIN review_proposals ON id = proposal WHERE base != proposed ORDER BY id, path`)
	pending = map[string]store.File{}
	for _, r := range rows {
		current, err := l.files.Read(r.path)
		if err != nil {
			continue // it waits until the file can be read; `clawa check` says why not
		}
		earlier, stacked := pending[r.path]
		if !stacked {
			earlier = current
		}
		before := current
		after, clashes := merge(r.base, current, r.proposed)
		together, rivals := after, clashes
		if stacked {
			if together, rivals = merge(r.base, earlier, r.proposed); clashes != nil && rivals == nil {
				before, after = earlier, together
			}
		}
		if before.Version == after.Version {
			continue
		}
		item := Compare(r.path, before, after)
		item.Proposal, item.Follows = &r.Proposal, before.Version != current.Version
		item.Current, item.base, item.proposed = current, r.base.Version, r.proposed.Version
		if item.markConflicts(rivals, r.clash); !item.Conflict {
			pending[r.path] = together
		}
		items = append(items, item)
	}
	return items, pending, err
}
