package jobs

import (
	"fmt"
	"time"

	"charm.land/lipgloss/v2"

	"clawa/home"
	"clawa/home/remember"
	"clawa/memory/plain"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// look is how a job's state is drawn.
type look struct {
	mark, word string
	style      lipgloss.Style
}

func lookOf(t *theme.Theme, job remember.Job) look {
	switch {
	case job.Status == remember.Running && job.Parts > 1:
		return look{"◌", fmt.Sprintf("part %d of %d", job.Part, job.Parts), t.Info}
	case job.Status == remember.Running:
		return look{"◌", "running", t.Info}
	case job.Status == remember.Failed:
		return look{theme.MarkError, "failed", t.Error}
	case job.Status == remember.Interrupted:
		return look{theme.MarkWarning, "interrupted", t.Warning}
	case job.Status != remember.Remembered:
		return look{"·", plain.Line(string(job.Status)), t.Muted}
	case len(job.Waiting) > 0:
		return look{"●", "to review", t.Accent}
	case job.Proposal == 0 && job.Runtime == home.RuntimeClawa:
		return look{theme.MarkGood, "no change", t.Muted}
	}
	return look{theme.MarkGood, "remembered", t.Good}
}

// Row draws a job as one line of a list.
func Row(t *theme.Theme, job remember.Job, width int) string {
	l := lookOf(t, job)
	return ui.Spread(l.style.Render(l.mark)+" "+job.Name(), l.style.Render(l.word)+" ", width)
}

// Detail says all there is to say about a job, the most important first.
func Detail(t *theme.Theme, job remember.Job, width int) []string {
	var room, attempt string
	if job.FromLowerRoom() {
		room = t.Warning.Render(job.Tier + " room")
	}
	if job.Attempts > 1 {
		attempt = t.Muted.Render(fmt.Sprint("attempt ", job.Attempts))
	}
	lines := ui.Wrap(ui.Dots(t, t.Muted.Render("job "+plain.Line(job.ID)), t.Muted.Render(plain.When(job.Created, time.Now())), t.Muted.Render(model(job)), room, attempt), width)
	lines = append(lines, "")
	if job.Status == remember.Running && job.Runtime == home.RuntimeClawa {
		return append(append(lines, progress(t, job, width)...), "", t.Muted.Render(ui.Clip("It goes on if you quit.", width)))
	}
	l := lookOf(t, job)
	lines = append(lines, ui.Hang(l.style.Render(l.mark)+" ", job.Summary(), width)...)
	for _, path := range job.Waiting[:min(len(job.Waiting), maxFiles)] {
		lines = append(lines, "    "+ui.Path(t, path, width-4))
	}
	if more := len(job.Waiting) - maxFiles; more > 0 {
		lines = append(lines, t.Muted.Render("    and "+plain.Number(more)+" more"))
	}
	if note := remark(job); note != "" {
		lines = append(append(lines, ""), ui.Wrap(t.Muted.Render(note), width)...)
	}
	return lines
}

const (
	maxFiles = 4
	maxSteps = 6
)

func progress(t *theme.Theme, job remember.Job, width int) (lines []string) {
	if job.Parts > 1 {
		lines = append(lines, ui.Bar(t, job.Part-1, job.Parts, min(width, 32)))
	}
	steps := job.Steps[max(0, len(job.Steps)-maxSteps):]
	if len(steps) == 0 {
		steps = []string{"starting"}
	}
	for _, step := range steps[:len(steps)-1] {
		lines = append(lines, t.Muted.Render(ui.Clip("  "+plain.Line(step), width)))
	}
	return append(lines, ui.Clip(t.Info.Render("◌")+" "+plain.Line(steps[len(steps)-1])+"…", width))
}

func remark(job remember.Job) string {
	switch {
	case job.Runtime == home.RuntimePiClawa:
		return "This job is pi-clawa's. It writes to the files directly, and its edits show in Review as changes."
	case job.Status == remember.Failed:
		return "Nothing in the home was changed."
	case job.Status == remember.Interrupted:
		return "Its process ended before it was done. The next chat takes it up, or retry it now."
	case job.Status == remember.Queued:
		return "Jobs run one at a time, and go on after you quit."
	}
	return plain.Line(job.Result)
}
