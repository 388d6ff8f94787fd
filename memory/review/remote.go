package review

import "clawa/memory/git"

// A Remote is a place that git pushes to and that others may be able to read.
type Remote struct {
	Address  string // as git.Repo.Remotes gives it
	Answered bool   // the owner has said that it is not private
}

// RemoteIsPrivate reports whether the owner has said that only they can read a remote.
func (l *Ledger) RemoteIsPrivate(address string) bool {
	private, _ := l.answer(address)
	return private
}

// AnswerRemote records the owner's word on whether a remote is private.
func (l *Ledger) AnswerRemote(address string, private bool) error {
	_, err := l.db.Exec(`INSERT OR REPLACE INTO review_remotes VALUES (?, ?)`, address, private)
	return err
}

// answer takes what cannot be read for no answer, which is the safe side.
func (l *Ledger) answer(address string) (private, answered bool) {
	err := l.db.QueryRow(`SELECT private FROM review_remotes WHERE address = ?`, address).Scan(&private)
	return private, err == nil
}

func (l *Ledger) openRemotes(repo *git.Repo) ([]Remote, error) {
	addresses, err := repo.Remotes()
	var open []Remote
	for _, address := range addresses {
		if private, answered := l.answer(address); !private {
			open = append(open, Remote{address, answered})
		}
	}
	return open, err
}
