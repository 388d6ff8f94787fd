package privacy_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/memory/review"
	"clawa/memory/scan/scantest"
	"clawa/tui"
	"clawa/tui/tuitest"
)

// watched fails the test on any frame, however brief, that shows a part of a secret.
type watched struct {
	tea.Model
	t     *testing.T
	fakes []scantest.Fake
}

func (w *watched) Update(msg tea.Msg) (_ tea.Model, next tea.Cmd) {
	w.Model, next = w.Model.Update(msg)
	return w, next
}

func (w *watched) View() tea.View {
	view := w.Model.View()
	// The escape sequences are searched too: a hyperlink's address is in one.
	if shown := scantest.Shown(w.fakes, view.Content+ansi.Strip(view.Content)); len(shown) > 0 && !w.t.Failed() {
		w.t.Errorf("this frame shows %v:\n%s", shown, ansi.Strip(view.Content))
	}
	return view
}

// plant opens a home with every kind of secret in its files, changes, proposals and
// conversation, on a screen tall enough for a page of them.
func plant(t *testing.T) *tuitest.Terminal {
	old, fresh := scantest.Fakes(7), scantest.Fakes(8)
	h := hometest.New(t, hometest.Files{
		"CLAW.md": scantest.Page(old), "memory/index.md": "[[keys]]\n", "memory/keys.md": scantest.Page(old),
		"pulses/news/PULSE.md": strings.Replace(scantest.Page(old), "---\n", "---\nschedule: manual\n", 1),
	})
	ledger, err := h.Ledger()
	must(t, err)
	hometest.Write(t, h, "memory/keys.md", scantest.Page(fresh))
	hometest.Write(t, h, "CLAW.md", strings.Replace(scantest.Page(old), "---\n", "---\nshare: T3\n", 1))
	_, err = ledger.Propose(review.Proposal{Title: "Use " + fresh[0].Value}, review.Edit{Path: "memory/new.md", Data: []byte(scantest.Page(fresh))})
	must(t, err)
	hometest.Write(t, h, ".pi/sessions/1.jsonl", fmt.Sprintf(`{"type":"session","version":3,"id":"1","cwd":%q}
{"type":"message","id":"a","message":{"role":"user","content":%q}}
`, h.Root, scantest.Page(fresh)))

	m := tui.New(h, tui.Options{})
	t.Cleanup(func() { m.Close(io.Discard) })
	return tuitest.Run(t, &watched{m, t, append(old, fresh...)}, 140, 110)
}

// follow takes steps parted by bars: ?text waits for it, :text types it, and any
// other is a key.
func follow(term *tuitest.Terminal, steps string) {
	term.Wait("holds a secret")
	for step := range strings.SplitSeq(steps, "|") {
		switch step[0] {
		case '?':
			term.Wait(step[1:])
		case ':':
			term.Type(step[1:])
		default:
			term.Press(step)
		}
	}
}

func TestPlantedSecretsReachNoScreen(t *testing.T) {
	const masked, page = "?••••••••", "3|?2 pages|?[[keys]]|down|?The end"
	for name, steps := range map[string]string{
		"document":     "2|?The end|" + masked + "|tab|f|f|s|o|?type to filter",
		"editor":       "2|?The end|e|?editing|down|down|down|end|down|down|down|down|down|down|" + masked,
		"page":         page + "|" + masked + "|b|?type to filter",
		"tags":         page + "|t|?#••••••••",
		"history":      page + "|H|?History|" + masked + "|down",
		"conversation": "3|?2 pages|?[[keys]]|]|]|?The end|]|?does not exist",
		"next call":    "4|?In this call|?Conversation|G|up|?Push with ••••••••|up|?Push with [secret:github-pat",
		"review":       "5|?Changed on disk|?would reach|" + masked + "|down|?adds a secret|s|down|?The end|v|down",
		"rooms":        "6|?Who sees what|S|?Keys ••••••••",
		"share":        "6|?Who sees what|S|?Keys ••••••••|S|?Who may see|j|j|j|?would reach",
		"remember":     "ctrl+k|:Remember a conv|?Remember a conversation|enter|?Remember which|enter|?Remember it",
		"crew":         "7|?Always on|?Keys [secret:|down|?Task|?The end",
		"search":       "/|:zebra|?Zebra note|" + masked + "|down|down|ctrl+u|:password|?wifi password is ••••••••",
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("HOME", t.TempDir())
			follow(plant(t), steps)
		})
	}
}

func TestPlantedSecretsReachNoExactRequest(t *testing.T) {
	pitest.Use(t)
	term := plant(t)
	term.Resize(140, 400) // Pi's prompt names paths, so its length depends on the machine.
	follow(term, "4|?In this call|w|?Raw body|down|?stream|down|down|?[secret:github-pat|G|up|?Push with ••••••••")
}
