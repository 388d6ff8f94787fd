package browse

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home/draft"
	"clawa/memory/store"
	"clawa/tui/screen"
)

// takeLine are the editors that understand "+LINE FILE".
var takeLine = []string{"vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak", "hx", "joe", "mg"}

// editOutside runs the owner's editor on a copy. What comes back is saved like
// any edit, so it is merged with the agent's writes and counts as reviewed.
func (s *Screen) editOutside() tea.Cmd {
	return s.once(func() tea.Cmd {
		h, c := s.env.Home, s.shown
		if c.err != nil && !c.draft.Exists() {
			return s.env.Fail(c.err)
		}
		line, _ := s.page.Place()
		data := c.draft.Data
		if c.missing() {
			data = []byte(template(h, c.path))
		}
		return screen.Go(func() (string, error) { return draft.Copy(h, c.path, data) }, func(name string, err error) tea.Cmd {
			if err != nil {
				return s.env.Fail(err)
			}
			return screen.Exec(editorCommand(name, line), func(err error) tea.Cmd {
				return screen.Go(func() ([]byte, error) { return collect(name, data, err) }, func(edited []byte, err error) tea.Cmd {
					return s.returned(c, edited, err)
				})
			})
		})
	})()
}

// editorCommand leaves $VISUAL to the shell, as git does: it may hold arguments and quotes.
func editorCommand(name string, line int) *exec.Cmd {
	editor := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), "vi")
	args := []string{"-c", editor + ` "$@"`, "sh"}
	if slices.Contains(takeLine, filepath.Base(strings.Fields(editor)[0])) {
		args = append(args, fmt.Sprint("+", line))
	}
	return exec.Command("sh", append(args, name)...)
}

// collect returns what an editor made of a copy of data, or nil if it changed nothing.
func collect(name string, data []byte, failed error) ([]byte, error) {
	edited, err := store.ReadFile(name)
	if failed != nil {
		failed = fmt.Errorf("the editor failed (%w); check $VISUAL and $EDITOR", failed)
	}
	if err == nil && bytes.Equal(edited, data) {
		return nil, cmp.Or(failed, draft.Discard(name))
	}
	if err == nil {
		_, err = store.Decode(edited)
	}
	if err = cmp.Or(failed, err); err != nil {
		return nil, fmt.Errorf("not saved: %w. Your text is in %s", err, name)
	}
	_ = draft.Discard(name) // A copy left behind is no reason to refuse the text.
	return append([]byte{}, edited...), nil
}

// returned saves what came back. It passes through the built-in editor, where
// it stays if there is a clash to settle or the save fails.
func (s *Screen) returned(c content, edited []byte, err error) tea.Cmd {
	switch {
	case err != nil:
		s.env.Fail(err)
		s.shelf.stale = true // A copy may have been kept.
		return s.fill()
	case edited == nil:
		return s.env.Say("Nothing changed. An editor with its own window needs its wait flag, as in `code --wait`.")
	}
	text, _ := store.Decode(edited) // collect has checked it.
	return s.visit(subject{kind: fileSubject, path: c.path}, func() tea.Cmd {
		opened := s.openEditor(c)
		s.edit.like = edited
		return tea.Batch(opened, s.edit.editor.SetText(text), s.save(s.edit, s.stopEditing))
	})
}
