package nextcall

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/budget"
	"clawa/home/preview"
	"clawa/memory/diff"
	"clawa/memory/plain"
	"clawa/tui/dialog"
)

// wire is one dry run.
type wire struct {
	request *preview.Request // Nil while Pi runs, and if it failed.
	problem error

	hidden, revealed []entry // The second is nil if the request holds no secret.
	blocks           listing
	outdated         bool
}

// runDry shows the exact request. It is a task, so that quitting leaves no Pi
// behind with a copy of the conversation.
func (s *Screen) runDry() tea.Cmd {
	w, result := &wire{}, &wire{}
	s.wire, s.InDetail = w, false
	h, asked, draft := s.home, s.asked, s.draft
	return s.env.Do("Running Pi dry", func() (string, error) {
		result.problem = result.run(h, target(asked), draft)
		return "", nil
	}, func() tea.Cmd {
		result.outdated = w.outdated
		*w = *result
		w.show(s.reveal)
		return nil
	})
}

func (w *wire) run(h *home.Home, t preview.Target, draft string) error {
	request, err := preview.Exact(context.Background(), h, t, draft)
	if err != nil {
		return err
	}
	if w.hidden, err = blocks(request); err == nil && request.Secrets > 0 {
		w.revealed, err = blocks(request.Revealed())
	}
	if err == nil {
		w.request = request
	}
	return err
}

func (w *wire) show(reveal bool) {
	entries := w.hidden
	if reveal && w.revealed != nil {
		entries = w.revealed
	}
	// A first call has nothing to be compared with, so it opens at the request itself.
	w.blocks.set(entries, slices.IndexFunc(entries, func(e entry) bool { return e.text != nil || e.mark != "" }))
}

func (s *Screen) askDraft() tea.Cmd {
	return s.env.Ask(&dialog.Input{
		Title: "Draft message", Body: "The request is shown as if you had sent this. Nothing is sent.",
		Placeholder: plain.Line(s.draft),
		Submit: func(text string) (tea.Cmd, error) {
			if text == "" {
				return nil, errors.New("type the message")
			}
			s.draft = text
			return s.runDry(), nil
		},
	})
}

// blocks lists a request for reading.
func blocks(request *preview.Request) ([]entry, error) {
	reading := request.Read()
	changed, err := request.Changes(reading)
	if err != nil {
		return nil, err
	}
	block := func(title, body string, markdown bool) entry {
		return entry{title: title, figure: plain.Size(int64(len(body))), text: plainText(body, markdown)}
	}
	since := changes(changed)
	if request.Secrets > 0 {
		since.facts = append(since.facts, fact{home.Error, "This request would send " + plain.Count(request.Secrets, "secret") + ", shown as bullets.", "R reveals"})
		since.mark = home.Error
	}
	entries := []entry{since}
	if notes := request.Notes; len(notes) > 0 {
		entries = append(entries, entry{title: plain.Count(len(notes), "note"), mark: home.Warning, text: plainText(strings.Join(notes, "\n\n"), false)})
	}
	entries = append(entries, block("Raw body", request.Body, false))
	entries = append(under(entries, "In the request"), block("Settings", reading.Settings, false))
	if reading.System != "" {
		entries = append(entries, block("System prompt", reading.System, true))
	}
	if len(reading.Tools) > 0 {
		var d draft
		size := 0
		for _, tool := range reading.Tools {
			size += tool.Size
			d.section(plain.Line(tool.Title), tool.Text)
		}
		entries = append(entries, entry{title: plain.Count(len(reading.Tools), "tool"), figure: plain.Size(int64(size)), text: d.text(false)})
	}
	entries = under(entries, plain.Count(len(reading.Messages), "message"))
	for i, m := range reading.Messages {
		opening, _, _ := strings.Cut(budget.Cut(m.Text[:min(len(m.Text), 400)], 80).Text, "\n")
		e := block(m.Title+": "+opening, m.Text, true)
		e.figure, e.note = plain.Size(int64(m.Size)), fmt.Sprintf("%d of %d", i+1, len(reading.Messages))
		entries = append(entries, e)
	}
	return entries, nil
}

func changes(c preview.Changes) entry {
	e := entry{title: "What changed", note: "since the last call"}
	if c.First {
		e.facts = []fact{{text: "This is the conversation's first call, so all of it is new."}}
		return e
	}
	var d draft
	if len(c.Notes) > 0 {
		d.say(ordinary, strings.Join(c.Notes, "\n"))
	}
	if more, fewer := diff.Count(c.Prompt); more+fewer > 0 {
		e.figure = fmt.Sprintf("+%d −%d", more, fewer)
	} else if c.Compared {
		d.section("System prompt", "")
		d.say(quiet, "Unchanged.")
	}
	for _, hunk := range c.Prompt {
		d.section(fmt.Sprintf("System prompt, line %d", hunk.NewStart+1), "")
		for _, old := range hunk.Old {
			d.say(removed, "− "+old)
		}
		for _, now := range hunk.New {
			d.say(added, "+ "+now)
		}
	}
	for _, m := range c.Messages {
		d.section("New message: "+plain.Line(m.Title), m.Text)
	}
	e.text = d.text(false)
	return e
}

func (w *wire) running() bool { return w != nil && w.request == nil && w.problem == nil }
