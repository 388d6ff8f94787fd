package jobs

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/home/remember"
	"clawa/tui/action"
	"clawa/tui/dialog"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

const (
	boardWidth = 76
	maxRows    = 6
	// detailLines is fixed, so that the box holds still while a job runs.
	detailLines = 11
)

// A board lists the jobs, with the chosen one in full below, and keeps up with them.
type board struct {
	env     *screen.Env
	jobs    []remember.Job
	list    ui.List
	loading screen.Job
	rows    int // of the list, as last drawn
}

// Show opens the list of jobs, on the one with that id or else on the newest.
func Show(env *screen.Env, id string) tea.Cmd {
	h := env.Home
	return screen.Go(func() ([]remember.Job, error) { return remember.Jobs(h) }, func(jobs []remember.Job, err error) tea.Cmd {
		if env.Fail(err); err != nil && len(jobs) == 0 {
			return nil
		}
		b := &board{env: env}
		b.set(jobs, id)
		env.Ask(b)
		return b.reload() // it was not there to hear of changes since they were read
	})
}

func (b *board) set(jobs []remember.Job, id string) {
	b.jobs = jobs
	b.list.SetCount(len(jobs))
	b.list.Select(max(0, slices.IndexFunc(jobs, func(j remember.Job) bool { return j.ID == id })))
}

func (b *board) chosen() remember.Job {
	if i, ok := b.list.Cursor(); ok {
		return b.jobs[i]
	}
	return remember.Job{}
}

func (b *board) reload() tea.Cmd {
	h := b.env.Home
	return screen.Latest(&b.loading, func() ([]remember.Job, error) { return remember.Jobs(h) }, func(jobs []remember.Job, err error) tea.Cmd {
		if err == nil || len(jobs) > 0 {
			b.set(jobs, b.chosen().ID)
		}
		return b.env.Fail(err)
	})
}

// These keys leave the board open.
const retryKey, dropKey = "r", "d"

func (b *board) actions() []action.Action {
	env, job := b.env, b.chosen()
	return slices.Concat([]action.Action{
		{Keys: action.Keys("enter"), Hint: "review", Off: action.Unless(len(job.Waiting) > 0 || job.Applied > 0, "nothing waits"), Run: func() tea.Cmd {
			if len(job.Waiting) == 0 {
				return env.Show(screen.Review, nil)
			}
			return env.Show(screen.Review, screen.OpenChange{Path: job.Waiting[0]})
		}},
	}, Actions(env, job, b.reload), []action.Action{
		{Keys: action.Keys("n"), Hint: "new", Run: func() tea.Cmd { return Choose(env) }},
		{Keys: action.Keys("esc", "q"), Hint: "close", Run: func() tea.Cmd { return nil }},
	})
}

// Actions are what can be done to a job wherever it is listed. changed runs after one has changed it.
func Actions(env *screen.Env, job remember.Job, changed func() tea.Cmd) []action.Action {
	h := env.Home
	return []action.Action{
		{Keys: action.Keys(retryKey), Hint: "retry", Title: "Try this job again", Off: action.Unless(job.CanRetry(), "This job cannot be retried"), Run: func() tea.Cmd {
			return launch(env, func() (remember.Job, error) { return remember.Retry(h, job.ID) }, func(string) tea.Cmd { return changed() })
		}},
		{Keys: action.Keys(dropKey), Hint: "drop", Title: "Give up on this job", Off: action.Unless(job.CanDrop(), "This job cannot be dropped"), Run: func() tea.Cmd {
			return env.Do("Dropping the job", func() (string, error) { return "Dropped the job; its conversation is kept", remember.Drop(h, job.ID) }, changed)
		}},
		{Keys: action.Keys("t"), Hint: "conversation", Title: "Read this job's conversation", Off: action.Unless(job.ID != "", "There is no job"), Run: func() tea.Cmd {
			return env.Show(screen.Memory, screen.OpenConversation{File: job.Session})
		}},
	}
}

// Update implements screen.Dialog.
func (b *board) Update(msg tea.Msg) (tea.Cmd, bool) {
	switch msg := msg.(type) {
	case screen.Changed:
		return b.reload(), false
	case tea.MouseClickMsg:
		if y := msg.Y - ui.PaneTop; y < b.rows {
			b.list.Click(y)
		}
	case tea.KeyPressMsg:
		if a, ok := action.Find(b.actions(), msg.String()); ok && a.Off == "" {
			return a.Run(), a.Keys[0] != retryKey && a.Keys[0] != dropKey
		}
	}
	b.list.Update(msg)
	return nil, false
}

// View implements screen.Dialog.
func (b *board) View(t *theme.Theme, room ui.Size) []string {
	inner := dialog.Room(room, boardWidth)
	var hints []string
	for _, a := range b.actions() {
		if a.Off == "" {
			hints = append(hints, ui.Hint(t, a.Keys[0], a.Hint))
		}
	}
	const title = "Remembering"
	if len(b.jobs) == 0 {
		size := ui.Size{W: inner.W, H: min(inner.H, 7)}
		return dialog.Box(t, title, inner.W, ui.Empty(t, size, "Nothing has been remembered yet", "Press n to pick a conversation, or type /memory remember in a chat."), hints...)
	}
	b.rows = min(len(b.jobs), maxRows, max(1, inner.H/3))
	lines := b.list.Render(t, ui.Size{W: inner.W, H: b.rows}, true, func(i, width int) string { return Row(t, b.jobs[i], width) })
	lines = append(lines, ui.Rule(t, "", inner.W))
	lines = append(lines, Detail(t, b.chosen(), inner.W)...)
	return dialog.Box(t, title, inner.W, ui.Block(lines, ui.Size{W: inner.W, H: min(inner.H, b.rows+1+detailLines)}), hints...)
}
