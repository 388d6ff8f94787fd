package review

import (
	"cmp"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/remember"
	"clawa/tui/action"
	"clawa/tui/jobs"
	"clawa/tui/ui"
)

// failureShown is how long a failed job stays in the list. The jobs dialog has them all.
const failureShown = 7 * 24 * time.Hour

// openJobs returns the consolidator's jobs that may yet yield a proposal.
func openJobs(h *home.Home) []remember.Job {
	all, _ := remember.Jobs(h) // The jobs dialog says why some cannot be read.
	return slices.DeleteFunc(all, func(j remember.Job) bool {
		return j.Status == remember.Remembered || j.Status == remember.Failed && time.Since(j.Updated) > failureShown
	})
}

// job returns the job under the list's cursor, if it is on one.
func (s *Screen) job() *remember.Job {
	if i, ok := s.list.Cursor(); ok {
		return s.rows[i].job
	}
	return nil
}

func (s *Screen) jobActions(idle bool) action.Group {
	job := cmp.Or(s.job(), &remember.Job{})
	return action.Group{Name: "Review: a consolidator's job", Idle: idle || s.job() == nil, Actions: append(jobs.Actions(s.env, *job, s.load),
		action.Action{Keys: action.Keys("enter", "right", "l"), Hint: "all jobs", Title: "See this job among all the others", Run: func() tea.Cmd { return jobs.Show(s.env, job.ID) }},
	)}
}

func (s *Screen) jobView(size ui.Size) []string {
	t, job := s.env.Theme, s.job()
	return ui.Pane{Title: job.Name()}.Render(t, size, jobs.Detail(t, *job, ui.Inner(size).W))
}
