package tools

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/memory/git"
	"clawa/memory/review"
	"clawa/memory/store"
)

// revision is an earlier version of a page: one that clawa kept, or a commit's.
type revision struct {
	ID      string    `json:"revision"` // the version, or the commit's id
	Path    string    `json:"path"`
	Time    time.Time `json:"time"`
	Summary string    `json:"summary"`
	Deleted bool      `json:"deleted,omitempty"`
}

// pagePath checks a model's path to a page, which may no longer exist.
func (r *request) pagePath(name string) (string, error) {
	file := scope{dir: r.home.Vault}.full(name)
	return file, folder{r.home, r.home.Vault}.check(file)
}

// revisions lists up to limit revisions of a page, or of all pages, newest first.
// With a query it keeps those that changed how often that exact text occurs.
func (r *request) revisions(ctx context.Context, name, query string, limit int) (all []revision, err error) {
	file := r.home.Vault
	if name != "" {
		if file, err = r.pagePath(name); err != nil {
			return nil, err
		}
	}
	if all, err = r.kept(ctx, file, query); err != nil {
		return nil, err
	}
	all = append(all, r.committed(file, query, limit)...)
	slices.SortStableFunc(all, func(a, b revision) int { return b.Time.Compare(a.Time) })
	return append([]revision{}, all[:min(len(all), limit)]...), nil
}

func (r *request) kept(ctx context.Context, within, query string) (all []revision, err error) {
	ledger, err := r.home.PeekLedger()
	if err != nil {
		return nil, err
	}
	files := []string{within}
	if within == r.home.Vault {
		if files, err = ledger.Changed(); err != nil {
			return nil, err
		}
	}
	for _, file := range files {
		if !home.Within(file, within) || r.home.Kind(file) == home.KindOther {
			continue
		}
		history, err := ledger.History(file)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		var own []revision
		before := 0
		for _, kept := range slices.Backward(history) {
			if query != "" {
				text, _ := keptText(ledger, kept.Version) // one that has been pruned holds nothing
				was := before
				if before = r.count(text, query); before == was {
					continue
				}
			}
			own = append(own, revision{string(kept.Version), file, kept.Time, kept.Origin, kept.Version == store.Absent})
		}
		all = append(all, ordered(own, true)...)
	}
	return all, nil
}

// count is how often the model could see query in text. Counting inside secrets
// would let it spell one out, a letter to a call.
func (r *request) count(text, query string) int {
	if !strings.Contains(text, query) {
		return 0
	}
	return strings.Count(r.shelf.Mask(text), query)
}

func keptText(ledger *review.Ledger, version store.Version) (string, error) {
	file, err := ledger.Kept(version)
	text, _ := store.Decode(file.Data) // bad bytes are shown as such
	return text, err
}

// committed asks git, which is optional: without it, or before a first commit, there is nothing.
func (r *request) committed(within, query string, limit int) (all []revision) {
	repo, err := git.Open(r.home.Root)
	if err != nil {
		return nil
	}
	args := []string{"log", "-z", "--relative", "--name-status", "--no-renames", "--no-show-signature", "--no-textconv",
		"--format=%H %ct %s", "--max-count=" + strconv.Itoa(limit)}
	if query != "" {
		args = append(args, "-S"+query)
	}
	records, _ := repo.List(nil, append(args, "--", ":(literal)"+within)...)
	// Each commit is a record, followed by a status and a path for each of its files.
	var commit revision
	for i := 0; i < len(records); i++ {
		if fields := strings.SplitN(strings.TrimLeft(records[i], "\n"), " ", 3); len(fields) == 3 {
			seconds, _ := strconv.ParseInt(fields[1], 10, 64)
			commit = revision{ID: fields[0], Time: time.Unix(seconds, 0), Summary: "commit: " + r.shelf.Mask(fields[2])}
		} else if i++; i < len(records) && r.home.Kind(records[i]) != home.KindOther && r.changes(repo, commit.ID, records[i], query) {
			commit.Path, commit.Deleted = records[i], fields[0] == "D"
			all = append(all, commit)
		}
	}
	return all
}

// changes confirms on the masked text that a commit changed how often query occurs.
func (r *request) changes(repo *git.Repo, commit, file, query string) bool {
	count := func(commit string) int {
		data, _ := blob(repo, commit, file) // a file that is not there holds nothing
		return r.count(string(data), query)
	}
	return query == "" || count(commit) != count(commit+"^")
}

func blob(repo *git.Repo, commit, file string) ([]byte, error) {
	return repo.Run(nil, "cat-file", "blob", commit+":./"+file)
}

func (r *request) readRevision(a historyArguments) (any, error) {
	file, err := r.pagePath(a.Path)
	if err != nil {
		return nil, err
	}
	data, ok := r.revisionData(file, a.Revision)
	if !ok {
		return nil, errors.New("no such revision of " + file + "; list_revisions gives them")
	}
	text, _ := store.Decode(data) // bad bytes are shown as such
	part, total, next := r.cut(text, a.OffsetChars, bounded(a.LimitChars, 4000, maxChars))
	r.shelf.Holds = append(r.shelf.Holds, tool.File{Path: file, Version: string(store.VersionOf(data))})
	return object{"path": file, "revision": a.Revision, "text": part, "total_chars": total, "next_offset_chars": next}, nil
}

func (r *request) revisionData(file, id string) ([]byte, bool) {
	if len(id) < 40 || strings.Trim(id, "0123456789abcdef") != "" {
		return nil, false
	}
	if ledger, err := r.home.PeekLedger(); err == nil {
		// The ledger keeps every kind of file, so the version must be one of this page's.
		history, _ := ledger.History(file)
		if slices.ContainsFunc(history, func(kept review.Revision) bool { return string(kept.Version) == id }) {
			kept, err := ledger.Kept(store.Version(id))
			return kept.Data, err == nil
		}
	}
	repo, err := git.Open(r.home.Root)
	if err != nil {
		return nil, false
	}
	data, err := blob(repo, id, file)
	return data, err == nil
}
