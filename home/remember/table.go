package remember

import (
	"database/sql"
	"errors"
	"strings"
	"time"

	"clawa/home"
	"clawa/memory/state"
)

// load returns the jobs that a WHERE clause picks, newest first.
func load(db *state.DB, where string, args ...any) ([]Job, error) {
	rows, err := db.Query(`SELECT id, session, leaf, title, clawa, room, tier, provider, model, thinking, extensions,
			status, attempts, crashes, created, updated, part, parts, text, result, error, proposal, files, applied
		FROM remember_jobs WHERE `+where+` ORDER BY id DESC`, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var jobs []Job
	for rows.Next() {
		j := Job{Runtime: home.RuntimeClawa}
		var extensions, steps string
		var created, updated int64
		err := rows.Scan(&j.ID, &j.Session, &j.Leaf, &j.Title, &j.Clawa, &j.Room, &j.Tier, &j.Model.Provider, &j.Model.ID, &j.thinking, &extensions,
			&j.Status, &j.Attempts, &j.crashes, &created, &updated, &j.Part, &j.Parts, &steps, &j.Result, &j.Error, &j.Proposal, &j.Files, &j.Applied)
		if err != nil {
			return nil, err
		}
		j.extensions, j.Steps = lines(extensions), lines(steps)
		j.Created, j.Updated = time.UnixMilli(created), time.UnixMilli(updated)
		jobs = append(jobs, j)
	}
	return jobs, rows.Err()
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// insert queues a job, unless its leaf has one already, and returns that job's id.
// One that failed is to run on the model that is asked for now.
func insert(db *state.DB, j Job) (id string, err error) {
	err = db.Update(func(tx *sql.Tx) error {
		// Asked first, since a refused INSERT would use up an id.
		err := tx.QueryRow(`SELECT id FROM remember_jobs WHERE session = ? AND leaf = ?`, j.Session, j.Leaf).Scan(&id)
		extensions := strings.Join(j.extensions, "\n")
		if err == nil {
			_, err = tx.Exec(`UPDATE remember_jobs SET provider = ?, model = ?, thinking = ?, extensions = COALESCE(NULLIF(?, ''), extensions)
				WHERE id = ? AND status = ?`, j.Model.Provider, j.Model.ID, j.thinking, extensions, id, Failed)
		}
		if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		return tx.QueryRow(`INSERT INTO remember_jobs (session, leaf, title, clawa, room, tier, provider, model, thinking, extensions, status, created, updated)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?12, ?12) RETURNING id`,
			j.Session, j.Leaf, j.Title, j.Clawa, j.Room, j.Tier, j.Model.Provider, j.Model.ID, j.thinking, extensions,
			Queued, time.Now().UnixMilli()).Scan(&id)
	})
	return id, err
}

// save records how far a job has come. Only the holder of the lock calls it.
func save(db *state.DB, j *Job) error {
	return change(db, `UPDATE remember_jobs SET status = ?, attempts = ?, crashes = ?, updated = ?, part = ?, parts = ?,
			text = ?, result = ?, error = ?, proposal = ?, files = ?, applied = ? WHERE id = ?`,
		j.Status, j.Attempts, j.crashes, time.Now().UnixMilli(), j.Part, j.Parts,
		strings.Join(j.Steps, "\n"), j.Result, j.Error, j.Proposal, j.Files, j.Applied, j.ID)
}

func requeue(db *state.DB, id string) error {
	return change(db, `UPDATE remember_jobs SET status = ?, crashes = 0, updated = ?, text = '', error = '' WHERE id = ? AND status = ?`,
		Queued, time.Now().UnixMilli(), id, Failed)
}

func change(db *state.DB, statement string, args ...any) error {
	return db.Update(func(tx *sql.Tx) error {
		_, err := tx.Exec(statement, args...)
		return err
	})
}
