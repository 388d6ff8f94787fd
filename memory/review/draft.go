package review

import (
	"io/fs"
	"os"

	"clawa/memory/store"
)

// A slot is a place that holds a version of a file. All but disk are columns.
type slot string

const (
	disk     slot = "disk"
	reviewed slot = "reviewed"
	base     slot = "base"
	proposed slot = "proposed"
	clash    slot = "clash"
)

// A cell is one slot of one file.
type cell struct {
	path     string
	slot     slot
	proposal int64 // for the slots of a proposal
}

// A value is what a cell holds. On disk that includes what a removal would
// otherwise lose.
type value struct {
	store.File
	mode fs.FileMode
	link string
}

// An effect is what one step does to one cell.
type effect struct {
	cell
	was, now value
}

func (e effect) reversed() effect { return effect{e.cell, e.now, e.was} }

// A draft gathers the effects of a step, and shows the ledger as it will be
// after them. The first failure to read is kept for run to return.
type draft struct {
	l       *Ledger
	effects []effect
	index   map[cell]int
	err     error
}

func (l *Ledger) draft() *draft { return &draft{l: l, index: map[cell]int{}} }

func (d *draft) at(c cell) *effect {
	if _, ok := d.index[c]; !ok {
		v, err := d.l.load(c)
		d.fail(err)
		d.index[c] = len(d.effects)
		d.effects = append(d.effects, effect{c, v, v})
	}
	return &d.effects[d.index[c]]
}

func (d *draft) get(c cell) store.File { return d.at(c).now.File }

func (d *draft) set(c cell, file store.File) { d.at(c).now.File = file }

// expect fails the draft unless the cell held that version before the step.
func (d *draft) expect(c cell, version store.Version) {
	switch {
	case d.at(c).was.Version == version:
	case c.slot == disk:
		d.fail(&store.StaleError{Path: c.path, Expect: version})
	default:
		d.fail(&store.FileError{Path: c.path, Err: errDecided})
	}
}

func (d *draft) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

func (l *Ledger) load(c cell) (v value, err error) {
	var version store.Version
	switch c.slot {
	case disk:
		v.File, err = l.files.Read(c.path)
		if mode := l.mode(c.path); mode&fs.ModeSymlink != 0 {
			v.link, _ = os.Readlink(l.files.Abs(c.path))
		} else {
			v.mode = mode.Perm()
		}
		return v, err
	case reviewed:
		err = l.db.QueryRow(`SELECT reviewed, mode FROM review_files WHERE path = ?`, c.path).Scan(&version, &v.mode)
	default:
		err = l.db.QueryRow(`SELECT `+string(c.slot)+` FROM review_proposed WHERE proposal = ? AND path = ?`, c.proposal, c.path).Scan(&version)
	}
	if unlessNoRows(err) != nil {
		return v, err
	}
	v.File, err = blob(l.db, version)
	return v, err
}
