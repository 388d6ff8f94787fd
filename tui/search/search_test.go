package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/vault"
	"clawa/tui/screen"
	"clawa/tui/search"
	"clawa/tui/theme"
	"clawa/tui/tuitest"
	"clawa/tui/ui"
)

// Joined here so that no scanner takes this file for a leak.
const token = "ghp_" + "Zk3vQ9xT7bLm2WcR8yHd4NfJ6sAe1UoP5iGq"

func newHome(t *testing.T) *home.Home {
	t.Setenv("PI_CODING_AGENT_DIR", t.TempDir())
	return hometest.New(t, hometest.Files{
		"HUMAN.md":                           "# Ana\n\nPrefers the night train to flying.\n",
		"memory/lisbon.md":                   "---\ntags: [travel]\n---\n# Lisbon\n\nOld trams.\n\nA train leaves the café at night.\n",
		"memory/deploy.md":                   "# Deploy\n\nThe key for pushing is " + token + "\n",
		"memory/odd\x1b[2J.md":               "# Odd \x1b]0;x\a\n\nzebra \x1b[31m\n",
		"memory/tokyo.md":                    "# 旅\n\n" + strings.Repeat("明日は雨です。", 9) + "東京で食べる。\n",
		home.NotesDir + "/c/main/notes/n.md": "Ask about the sleeper.\n",
	})
}

func start(t *testing.T, h *home.Home, width, height int) *tuitest.Terminal {
	term := tuitest.Start(t, h, width, height)
	term.Press("/")
	term.Wait("Search documents, pages and notes")
	return term
}

func retype(term *tuitest.Terminal, query string) {
	term.Press("ctrl+u")
	term.Type(query)
}

func TestSearchesAsYouType(t *testing.T) {
	term := start(t, newHome(t), 80, 24)
	term.Type("night trai")
	term.Wait("HUMAN.md:3", "Prefers the night train", "memory/lisbon.md:8", "2 of 6 pages")
	for _, step := range [][2]string{
		{`"night train"`, "HUMAN.md:3"}, {"train tag:travel", "lisbon.md:8"}, {"sleeper", "n.md:1"},
		{"CAFE path:memory", "lisbon.md:8"}, {"東京", "京"},
	} {
		retype(term, "unicorn")
		term.Wait("Nothing found")
		retype(term, step[0])
		term.Wait(step[1], "1 of 6 pages")
	}
	term.Wait("べ") // the line is moved along to show what was found
	retype(term, "tag:tr")
	term.Wait("Type a whole tag", "tag:travel")
	retype(term, "zebra")
	term.Wait("zebra ␛[31m")
	term.Press("esc")
	term.Gone("Conversations")
}

func TestSecretsStayMasked(t *testing.T) {
	term := start(t, newHome(t), 160, 45)
	term.Type("pushing")
	term.Wait("The key for pushing is •••", "# Deploy")
	if strings.Contains(term.Screen(), token[4:12]) {
		t.Errorf("the secret shows:\n%s", term.Screen())
	}
	retype(term, token[4:12])
	term.Wait("Nothing found")
}

func TestFollowsTheDiskAndFetchesMore(t *testing.T) {
	h := newHome(t)
	term := start(t, h, 80, 24)
	term.Type("otter")
	term.Wait("Nothing found")
	for i := range 35 {
		hometest.Write(t, h, fmt.Sprintf("memory/p%02d.md", i), "An otter.\n")
	}
	term.Wait("best 30 of 41 pages")
	term.Press(slices.Repeat([]string{"down"}, 29)...)
	term.Wait("35 of 41 pages", "› p29")
}

func TestEnterShowsThePageOrTheConversationAtItsLine(t *testing.T) {
	h, filler := newHome(t), strings.Repeat("Filler.\n\n", 80)
	hometest.Write(t, h, "memory/long.md", filler+"A walrus.\n\nUnder the page's line.\n")
	pitest.Conversation(t, h.Store.Abs(".pi/sessions/a.jsonl"), "", "Hello", filler+"A walrus.\n\nUnder the reply's line.")
	term := start(t, h, 80, 24)
	term.Type("walrus")
	term.Press("enter")
	term.Wait("Under the page's line.")
	term.Press("/", "tab")
	term.Type("walrus")
	term.Press("enter")
	term.Wait("Under the reply's line.")
}

// shell stands in for the root, to see what the box asks of it.
type shell struct {
	screen.Shell
	env      *screen.Env
	box      screen.Dialog
	closed   bool
	requests []any
}

func (s *shell) Ask(d screen.Dialog) tea.Cmd { s.box = d; return nil }

func (s *shell) Show(id screen.ID, request tea.Msg) tea.Cmd {
	s.requests = append(s.requests, id, request)
	return nil
}

func newShell(h *home.Home) *shell {
	s := &shell{}
	s.env = &screen.Env{Shell: s, Home: h, Theme: theme.New(true, false)}
	s.env.Index, _ = vault.Load(h)
	return s
}

// send hands over every message before any background work ends, as fast typing does.
func (s *shell) send(msgs ...tea.Msg) {
	var cmds []tea.Cmd
	for _, msg := range msgs {
		cmd, done := s.box.Update(msg)
		cmds, s.closed = append(cmds, cmd), s.closed || done
	}
	s.run(tea.Batch(cmds...))
}

func (s *shell) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case nil:
	case tea.BatchMsg:
		for _, cmd := range msg {
			s.run(cmd)
		}
	case screen.Result:
		s.run(msg())
	default:
		s.send(msg)
	}
}

func (s *shell) view(width, height int) []string {
	lines := s.box.View(s.env.Theme, ui.Size{W: width, H: height})
	for i, line := range lines {
		lines[i] = ansi.Strip(line)
	}
	return lines
}

func (s *shell) wantClosedWith(t *testing.T, requests ...any) {
	t.Helper()
	if !s.closed || !slices.Equal(s.requests, requests) {
		t.Errorf("closed %v, having asked for %+v; want %+v", s.closed, s.requests, requests)
	}
}

func TestEnterOpensWhatWasTypedNotWhatWasShown(t *testing.T) {
	s := newShell(newHome(t))
	s.run(search.Open(s.env, "tra"))
	s.send(tea.PasteMsg{Content: "ms"}, tuitest.Key("enter"))
	s.wantClosedWith(t, screen.Memory, screen.Open{Path: "memory/lisbon.md", Line: 6})
}

func TestWaitsForTheIndex(t *testing.T) {
	s := newShell(newHome(t))
	ix := s.env.Index
	s.env.Index = nil
	s.run(search.OpenTag(s.env, "travel"))
	s.send(tuitest.Key("enter"))
	if view := strings.Join(s.view(80, 22), "\n"); s.closed || !strings.Contains(view, "Reading the pages") {
		t.Fatalf("closed %v:\n%s", s.closed, view)
	}
	s.env.Index = ix
	s.send(screen.Indexed{})
	s.wantClosedWith(t, screen.Memory, screen.Open{Path: "memory/lisbon.md", Line: 6})
}

func TestAClickOnASnippetOpensIt(t *testing.T) {
	for _, size := range []ui.Size{{W: 60, H: 22}, {W: 156, H: 43}} {
		s := newShell(newHome(t))
		s.run(search.Open(s.env, "night"))
		y := slices.IndexFunc(s.view(size.W, size.H), func(line string) bool { return strings.Contains(line, "HUMAN.md:3") })
		s.send(tea.MouseClickMsg{X: 8, Y: y + 1})
		s.wantClosedWith(t, screen.Documents, screen.Open{Path: "HUMAN.md", Line: 3})
	}
}

func TestConversationsAreOneKeyFurther(t *testing.T) {
	h := newHome(t)
	file := pitest.Conversation(t, h.Store.Abs(".pi/sessions/a.jsonl"), "",
		"Use "+strings.Repeat("this ", 12)+token+" to push", "Noted.\nThe ferry leaves at nine.")
	s := newShell(h)
	s.run(search.Open(s.env, "ferry"))
	s.send(tuitest.Key("tab"))
	view := strings.Join(s.view(156, 43), "\n")
	if !strings.Contains(view, "1 of 1 conversation") || !strings.Contains(view, "### You") || strings.Contains(view, token[:8]) {
		t.Errorf("got:\n%s", view)
	}
	s.send(tuitest.Key("enter"))
	s.wantClosedWith(t, screen.Memory, screen.OpenConversation{File: file, Find: "The ferry leaves at nine."})
}

func TestFitsAnyRoom(t *testing.T) {
	s := newShell(newHome(t))
	for _, query := range []string{"", "t", "東京", "unicorn", "tag:"} {
		s.run(search.Open(s.env, query))
		for _, width := range []int{0, 1, 5, 9, 20, 60, 108, 200} {
			for _, height := range []int{0, 1, 3, 5, 22, 60} {
				lines := s.view(width, height)
				if width >= 20 && height >= 5 && (len(lines) > height || ui.Width(lines[0]) > width) {
					t.Errorf("%q takes %d×%d of %d×%d", query, ui.Width(lines[0]), len(lines), width, height)
				}
			}
		}
	}
}

func TestTheBoxKeepsItsLastSearchUntilAnotherIsTyped(t *testing.T) {
	term := start(t, newHome(t), 80, 24)
	term.Type("night trai")
	term.Wait("2 of 6 pages")
	term.Press("down", "esc", "/")
	term.Wait("❯ night trai", "› Lisbon")
	term.Type("zebra")
	term.Wait("❯ zebra", "1 of 6 pages")
	term.Press("esc", "/", "end", "s")
	term.Wait("❯ zebras")
}
