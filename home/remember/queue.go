package remember

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
	"clawa/memory/scan"
)

// Why there may be nothing to remember.
var (
	ErrNoConversation = errors.New("there is no conversation to remember yet; have one with `clawa chat`")
	ErrNothingSaid    = errors.New("nothing has been said in this conversation yet")
)

// A Source is a conversation to remember. Only Session is needed.
type Source struct {
	Session    string
	Leaf       string   // by default the session's last entry
	Model      pi.Model // by default the conversation's
	Thinking   string
	Extensions []string // that its Pi was given by hand, and that may supply the model
}

// Latest returns the newest of the acting Clawa's conversations that is not empty.
func Latest(h *home.Home) (string, error) {
	sessions, err := pi.List(h.Dir())
	if i := slices.IndexFunc(sessions, func(s pi.Info) bool { return s.Title != "" }); i >= 0 {
		return sessions[i].Path, nil
	}
	return "", cmp.Or(err, ErrNoConversation)
}

// Queue adds a job for a conversation as it stands; Start or Wait then runs it.
// If nothing was said since an earlier job, that one is returned, and queued
// again if it failed.
func Queue(h *home.Home, source Source) (job Job, err error) {
	if job, err = describe(h, source); err != nil {
		return Job{}, err
	}
	if job.FromLowerRoom() {
		if err := home.OwnerOnly("have a room's conversation remembered"); err != nil {
			return Job{}, err
		}
	}
	if _, err := pi.Find(); err != nil {
		return Job{}, err
	}
	db, err := h.State()
	if err != nil {
		return Job{}, err
	}
	id, err := insert(db, job)
	if err == nil {
		err = requeue(db, id)
	}
	if err != nil {
		return Job{}, err
	}
	return Find(h, id)
}

// Describe returns the job that Queue would, and writes nothing. Its ID is empty
// unless it exists already.
func Describe(h *home.Home, source Source) (Job, error) {
	job, err := describe(h, source)
	if err != nil {
		return Job{}, err
	}
	jobs, err := ours(h)
	if i := slices.IndexFunc(jobs, func(j Job) bool { return j.Session == job.Session && j.Leaf == job.Leaf }); i >= 0 {
		job = jobs[i]
	}
	return job, err
}

// describe reads what a job needs to know about its conversation.
func describe(h *home.Home, source Source) (Job, error) {
	file, err := filepath.Abs(source.Session)
	if err == nil {
		file, err = filepath.EvalSymlinks(file)
	}
	if err != nil {
		return Job{}, err
	}
	session, err := pi.Open(file)
	if err != nil {
		return Job{}, err
	}
	history, err := session.History(source.Leaf)
	if err != nil {
		return Job{}, err
	}
	said := pi.Visible(history)
	if len(said) == 0 {
		return Job{}, ErrNothingSaid
	}
	branch, err := session.Branch(source.Leaf)
	if err != nil {
		return Job{}, err
	}
	job := Job{
		// Merely opening a session adds entries, and those must not make it new again.
		Session: file, Leaf: said[len(said)-1].ID,
		Title: title(h.Scanner(), file),
		Clawa: speaker(h, session), Room: trust.TerminalKey, Tier: trust.T1.String(),
		Model: cmp.Or(source.Model, branch.Model), thinking: cmp.Or(source.Thinking, branch.Thinking), extensions: source.Extensions,
	}
	if room, ok := roomlog.Of(h, file); ok {
		if room.Key == "" {
			return Job{}, fmt.Errorf("%s: the record of which room this was is lost, so it cannot be remembered", file)
		}
		job.Clawa, job.Room, job.Tier = room.Clawa, room.Key, room.Tier.String()
		job.Title = room.Key // its first message is our envelope
	}
	return job, nil
}

// title masks before it shortens, since half a secret is not recognised.
func title(scanner *scan.Scanner, session string) string {
	return pi.Title(scanner.Mask(pi.Subject(session)))
}

// speaker returns the id of the Clawa whose conversation a session is.
func speaker(h *home.Home, session *pi.Session) string {
	for _, name := range []string{session.Path, session.Cwd} {
		if path, inside := h.Store.Rel(name); inside {
			return h.Owner(path).ID
		}
	}
	return h.Clawa.ID
}

// Retry queues a failed job again; Start or Wait then runs it. One that is
// queued or was interrupted needs only that, and is returned as it is.
func Retry(h *home.Home, id string) (Job, error) {
	job, err := Find(h, id)
	switch {
	case err != nil:
		return Job{}, err
	case job.Runtime == home.RuntimePiClawa:
		return Job{}, fmt.Errorf("job %s is in pi-clawa's queue, which clawa only reads; retry it there, or run `clawa remember --session %s`", id, job.Session)
	case !job.CanRetry():
		return Job{}, fmt.Errorf("job %s has not failed: %s", id, job.Summary())
	}
	db, err := h.State()
	if err == nil {
		err = requeue(db, id)
	}
	if err != nil {
		return Job{}, err
	}
	return Find(h, id)
}

// Drop gives up on a failed job. Its conversation can be queued again.
func Drop(h *home.Home, id string) error {
	job, err := Find(h, id)
	if err != nil {
		return err
	}
	if !job.CanDrop() {
		return fmt.Errorf("only a failed job of clawa's own can be dropped, and job %s is not one: %s", id, job.Summary())
	}
	db, err := h.State()
	if err != nil {
		return err
	}
	return change(db, `DELETE FROM remember_jobs WHERE id = ? AND status = ?`, id, Failed)
}
