package diffview_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"clawa/memory/diff"
	"clawa/tui/diffview"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

var (
	colorless = theme.New(true, true)
	down      = tea.KeyPressMsg{Code: tea.KeyDown}
)

func open(before, after string, notes ...diffview.Note) *diffview.Model {
	var m diffview.Model
	m.Show(diffview.New(before, after, diff.Hunks(before, after), func(int) []diffview.Note { return notes }), 0)
	return &m
}

func text(m *diffview.Model, width, height int) string {
	var out strings.Builder
	for _, line := range m.View(colorless, ui.Size{W: width, H: height}, true) {
		out.WriteString("\n" + strings.TrimRight(ansi.Strip(line), " "))
	}
	return out.String()
}

func TestBothLayouts(t *testing.T) {
	const head = "# Travel\na\nb\nc\nd\n"
	m := open(head+"Flies to Rome.\n", head+"Owns a bike.\nWalks to Rome.\n", diffview.Note{Text: "look"})
	want := `
  ⋯   2 lines · # Travel
  3   b
  4   c
  5   d
▌! look
▌ 6 − Flies to Rome.
▌ 6 + Owns a bike.
▌ 7 + Walks to Rome.`
	if got := text(m, 44, 10); got != want {
		t.Errorf("unified:%s", got)
	}
	m.ToggleSplit()
	want = `
▌                       6 + Owns a bike.
▌ 6 − Flies to Rome.    7 + Walks to Rome.`
	if got := text(m, 44, 10); !strings.HasSuffix(got, want) {
		t.Errorf("side by side:%s", got)
	}
}

func TestChangedWordsAreMarkedWithoutColour(t *testing.T) {
	lines := open("Pays in USD today.\n", "Pays in EUR today.\n").View(colorless, ui.Size{W: 40, H: 2}, true)
	for i, word := range []string{"USD", "EUR"} {
		if !strings.Contains(lines[i], ansi.Style{}.Reverse(true).Styled(word)) {
			t.Errorf("%s is not marked in %q", word, lines[i])
		}
	}
}

// Holding the down key shows every changed line while the cursor is on its hunk,
// at any size, and never draws outside the window.
func TestSteppingDownShowsEveryChange(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 150 {
		var before, after strings.Builder
		for n := range random.IntN(40) {
			line := fmt.Sprintf("<%d> %s\n", n, strings.Repeat("wide 幅\t", random.IntN(12)))
			before.WriteString([]string{line, line, ""}[random.IntN(3)])
			after.WriteString([]string{line, line, "", line[:len(line)-1] + "!\n"}[random.IntN(4)])
		}
		m, size := open(before.String(), after.String()), ui.Size{W: 30 + random.IntN(60), H: 1 + random.IntN(12)}
		if random.IntN(2) == 0 {
			m.ToggleSplit()
		}
		seen := map[int]string{}
		for range 400 {
			hunk, _ := m.Cursor()
			for _, line := range m.View(colorless, size, true) {
				if ui.Width(line) > size.W {
					t.Fatalf("%q is wider than %d", line, size.W)
				}
				if line = ansi.Strip(line); strings.HasPrefix(line, "▌") && !strings.Contains(seen[hunk], line) {
					seen[hunk] += line
				}
			}
			m.Update(down)
		}
		for n, h := range diff.Hunks(before.String(), after.String()) {
			for _, line := range append(h.Old[:len(h.Old):len(h.Old)], h.New...) {
				if name, _, _ := strings.Cut(line, " "); !strings.Contains(seen[n], name) {
					t.Fatalf("line %s of hunk %d was never shown at %v", name, n, size)
				}
			}
		}
	}
}

func TestScrollingTakesTheCursorAlong(t *testing.T) {
	m := open(strings.Repeat("same\nold\n", 50), strings.Repeat("same\nnew\n", 50))
	for _, key := range []rune{tea.KeyPgDown, tea.KeyPgDown, tea.KeyEnd, tea.KeyPgUp, tea.KeyHome} {
		text(m, 40, 10)
		m.Update(tea.KeyPressMsg{Code: key})
		if got := text(m, 40, 10); !strings.Contains(got, "▌") {
			t.Fatalf("the cursor is out of view:%s", got)
		}
	}
}
