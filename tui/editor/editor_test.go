package editor_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"clawa/memory/seeded"
	"clawa/tui/editor"
	"clawa/tui/source"
	"clawa/tui/theme"
	"clawa/tui/tuitest"
	"clawa/tui/ui"
)

func open(text string, opts editor.Options) *editor.Model {
	m := editor.New(text, opts)
	m.SetSize(ui.Size{W: 44, H: 8})
	return m
}

// press presses named keys, and types whatever follows a quote mark.
func press(m *editor.Model, keys ...string) {
	for _, key := range keys {
		text, typed := strings.CutPrefix(key, "'")
		if !typed {
			settle(m, m.Update(tuitest.Key(key)))
			continue
		}
		for _, r := range text {
			settle(m, m.Update(tea.KeyPressMsg{Code: r, Text: string(r)}))
		}
	}
}

func settle(m *editor.Model, cmd tea.Cmd) {
	if cmd != nil {
		settle(m, m.Update(cmd()))
	}
}

func screen(m *editor.Model) string {
	lines := m.View(theme.New(true, false))
	for i, line := range lines {
		lines[i] = strings.TrimRight(ansi.Strip(line), " ")
	}
	return strings.Join(lines, "\n")
}

func shows(t *testing.T, m *editor.Model, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(screen(m), text) {
			t.Fatalf("no %q in:\n%s", text, screen(m))
		}
	}
}

func TestKeys(t *testing.T) {
	for _, c := range []struct{ name, text, keys, want string }{
		{"a new line ends like its neighbours", "a\r\nb", "end,enter,'x,down,enter", "a\r\nx\r\nb\r\n"},
		{"a line ending is deleted whole", "a\r\nb", "down,backspace", "ab"},
		{"the indent carries on", "\t- a", "end,enter,'b", "\t- a\n\tb"},
		{"an emoji is one character", "👨‍👩‍👧e\u0301x", "delete,right,backspace", "x"},
		{"bad bytes stay", "a\xffb", "end,'!", "a\xffb!"},
		{"undo takes back a word", "", "'one two,ctrl+z", "one "},
		{"redo", "", "'one two,ctrl+z,ctrl+z,ctrl+y", "one "},
		{"typing replaces the selection", "one two", "ctrl+shift+right,'1", "1 two"},
		{"cut and paste a line", "a\nb\nc\n", "ctrl+x,down,ctrl+v", "b\na\nc\n"},
		{"delete a word", "één twee", "end,ctrl+w", "één "},
		{"indent and outdent", "a\n\nb\n", "ctrl+a,tab,tab,shift+tab", "  a\n\n  b\n"},
		{"down keeps its column", "abcd\n\n日本語", "right,right,down,down,'x", "abcd\n\n日x本語"},
		{"find is blind to case and goes round", "École x école", "ctrl+f,'ÉCO,enter,enter,enter,esc,'_", "École x _le"},
	} {
		m := open(c.text, editor.Options{Markdown: true})
		press(m, strings.Split(c.keys, ",")...)
		if m.Text() != c.want {
			t.Errorf("%s: got %q, want %q", c.name, m.Text(), c.want)
		}
	}
}

func TestPasteTakesTheLineEndings(t *testing.T) {
	m := open("a\r\n", editor.Options{})
	m.Update(tea.PasteMsg{Content: "1\r2\n\t3\x1b[2J"})
	if want := "1\r\n2\r\n\t3\x1b[2Ja\r\n"; m.Text() != want {
		t.Errorf("got %q", m.Text())
	}
	shows(t, m, "3␛[2Ja")
}

func TestWrapHangsAndMouseSelects(t *testing.T) {
	m := open("- one two three four five six seven eight nine ten\nend", editor.Options{Markdown: true})
	shows(t, m, "  1 - one two three four five six seven\n      eight nine ten\n  2 end")
	m.Update(tea.MouseClickMsg{X: 6, Y: 1, Button: tea.MouseLeft})
	m.Update(tea.MouseMotionMsg{X: 1, Y: 2, Button: tea.MouseLeft})
	press(m, "delete")
	shows(t, m, "six seven end")
}

func limit(n int) func(string) editor.Budget {
	return func(text string) editor.Budget {
		return editor.Budget{Used: len(text), Limit: n, Lost: max(len(text)-n, 0)}
	}
}

func TestTheCutFollowsTheText(t *testing.T) {
	m := open("kept\nhalf lost\n", editor.Options{Budget: limit(10)})
	shows(t, m, "2 half\n╌", "cut here", "╌\n    lost", "15 of 10", "5 over")
	press(m, "ctrl+x")
	shows(t, m, "1 half lost\n", "0 left")
	if strings.Contains(screen(m), "cut here") {
		t.Errorf("still cut:\n%s", screen(m))
	}
}

func TestSecretsAreNeverDrawn(t *testing.T) {
	secrets := func(text string) []source.Span {
		if i := strings.Index(text, "hunter2"); i >= 0 {
			return []source.Span{{Start: i, End: i + 7}}
		}
		return nil
	}
	m := open(strings.Repeat("\n", 20_000), editor.Options{Secrets: secrets})
	m.Update(tea.PasteMsg{Content: "key hunter2"}) // its command is never run
	shows(t, m, "key •••••••", "1 secret")
	press(m, "ctrl+r")
	shows(t, m, "key hunter2")
	press(m, "ctrl+r", "backspace")
	shows(t, m, "key hunter\n")
}

func TestCompletion(t *testing.T) {
	m := open("", editor.Options{Complete: func(query string) []string {
		return slices.DeleteFunc([]string{"lisbon", "lists", "porto"}, func(s string) bool { return !strings.HasPrefix(s, query) })
	}})
	press(m, "'see [[li")
	shows(t, m, "› lisbon", "lists")
	press(m, "down", "enter", "enter")
	if m.Text() != "see [[lists]]\n" {
		t.Errorf("got %q", m.Text())
	}
}

func TestSetTextKeepsThePlace(t *testing.T) {
	m := open("a\nbb\n", editor.Options{})
	press(m, "down", "right")
	m.SetText("new\na\nbb\n")
	press(m, "'x")
	shows(t, m, "3 bxb")
}

// Whatever is pressed, what lies beyond the cursor's reach keeps its bytes, the
// view keeps its shape and shows the cursor, and undo leads back to the start.
func TestUntouchedBytesStay(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "word ", "\t", "\n", "\r\n", "\r", "日本", "e\u0301", "👍🏽", "\xff", "\x1b[31m", "\u202e", "\ufeff", "- ", "```", "\U000e0041"})
	keys := rapid.SampledFrom(strings.Fields("'x '界 space enter backspace delete left right up down home end shift+left shift+down " +
		"ctrl+right alt+left ctrl+w ctrl+u ctrl+x ctrl+v tab shift+tab ctrl+z ctrl+y esc"))
	th := theme.New(true, false)
	seeded.Check(t, func(t *rapid.T) {
		text := func(label string) string { return strings.Join(rapid.SliceOfN(pieces, 0, 60).Draw(t, label), "") }
		moat := strings.Repeat("\n", 40)
		head, tail := text("head")+moat, moat+text("tail")
		start := head + text("middle") + tail
		m := editor.New(start, editor.Options{Markdown: true, Budget: limit(len(head) + rapid.IntRange(0, 80).Draw(t, "limit"))})
		size := ui.Size{W: rapid.IntRange(1, 40).Draw(t, "width"), H: rapid.IntRange(1, 9).Draw(t, "height")}
		m.SetSize(size)
		m.GoTo(strings.Count(head, "\n")+1, 0)
		pressed := rapid.SliceOfN(keys, 0, 30).Draw(t, "keys")
		for _, key := range pressed {
			press(m, key)
			view := m.View(th)
			for _, line := range view {
				if ui.Width(line) != size.W || strings.ContainsAny(ansi.Strip(line), "\r\n\t\u202e\U000e0041") || strings.Contains(line, "\x1b[31m") {
					t.Fatalf("drew %q", line)
				}
			}
			if len(view) != size.H || size.W > 8 && size.H > 1 && m.Passing() == nil && !strings.Contains(strings.Join(view, ""), ";7m") {
				t.Fatalf("no cursor in %q", view)
			}
		}
		if !strings.HasPrefix(m.Text(), strings.TrimSuffix(head, moat)) || !strings.HasSuffix(m.Text(), strings.TrimPrefix(tail, moat)) {
			t.Fatalf("far bytes changed: %q", m.Text())
		}
		for range pressed {
			press(m, "ctrl+z")
		}
		if m.Text() != start {
			t.Fatalf("undo gave %q, want %q", m.Text(), start)
		}
	})
}

func BenchmarkTyping(b *testing.B) {
	for name, line := range map[string]string{
		"prose":      "- Prefers **trains** for anything under `6` hours; see [[travel]].\n",
		"long-lines": strings.Repeat("some words ", 60_000/11) + "\n",
		"long-cjk":   strings.Repeat("日本語の文章", 10_000) + "\n",
	} {
		b.Run(name, func(b *testing.B) {
			m, th := editor.New(strings.Repeat(line, 1<<20/len(line)+1), editor.Options{Markdown: true}), theme.New(true, false)
			m.SetSize(ui.Size{W: 110, H: 41})
			press(m, "ctrl+end", "left")
			var took []time.Duration
			for b.Loop() {
				start := time.Now()
				m.Update(tuitest.Key(fmt.Sprint(len(took) % 10)))
				m.View(th)
				took = append(took, time.Since(start))
			}
			slices.Sort(took)
			b.ReportMetric(took[len(took)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}
