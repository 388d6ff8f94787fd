// Package remember turns a conversation into a proposal. Jobs wait in the home's
// database and run one at a time, each in a locked-down Pi whose only tool writes
// to a draft, so the home does not change until its owner accepts.
package remember

import (
	"fmt"
	"time"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/trust"
	"clawa/memory/plain"
)

// A Status is how far a job has come.
type Status string

// The statuses. All but Interrupted are pi-clawa's too.
const (
	Queued      Status = "queued"
	Running     Status = "running"
	Interrupted Status = "interrupted" // its process has gone; the next one takes it up
	Remembered  Status = "remembered"
	Failed      Status = "failed"
)

// Over reports whether nothing more will happen to a job unless it is retried.
func (s Status) Over() bool { return s == Remembered || s == Failed }

// A Job is the remembering of one conversation, up to one of its messages.
type Job struct {
	ID       string       `json:"id"`
	Status   Status       `json:"status"`
	Runtime  home.Runtime `json:"runtime"` // whose queue it is in; pi-clawa's is only read
	Title    string       `json:"title"`
	Session  string       `json:"session"` // absolute
	Leaf     string       `json:"leaf"`
	Clawa    string       `json:"clawa"`
	Room     string       `json:"room"`
	Tier     string       `json:"tier"`
	Model    pi.Model     `json:"model"`
	Attempts int          `json:"attempts"`
	Created  time.Time    `json:"created"`
	Updated  time.Time    `json:"updated"`

	Part   int      `json:"part"` // of the conversation, from 1
	Parts  int      `json:"parts"`
	Steps  []string `json:"steps,omitempty"`  // the latest, oldest first
	Result string   `json:"result,omitempty"` // the consolidator's closing words
	Error  string   `json:"error,omitempty"`

	Proposal int64    `json:"proposal,omitempty"`
	Files    int      `json:"files"`             // that it proposed to change
	Applied  int      `json:"applied"`           // of those, written at once as ordinary changes
	Waiting  []string `json:"waiting,omitempty"` // of those, still in the proposal

	thinking   string
	extensions []string
	crashes    int
}

// Name is the conversation's title in quotes, safe to print.
func (j Job) Name() string {
	if j.Title == "" {
		return "a conversation"
	}
	return "“" + plain.Line(j.Title) + "”"
}

// FromLowerRoom reports whether the conversation was not the owner's own.
func (j Job) FromLowerRoom() bool { return j.Tier != trust.T1.String() }

// CanRetry reports whether Retry would take the job.
func (j Job) CanRetry() bool {
	return j.Runtime == home.RuntimeClawa && j.Status != Running && j.Status != Remembered
}

// CanDrop reports whether Drop would take the job.
func (j Job) CanDrop() bool { return j.Runtime == home.RuntimeClawa && j.Status == Failed }

// Summary says in one safe line where the job stands.
func (j Job) Summary() string {
	switch {
	case j.Status == Failed:
		return "failed: " + plain.Line(j.Error)
	case j.Runtime == home.RuntimePiClawa:
		return string(j.Status) + " in pi-clawa"
	case j.Status == Running:
		return j.progress()
	case j.Status != Remembered:
		return string(j.Status)
	case j.Proposal == 0:
		return "nothing needed to change"
	case j.Applied > 0 && len(j.Waiting) > 0:
		return fmt.Sprintf("changed %s; a proposal for %s more is waiting", plain.Count(j.Applied, "file"), plain.Number(len(j.Waiting)))
	case j.Applied > 0:
		return "changed " + plain.Count(j.Applied, "file")
	case len(j.Waiting) > 0:
		return "a proposal for " + plain.Count(len(j.Waiting), "file") + " is waiting"
	}
	return "its proposal for " + plain.Count(j.Files, "file") + " was reviewed"
}

func (j Job) progress() string {
	step := "starting"
	if len(j.Steps) > 0 {
		step = plain.Line(j.Steps[len(j.Steps)-1])
	}
	if j.Parts > 1 {
		return fmt.Sprintf("part %d of %d: %s", j.Part, j.Parts, step)
	}
	return step
}
