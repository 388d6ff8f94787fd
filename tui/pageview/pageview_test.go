package pageview_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"clawa/memory/seeded"
	"clawa/tui/pageview"
	"clawa/tui/source"
	"clawa/tui/theme"
	"clawa/tui/tuitest"
	"clawa/tui/ui"
)

type reader struct {
	pageview.Model
	theme *theme.Theme
}

func read(content pageview.Content, width, height int) *reader {
	r := &reader{theme: theme.New(true, false)}
	content.Markdown = true
	r.SetLook(r.theme, ui.Size{W: width, H: height})
	r.settle(r.Show(pageview.NewPage(content, r.Look(), 1)))
	return r
}

func (r *reader) settle(cmd tea.Cmd) {
	for cmd != nil {
		cmd = r.Update(cmd())
	}
}

func (r *reader) screen() string {
	lines := r.View(true)
	for i, line := range lines {
		lines[i] = strings.TrimRight(ansi.Strip(line), " ")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// at returns the text of the cursor's row.
func (r *reader) at() string {
	_, y := r.Place()
	return ansi.Strip(r.View(true)[y])
}

func TestRendering(t *testing.T) {
	text := "---\nshare: T3\n---\n# Title\n<!-- a note -->\n\nSome **bold** <b>tag</b> [label](a.md \"tip\") and `a&amp;\\*`.\n\n" +
		"- one two three four five six seven eight nine\n  - [x] done\n\n7. seventh\n\n> quoted\n\n```sh title\nls\n```\n\n[ref]: far.md\n"
	want := `---
share: T3
---

# Title
<!-- a note -->

Some bold <b>tag</b> label (a.md tip)
and a&amp;\*.

• one two three four five six seven
  eight nine
  [✓] done

7. seventh

│ quoted

sh title
  ls

[ref]: far.md`
	for _, text := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
		if got := read(pageview.Content{Text: text}, 40, 30).screen(); got != want {
			t.Errorf("got:\n%s", got)
		}
	}
}

func TestCutSplitsALine(t *testing.T) {
	r := read(pageview.Content{Text: "```\nkept\nhalf lost\n```\nafter\n", Lost: len("lost\n```\nafter\n")}, 40, 10)
	for range 2 {
		if got := r.screen(); !regexp.MustCompile(`half\n╌+ cut here.*\n +lost\n(.*\n)?.*after`).MatchString(got) {
			t.Errorf("got:\n%s", got)
		}
		r.settle(r.ToggleSource())
	}
}

func TestSecretsAreMaskedInBothViews(t *testing.T) {
	text := "[x](https://a.example/hunter2)"
	r := read(pageview.Content{Text: text, Secrets: []source.Span{{Start: len(text) - 8, End: len(text) - 1}}}, 60, 5)
	for range 2 {
		r.settle(r.ToggleSecrets())
		if got := r.screen(); !strings.Contains(got, "hunter2") {
			t.Errorf("not revealed: %s", got)
		}
		masking := r.ToggleSecrets()
		if got := r.screen(); !strings.Contains(got, "example/•••••••)") {
			t.Errorf("not masked at once: %s", got)
		}
		r.settle(masking)
		r.settle(r.ToggleSource())
	}
}

func sections(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "## Part %d\n\nSome *words* about [[page %d]], and enough of `them` to need more than one row of the screen.\n\n- one\n- two\n\n", i, i)
	}
	return text.String()
}

func TestThePlaceIsKept(t *testing.T) {
	r := read(pageview.Content{Text: sections(300)}, 60, 12)
	r.settle(r.GoTo(7*200+1, 4))
	for name, change := range map[string]func() tea.Cmd{
		"resize": func() tea.Cmd { return r.SetLook(r.theme, ui.Size{W: 30, H: 9}) },
		"switch": r.ToggleSource,
		"reload": func() tea.Cmd {
			return r.Reload(pageview.NewPage(pageview.Content{Text: "New.\n\n" + sections(300), Markdown: true}, r.Look(), 1))
		},
		"a rewrite that empties the file first": func() tea.Cmd {
			r.settle(r.Reload(pageview.NewPage(pageview.Content{Markdown: true}, r.Look(), 1)))
			return r.Reload(pageview.NewPage(pageview.Content{Text: "Newer.\n\n" + sections(300), Markdown: true}, r.Look(), 1))
		},
	} {
		r.settle(change())
		if _, y := r.Place(); y != 4 || !strings.Contains(r.at(), "Part 200") {
			t.Errorf("after %s, row %d of:\n%s", name, y, r.screen())
		}
	}
	r.settle(r.Update(tuitest.Key("G")))
	if !strings.Contains(r.screen(), "two") || !strings.Contains(r.screen(), "299") {
		t.Errorf("not at the end:\n%s", r.screen())
	}
}

func TestLinksAreSelected(t *testing.T) {
	r := read(pageview.Content{Text: "`[[no]]` then [one](a.md)\n\n| a | b |\n|---|---|\n| x | [[two]] |\n\n" + sections(100)}, 50, 10)
	for _, c := range []struct {
		step      int
		want, row string
	}{{1, "a.md", "one"}, {1, "two", "two"}, {-1, "a.md", "one"}, {-1, "page 99", "page 99"}} {
		r.settle(r.NextLink(c.step))
		if link, _ := r.Link(); link.Target != c.want || !strings.Contains(r.at(), c.row) {
			t.Errorf("selected %q on %q, want %q", link.Target, r.at(), c.want)
		}
	}
	r.settle(r.Update(tuitest.Key("g")))
	if r.Click(2, 0) || !r.Click(13, 0) {
		t.Errorf("clicks missed on %q", r.at())
	}
}

var colour = regexp.MustCompile("\x1b\\[[0-9;:]*m")

// whole reads a page to its end, and checks that only colours are sent to the terminal.
func whole(t interface{ Fatalf(string, ...any) }, content pageview.Content, width int) string {
	r := read(content, width, 1)
	var all strings.Builder
	for ; ; r.settle(r.Update(tuitest.Key("down"))) {
		for _, line := range r.View(true) {
			if strings.ContainsFunc(colour.ReplaceAllString(line, ""), unicode.IsControl) || strings.Contains(line, "\x1b[8m") {
				t.Fatalf("sent %q", line)
			}
		}
		all.WriteString(r.at())
		probe := r.Model
		if probe.Update(tuitest.Key("down")); probe == r.Model {
			return all.String()
		}
	}
}

func TestNoWordIsHidden(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"Q", "Q ", " ", "\n", "\n\n", "\r\n", "# ", "- ", "1. ", "> ", "    ", "\t", "```", "```Q Q\n", "`", "**", "~~", "_", "\\", "[", "](Q)", "](Q 'Q')", "![", "[[", "]]",
		"[Q]: Q\n", "<!-- ", " -->", "<Q Q='Q'>", "<div>", "<a:Q>", "|", "|Q|Q|\n|-|-|\n", "---\n", "===\n", "[ ] ", "日本語", "\x1b[8m", "&#27;[8m", "&#x9b;", "\x00",
	})
	seeded.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 40).Draw(t, "text"), "")
		content := pageview.Content{Text: text, Lost: rapid.IntRange(0, len(text)).Draw(t, "lost") * rapid.IntRange(0, 1).Draw(t, "cut")}
		if got := whole(t, content, rapid.IntRange(8, 60).Draw(t, "width")); strings.Count(got, "Q") < strings.Count(text, "Q") {
			t.Fatalf("%q lost a word: %q", text, got)
		}
	})
}

func TestLongBlocksAreShownWhole(t *testing.T) {
	for name, text := range map[string]string{
		"line":    strings.Repeat("Q"+strings.Repeat(" word", 99), 40),
		"fence":   "```\n" + strings.Repeat("**Q** "+strings.Repeat("x", 90)+"\n", 200) + "```\n",
		"comment": "<!--\n" + strings.Repeat("[Q]: "+strings.Repeat("x", 90)+"\n", 200) + "-->\n",
		"table":   "| a | b |\n|---|---|\n" + strings.Repeat("| Q | "+strings.Repeat("x", 80)+" |\n", 200),
	} {
		got := whole(t, pageview.Content{Text: text}, 100)
		if strings.Count(got, "Q") != strings.Count(text, "Q") || strings.Count(got, "**") != strings.Count(text, "**") || strings.Contains(got, "|") {
			t.Errorf("%s: got %d words, %d stars and %d bars", name, strings.Count(got, "Q"), strings.Count(got, "**"), strings.Count(got, "|"))
		}
	}
}

func FuzzPage(f *testing.F) {
	f.Add("# a\n\n- [b](c)\n  ```go\n  d\n  ```\n|e|\n|-|\n|![f](g)|\n<!-- h -->&#27;]0;i\a", uint8(30), uint8(9))
	f.Fuzz(func(t *testing.T, text string, width, lost uint8) {
		whole(t, pageview.Content{Text: text, Lost: int(lost) % (len(text) + 1)}, int(width))
	})
}

// BenchmarkFirstScreen opens a 300 KB page, or the largest of $CLAWA_BENCH_HOME.
func BenchmarkFirstScreen(b *testing.B) {
	text := sections(2400)
	if dir := os.Getenv("CLAWA_BENCH_HOME"); dir != "" {
		text = ""
		pages, _ := filepath.Glob(filepath.Join(dir, "memory", "*", "*.md"))
		for _, page := range pages {
			if data, _ := os.ReadFile(page); len(data) > len(text) {
				text = string(data)
			}
		}
	}
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		var view pageview.Model
		view.SetLook(theme.New(true, false), ui.Size{W: 108, H: 41})
		view.Show(pageview.NewPage(pageview.Content{Text: text, Markdown: true}, view.Look(), 1))
		view.View(true)
	}
}

func TestACrampedTableBecomesRecords(t *testing.T) {
	const text = "# Flags\n\n| Flag | Does |\n|---|---|\n| `--dry-run` | Shows what would be done, and does none of it |\n| `-v` | Talks |\n"
	want := "# Flags\n\nFlag: --dry-run\nDoes: Shows what would be\n  done, and does none of it\n" + strings.Repeat("─", 30) + "\nFlag: -v\nDoes: Talks"
	if got := read(pageview.Content{Text: text}, 30, 20).screen(); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := read(pageview.Content{Text: text}, 80, 20).screen(); !strings.HasPrefix(got, "# Flags\n\n Flag") || !strings.Contains(got, "│") {
		t.Errorf("with room, got\n%s", got)
	}
}

func TestLinesShownAsWrittenHang(t *testing.T) {
	const text = "---\nsummary: a long line that must wrap\n---\n<Step>\n\n    Prose that is set in and must wrap too.\n"
	want := "---\nsummary: a long line\n  that must wrap\n---\n\n<Step>\n\n  Prose that is set in\n    and must wrap too."
	if got := read(pageview.Content{Text: text}, 24, 20).screen(); got != want {
		t.Errorf("got\n%s", got)
	}
}
