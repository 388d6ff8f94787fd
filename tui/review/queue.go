package review

import (
	"time"

	"clawa/home"
	"clawa/home/desk"
	"clawa/home/remember"
	"clawa/memory"
	"clawa/memory/plain"
	"clawa/memory/scan"
)

// queue is all that waits, ready to be listed.
type queue struct {
	items, unflagged []desk.Item
	batch            batch // Of the unflagged.
	rows             []row
	places           map[rowKey]int
	scanner          *scan.Scanner
	err              error
}

// A row is an entry, a job, or else a heading, which may be blank.
type row struct {
	entry         *entry
	job           *remember.Job
	heading, when string
}

// A rowKey names a row from one load to the next.
type rowKey struct {
	item desk.Key
	job  string
}

func (r row) selectable() bool { return r.entry != nil || r.job != nil }

func (r row) key() (key rowKey) {
	if r.entry != nil {
		key.item = r.entry.Key()
	} else if r.job != nil {
		key.job = r.job.ID
	}
	return key
}

// loadQueue looks at all files, or else at paths.
func loadQueue(d *desk.Desk, h *home.Home, index *memory.Index, all bool, paths []string) *queue {
	q := &queue{places: map[rowKey]int{}, scanner: h.Scanner()}
	if all {
		q.items, q.err = d.Open(h, index)
	} else {
		q.items, q.err = d.Refresh(h, index, paths)
	}
	q.unflagged, _ = desk.Unflagged(q.items)
	q.batch = batchOf(q.unflagged)
	for _, items := range desk.Groups(q.items) {
		heading := row{heading: plain.Line(q.scanner.Screen(items[0].Origin()))}
		if p := items[0].Proposal; p != nil {
			heading.when = plain.When(p.Time, time.Now())
		}
		q.add(heading)
		for _, it := range items {
			q.add(row{entry: newEntry(it, q.scanner)})
		}
	}
	for i, job := range openJobs(h) {
		if i == 0 {
			q.add(row{heading: "Remembering"})
		}
		q.add(row{job: &job})
	}
	return q
}

func (q *queue) add(r row) {
	if r.selectable() {
		q.places[r.key()] = len(q.rows)
	} else if len(q.rows) > 0 {
		q.rows = append(q.rows, row{})
	}
	q.rows = append(q.rows, r)
}
