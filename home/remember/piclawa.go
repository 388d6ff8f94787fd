package remember

import (
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"time"

	"github.com/tidwall/gjson"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/trust"
)

const piClawaQueue = ".pi/context/consolidation.sqlite"

// piClawas reads the latest jobs of pi-clawa's queue, as many as its /memory shows.
func piClawas(h *home.Home) (jobs []Job, err error) {
	file := h.Store.Abs(piClawaQueue)
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: pi-clawa's jobs cannot be read: %w", piClawaQueue, err)
		}
	}()
	// Even a reader creates the log of a database that uses one. Where there is no
	// log, the file holds everything.
	options := "mode=ro&_pragma=busy_timeout(2000)"
	if _, err := os.Stat(file + "-wal"); err != nil {
		options += "&immutable=1"
	}
	db, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: file, RawQuery: options}).String())
	if err != nil {
		return nil, err
	}
	defer db.Close()
	rows, err := db.Query(`SELECT id, source, session_file, leaf_id, status, attempts, created_at, updated_at, COALESCE(error, '')
		FROM consolidation_jobs ORDER BY created_at DESC LIMIT 20`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	scanner := h.Scanner()
	for rows.Next() {
		j := Job{Runtime: home.RuntimePiClawa, Room: trust.TerminalKey, Tier: trust.T1.String()}
		var source string
		var created, updated int64
		if err := rows.Scan(&j.ID, &source, &j.Session, &j.Leaf, &j.Status, &j.Attempts, &created, &updated, &j.Error); err != nil {
			return nil, err
		}
		j.Created, j.Updated = time.UnixMilli(created), time.UnixMilli(updated)
		j.Clawa = gjson.Get(source, "agentName").Str
		j.Model = pi.Model{Provider: gjson.Get(source, "model.provider").Str, ID: gjson.Get(source, "model.id").Str}
		j.Title, j.Error = title(scanner, j.Session), scanner.Mask(j.Error)
		jobs = append(jobs, j)
	}
	return jobs, rows.Err()
}
