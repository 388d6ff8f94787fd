package sent

import (
	"database/sql"
	"time"

	"clawa/home"
	"clawa/memory/store"
)

// Sighting sums up the requests in which one model, in one room, was sent one
// version of one file.
type Sighting struct {
	File
	Current bool `json:"current"` // The file is still that version.
	Recipient
}

// Seen answers who has been sent a file, or the files in a folder, latest first.
// The path "." means the whole home.
func Seen(h *home.Home, path string) ([]Sighting, error) {
	sightings := []Sighting{}
	versions := map[string]store.Version{}
	err := eachRow(h, func(rows *sql.Rows) error {
		var s Sighting
		var first, last int64
		if err := rows.Scan(&s.Path, &s.Version, &s.Provider, &s.Model, &s.Room, &s.Calls, &first, &last); err != nil {
			return err
		}
		if _, read := versions[s.Path]; !read {
			file, _ := h.Store.Read(s.Path) // What cannot be read is not the version sent.
			versions[s.Path] = file.Version
		}
		s.Current = s.Version != store.Absent && s.Version == versions[s.Path]
		s.First, s.Last = time.UnixMilli(first), time.UnixMilli(last)
		sightings = append(sightings, s)
		return nil
	}, `SELECT path, version, provider, model, room, count(*), min(time), max(time)
		FROM sent_files JOIN sent_calls USING (set_id)
		WHERE ?1 = '.' OR path = ?1 OR path > ?1 || '/' AND path < ?1 || '0'
		GROUP BY path, version, provider, model, room
		ORDER BY max(time) DESC, path`, h.Canonical(path))
	return sightings, err
}

// Recipient sums up the requests to one model from one room.
type Recipient struct {
	Provider string    `json:"provider"`
	Model    string    `json:"model"`
	Room     string    `json:"room"`
	Calls    int       `json:"calls"`
	First    time.Time `json:"first"`
	Last     time.Time `json:"last"`
}

// Recipients lists everyone that a request has gone to, latest first.
func Recipients(h *home.Home) ([]Recipient, error) {
	recipients := []Recipient{}
	err := eachRow(h, func(rows *sql.Rows) error {
		var r Recipient
		var first, last int64
		err := rows.Scan(&r.Provider, &r.Model, &r.Room, &r.Calls, &first, &last)
		r.First, r.Last = time.UnixMilli(first), time.UnixMilli(last)
		recipients = append(recipients, r)
		return err
	}, `SELECT provider, model, room, count(*), min(time), max(time) FROM sent_calls
		GROUP BY provider, model, room ORDER BY max(time) DESC`)
	return recipients, err
}

// Exposure is the first time that a provider was sent a secret unmasked.
type Exposure struct {
	Provider string
	Time     time.Time
}

// Exposures returns them by the secret's fingerprint, earliest first.
func Exposures(h *home.Home) (map[string][]Exposure, error) {
	exposures := map[string][]Exposure{}
	err := eachRow(h, func(rows *sql.Rows) error {
		var fingerprint, provider string
		var when int64
		err := rows.Scan(&fingerprint, &provider, &when)
		exposures[fingerprint] = append(exposures[fingerprint], Exposure{provider, time.UnixMilli(when)})
		return err
	}, `SELECT fingerprint, provider, time FROM sent_secrets ORDER BY time`)
	return exposures, err
}

func eachRow(h *home.Home, read func(*sql.Rows) error, query string, args ...any) error {
	db, err := h.PeekState()
	if err != nil {
		return err
	}
	rows, err := db.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := read(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
