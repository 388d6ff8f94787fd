package review

import (
	"cmp"
	"database/sql"
	"errors"
	"slices"

	"clawa/memory/diff"
	"clawa/memory/git"
	"clawa/memory/store"
)

var errCommitConflict = errors.New("git's last commit changed the same lines as your review; commit this file with git, then commit again")

// onlyInHead stands for a committed version that held forgotten text. Not even its
// hash is kept, since a short text could be guessed from that.
const onlyInHead store.Version = "HEAD"

// A Plan is what a commit would hold: the accepted hunks and the owner's edits
// since the last one, merged onto git's HEAD.
type Plan struct {
	Files   []Item   // each leads from HEAD's version to the one to be committed
	Ignored []string // skipped, because git ignores them
	Remotes []Remote // where git pushes, less what the owner has said is private

	repo    *git.Repo
	head    string
	tree    map[string]git.Blob
	settled map[string]store.Version // the reviewed versions that the commit accounts for
}

// uncommitted is a file whose reviewed version has changed since the last commit.
type uncommitted struct {
	path                string
	committed, reviewed store.Version
}

// OweAll makes every reviewed file due for the next commit, as a new repository has none of them.
func (l *Ledger) OweAll() error {
	_, err := l.db.Exec(`UPDATE review_files SET committed = '' WHERE reviewed != ''`)
	return err
}

// Plan works out the next commit, and changes nothing. A conflict with HEAD is an error.
func (l *Ledger) Plan() (*Plan, error) {
	repo, err := git.Open(l.files.Root())
	if err != nil {
		return nil, err
	}
	if err := repo.Idle(); err != nil {
		return nil, err
	}
	p := &Plan{repo: repo, settled: map[string]store.Version{}}
	if p.head, err = repo.Head(); err != nil {
		return nil, err
	}
	if p.tree, err = repo.Tree(p.head); err != nil {
		return nil, err
	}
	if p.Remotes, err = l.openRemotes(repo); err != nil {
		return nil, err
	}
	files, err := all(l.db, func(u *uncommitted) []any { return []any{&u.path, &u.committed, &u.reviewed} },
		`SELECT path, committed, reviewed FROM review_files WHERE committed IS NOT NULL ORDER BY path`)
	if err != nil {
		return nil, err
	}
	// Git can hold neither what lies beyond a link nor a link's text as a file.
	files = slices.DeleteFunc(files, func(u uncommitted) bool {
		real, inside := l.files.Real(u.path)
		blob, tracked := p.tree[u.path]
		if !tracked && u.reviewed == store.Absent { // It came and went, so it is not even skipped.
			p.settled[u.path] = u.reviewed
			return true
		}
		skip := !inside || real != u.path || tracked && !blob.Regular() && u.reviewed != store.Absent
		if skip {
			p.Ignored = append(p.Ignored, u.path)
		}
		return skip
	})
	var paths []string
	for _, u := range files {
		paths = append(paths, u.path)
	}
	ignored, err := repo.Ignored(paths)
	if err != nil {
		return nil, err
	}
	p.Ignored = append(p.Ignored, ignored...)
	slices.Sort(p.Ignored)
	for _, u := range files {
		if _, skip := slices.BinarySearch(p.Ignored, u.path); !skip {
			if err := l.planFile(p, u); err != nil {
				return nil, err
			}
		}
	}
	return p, nil
}

// Leave takes files out of this commit. They stay due for a later one.
func (p *Plan) Leave(paths []string) {
	for _, path := range paths {
		delete(p.settled, path)
	}
	p.Files = slices.DeleteFunc(p.Files, func(file Item) bool {
		_, stays := p.settled[file.Path]
		return !stays
	})
}

func (l *Ledger) planFile(p *Plan, u uncommitted) error {
	wanted, err := l.Kept(u.reviewed)
	if err != nil {
		return err
	}
	var inHead store.File
	if blob, tracked := p.tree[u.path]; tracked {
		data, err := p.repo.Checkout(u.path, blob, wanted.Data)
		if err != nil {
			return err
		}
		inHead = fileOf(data)
	}
	if inHead.Exists() && p.tree[u.path].Regular() {
		from, err := l.commitBase(u, inHead, wanted)
		if err != nil {
			return err
		}
		var clashes []string
		if wanted, clashes = merge(from, inHead, wanted); clashes != nil {
			return &store.FileError{Path: u.path, Err: errCommitConflict}
		}
	} else if u.committed == u.reviewed {
		wanted = inHead // accepted and then undone
	}
	if wanted.Version != inHead.Version {
		p.Files = append(p.Files, Compare(u.path, inHead, wanted))
	}
	p.settled[u.path] = u.reviewed
	return nil
}

// commitBase returns the reviewed version that HEAD's is closest to. That is
// the one last committed here, unless someone has committed with git meanwhile.
func (l *Ledger) commitBase(u uncommitted, inHead, reviewed store.File) (store.File, error) {
	// A file never committed here may have come to git as it was before its first step, as a new home's do.
	since, err := all(l.db, column[store.Version], `SELECT version FROM (
			SELECT now AS version, step FROM review_effects WHERE path = ?1 AND slot = 'reviewed'
			UNION SELECT was, step - 1 FROM review_effects WHERE path = ?1 AND slot = 'reviewed' AND ?2 = ''
		) ORDER BY step DESC`, u.path, u.committed)
	if err != nil || u.committed == inHead.Version || u.committed == onlyInHead || slices.Contains(since, inHead.Version) {
		return inHead, err
	}
	// HEAD may differ only by what the baseline left for review. Deleting the
	// file then deletes that too.
	if u.reviewed == store.Absent && u.committed == store.VersionOf(l.scope.Baseline(u.path, inHead.Data)) {
		return inHead, nil
	}
	committed, err := l.Kept(u.committed)
	if err != nil {
		return committed, err
	}
	// Git was given an earlier state of the file, or a part of what has been accepted since.
	var earlier bool
	err = l.db.QueryRow(`SELECT coalesce(max(id) FILTER (WHERE version = ?2) < max(id) FILTER (WHERE version = ?3), 0)
		FROM review_history WHERE path = ?1`, u.path, inHead.Version, reviewed.Version).Scan(&earlier)
	if d := distance(committed, inHead); err != nil || earlier || d+distance(inHead, reviewed) == distance(committed, reviewed) {
		return inHead, err
	}
	current, err := l.files.Read(u.path)
	if err != nil {
		return current, err
	}
	closest, least := committed, distance(committed, inHead)
	for _, version := range since {
		file, err := l.Kept(version)
		if err != nil {
			return file, err
		}
		// Had HEAD come from this version, the file would show how they differ. To
		// believe so wrongly would leave accepted lines out without a word.
		if d := distance(file, inHead); d < least {
			if merged, clashes := merge(file, inHead, current); clashes == nil && merged.Version == current.Version {
				closest, least = file, d
			}
		}
	}
	return closest, nil
}

// distance counts the lines that differ.
func distance(a, b store.File) int {
	added, removed := diff.Count(Compare("", a, b).Hunks)
	return added + removed
}

// Commit makes the planned commit and returns its id, or "" if it had no file.
// The ledger is not locked meanwhile, since a hook may take long or run clawa.
func (l *Ledger) Commit(p *Plan, message string) (id string, err error) {
	blobs := map[string]git.Blob{}
	for _, file := range p.Files {
		var blob git.Blob
		if file.After.Exists() {
			blob.Mode = cmp.Or(p.tree[file.Path].Mode, "100644")
			if blob.ID, err = p.repo.Store(file.Path, file.After.Data); err != nil {
				return "", err
			}
		}
		blobs[file.Path] = blob
	}
	if len(blobs) > 0 {
		if id, err = p.repo.Commit(p.head, blobs, message); id == "" {
			return "", err
		}
	}
	return id, errors.Join(err, l.db.Update(func(tx *sql.Tx) error {
		for path, version := range p.settled {
			if _, err := tx.Exec(`UPDATE review_files SET committed = nullif(?, reviewed) WHERE path = ?`, version, path); err != nil {
				return err
			}
		}
		return nil
	}))
}
