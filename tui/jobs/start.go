// Package jobs has the dialogs that start the consolidator on a conversation and
// follow its jobs. The jobs run in a process of their own, so closing a dialog, or
// the home manager, does not stop them.
package jobs

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/remember"
	"clawa/home/room/roomlog"
	"clawa/memory/plain"
	"clawa/tui/dialog"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// Remember offers to remember the conversation in a session file, and then shows
// the job's progress. One that has a job already goes straight to that.
func Remember(env *screen.Env, session string) tea.Cmd {
	h := env.Home
	return dialog.Later(env, "Reading the conversation", func() (remember.Job, error) {
		return remember.Describe(h, remember.Source{Session: session})
	}, func(job remember.Job) tea.Cmd {
		if job.ID != "" {
			return Show(env, job.ID)
		}
		return env.Ask(&dialog.Choice{Title: "Remember", Body: offer(env.Theme, job), Options: []dialog.Option{
			{Key: "y", Label: "Remember it", Run: func() tea.Cmd {
				return launch(env, func() (remember.Job, error) {
					return remember.Queue(h, remember.Source{Session: job.Session, Leaf: job.Leaf, Model: job.Model})
				}, func(id string) tea.Cmd { return Show(env, id) })
			}},
			{Key: "n", Label: "Not now"},
		}})
	})
}

func offer(t *theme.Theme, job remember.Job) string {
	body := t.Bold.Render(job.Name()) + "\n" + t.Muted.Render("to be read by ") + t.Accent.Render(model(job)) +
		"\n\nThe model gets this conversation, and can look things up in your documents and memory, with secrets masked. What it wants to keep comes to Review."
	if job.FromLowerRoom() {
		body += "\n\n" + ui.Warning(t, "Others spoke in this "+job.Tier+" room, so its proposal will be flagged.")
	}
	return body
}

func model(job remember.Job) string {
	if job.Model.ID == "" {
		return "your default model"
	}
	return plain.Line(path.Join(job.Model.Provider, job.Model.ID))
}

// launch queues a job and sets a worker going.
func launch(env *screen.Env, queue func() (remember.Job, error), then func(id string) tea.Cmd) tea.Cmd {
	h := env.Home
	var job remember.Job
	return env.Do("Starting the job", func() (_ string, err error) {
		if job, err = queue(); err != nil {
			return "", err
		}
		return "", remember.Start(h)
	}, func() tea.Cmd { return then(job.ID) })
}

// Choose asks which conversation to remember.
func Choose(env *screen.Env) tea.Cmd {
	h := env.Home
	return dialog.Later(env, "Listing conversations", func() ([]conversation, error) {
		all, err := conversations(h)
		if len(all) == 0 {
			return nil, cmp.Or(err, remember.ErrNoConversation)
		}
		return all, nil
	}, func(all []conversation) tea.Cmd {
		items := make([]dialog.Item, len(all))
		for i, c := range all {
			items[i] = dialog.Item{Label: c.title, Detail: c.who + " · " + plain.When(c.when, time.Now()), Run: func() tea.Cmd { return Remember(env, c.file) }}
		}
		return env.Ask(dialog.NewPicker("Remember which conversation?", items))
	})
}

type conversation struct {
	file, title, who string
	when             time.Time
}

// conversations lists those of the whole crew and of every room, newest first.
func conversations(h *home.Home) (all []conversation, err error) {
	scanner := h.Scanner()
	for _, c := range h.Crew {
		sessions, unread := pi.List(h.Store.Abs(c.Dir))
		err = errors.Join(err, unread)
		for _, s := range sessions {
			if s.Title != "" {
				all = append(all, conversation{s.Path, s.MaskedTitle(scanner.Screen), c.Name, s.Modified})
			}
		}
	}
	for _, past := range roomlog.All(h) {
		all = append(all, conversation{past.File, past.Key, past.Tier.String(), past.Start})
	}
	slices.SortStableFunc(all, func(a, b conversation) int { return b.when.Compare(a.when) })
	return all, err
}
