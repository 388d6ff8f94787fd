package editor

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/source"
)

const (
	// nearby is how far around an edit the text is scanned before the next
	// frame, so that a secret is never drawn, even once.
	nearby = 4 << 10
	// pause is how long typing must rest before the whole text is scanned.
	pause = 150 * time.Millisecond
)

type (
	pausedMsg struct {
		editor   *Model
		revision int
	}
	scannedMsg struct {
		editor   *Model
		revision int
		secrets  []source.Span
	}
)

// mask finds the secrets around the last edit. In a long text it only adds to
// those known: one may start out of sight, so only a whole scan can clear it.
func (m *Model) mask() tea.Cmd {
	if m.opts.Secrets == nil {
		return nil
	}
	b := m.buf
	near := source.Span{Start: max(b.touched.Start-nearby, 0), End: min(b.touched.End+nearby, b.Len())}
	found := m.opts.Secrets(b.Slice(near))
	if near.End-near.Start == b.Len() {
		b.Secrets = found
		return nil
	}
	for _, secret := range found {
		b.Secrets = append(b.Secrets, source.Span{Start: near.Start + secret.Start, End: near.Start + secret.End})
	}
	b.Secrets = source.Join(b.Secrets)
	revision := b.revision
	return tea.Tick(pause, func(time.Time) tea.Msg { return pausedMsg{m, revision} })
}

// scan finds the secrets of the whole text, off the key path.
func (m *Model) scan() tea.Cmd {
	text, revision, secrets := m.Text(), m.buf.revision, m.opts.Secrets
	return func() tea.Msg { return scannedMsg{m, revision, secrets(text)} }
}
