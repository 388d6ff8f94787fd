package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/screen"
)

// Show implements screen.Shell.
func (m *Model) Show(id screen.ID, request tea.Msg) tea.Cmd {
	target, ok := m.screens[id]
	if !ok {
		return nil
	}
	var cmds []tea.Cmd
	if m.env.Showing != id {
		m.env.Showing = id
		cmds = append(cmds, target.Update(screen.Shown{}))
	}
	if request != nil {
		cmds = append(cmds, target.Update(request))
	}
	return tea.Batch(cmds...)
}

// Ask implements screen.Shell.
func (m *Model) Ask(d screen.Dialog) tea.Cmd {
	m.dialogs = append(m.dialogs, d)
	return nil
}

// Say implements screen.Shell.
func (m *Model) Say(text string) tea.Cmd {
	m.status.show(noticeDone, text)
	return nil
}

// Fail implements screen.Shell.
func (m *Model) Fail(err error) tea.Cmd {
	if err != nil {
		m.status.show(noticeFailure, err.Error())
	}
	return nil
}

// Do implements screen.Shell.
func (m *Model) Do(doing string, work func() (string, error), then func() tea.Cmd) tea.Cmd {
	s := &m.status
	s.tasks = append(s.tasks, doing)
	return screen.Go(work, func(done string, err error) tea.Cmd {
		i := slices.Index(s.tasks, doing)
		s.tasks = slices.Delete(s.tasks, i, i+1)
		if err != nil {
			s.quitting = false // The user must see this.
			return m.Fail(err)
		}
		if done != "" {
			m.Say(done)
		}
		var cmd tea.Cmd
		if then != nil {
			cmd = then()
		}
		if s.quitting && len(s.tasks) == 0 {
			return tea.Batch(cmd, m.quit())
		}
		return cmd
	})
}

// ActAs implements screen.Shell.
func (m *Model) ActAs(id string) tea.Cmd {
	h, err := m.env.Home.As(id)
	if err != nil {
		return m.Fail(err)
	}
	m.env.Home = h
	return m.broadcast(screen.Changed{All: true, State: true, Sessions: true})
}

// quit asks each screen about unsaved text, then waits for running tasks. Asked twice, it does not wait.
func (m *Model) quit() tea.Cmd {
	leave := func() tea.Cmd {
		if s := &m.status; len(s.tasks) > 0 && !s.quitting {
			s.quitting = true
			return nil
		}
		return tea.Quit
	}
	for _, id := range m.ids {
		if drafts, ok := m.screens[id].(screen.Drafting); ok {
			then := leave
			leave = func() tea.Cmd { return drafts.Leave(then) }
		}
	}
	return leave()
}
