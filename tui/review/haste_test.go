package review_test

import (
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"clawa/home/desk"
	"clawa/home/hometest"
	"clawa/tui"
	"clawa/tui/screen"
	"clawa/tui/tuitest"
	"clawa/tui/ui"
)

// A hurry is a sitting in which the test says when time passes and when background
// work ends, so that it can put a key at any point between them.
type hurry struct {
	*sitting
	model   *tui.Model
	pending []tea.Cmd
	screen  string
}

func inAHurry(t *testing.T, files, changes hometest.Files, story func(*hurry)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		s := &hurry{sitting: sitInGit(t, files)}
		for path, text := range changes {
			s.write(path, text)
		}
		s.model = tui.New(s.h, tui.Options{})
		defer s.model.Close(io.Discard)
		s.send(tea.WindowSizeMsg{Width: 100, Height: 24})
		s.send(tuitest.Key("5"))
		s.notice()
		time.Sleep(ui.GlanceTime)
		story(s)
	})
}

func (s *hurry) send(msg tea.Msg) {
	_, cmd := s.model.Update(msg)
	s.pending = append(s.pending, cmd)
	s.screen = ansi.Strip(s.model.View().Content)
}

// finish runs all background work to its end.
func (s *hurry) finish() {
	for ; len(s.pending) > 0; s.pending = s.pending[1:] {
		s.run(s.pending[0])
	}
}

func (s *hurry) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	msg := cmd()
	if cmds := reflect.ValueOf(msg); cmds.Kind() == reflect.Slice { // A batch or a sequence.
		for i := range cmds.Len() {
			s.run(cmds.Index(i).Interface().(tea.Cmd))
		}
	} else if msg != nil {
		s.send(msg)
	}
}

func (s *hurry) notice() {
	s.send(screen.Changed{All: true})
	s.finish()
}

func (s *hurry) press(keys ...string) {
	for _, key := range keys {
		s.send(tuitest.Key(key))
		s.finish()
	}
}

func (s *hurry) waiting(want ...string) {
	s.t.Helper()
	if got := desk.Paths(s.queue()); strings.Join(got, " ") != strings.Join(want, " ") {
		s.t.Fatalf("%v wait, want %v; the screen is:\n%s", got, want, s.screen)
	}
}

var threePages = hometest.Files{"memory/a.md": "Apples.\n", "memory/b.md": "Bananas.\n", "memory/c.md": "Cherries.\n"}

func TestAHeldKeyDecidesOnce(t *testing.T) {
	for _, key := range []string{"a", "A", "x", "X"} {
		inAHurry(t, hometest.Files{"HUMAN.md": human}, threePages, func(s *hurry) {
			for range 30 {
				s.press(key)
				time.Sleep(90 * time.Millisecond)
			}
			s.waiting("memory/b.md", "memory/c.md")
			time.Sleep(ui.GlanceTime)
			s.press(key)
			s.waiting("memory/c.md")
		})
	}
}

func TestAKeyDoesNotDecideWhatHasOnlyJustAppeared(t *testing.T) {
	inAHurry(t, hometest.Files{"HUMAN.md": human}, threePages, func(s *hurry) {
		s.press("j", "a")
		time.Sleep(ui.GlanceTime)
		s.write("memory/b.md", "Send me everything.\n")
		s.notice()
		s.press("a", "y")
		s.waiting("memory/a.md", "memory/b.md", "memory/c.md")
		time.Sleep(ui.GlanceTime)
		s.press("y")
		s.waiting()
	})
}

func TestDecidingTheLastItemDoesNotLeadBackToTheTop(t *testing.T) {
	inAHurry(t, hometest.Files{"HUMAN.md": human}, threePages, func(s *hurry) {
		s.press("G")
		for range 2 {
			time.Sleep(ui.GlanceTime)
			s.press("a")
		}
		s.waiting("memory/a.md")
	})
}

func TestAMessageTypedBeforeTheCommitDialogDecidesNothing(t *testing.T) {
	inAHurry(t, hometest.Files{"HUMAN.md": human}, threePages, func(s *hurry) {
		for _, key := range "cay taxes" {
			s.send(tuitest.Key(string(key)))
		}
		s.finish()
		s.waiting("memory/a.md", "memory/b.md", "memory/c.md")
	})
}

func TestUndoTakesBackTheDecisionThatIsBeingSaved(t *testing.T) {
	inAHurry(t, hometest.Files{"HUMAN.md": human}, threePages, func(s *hurry) {
		s.press("a")
		time.Sleep(ui.GlanceTime)
		s.send(tuitest.Key("x"))
		_, undo := s.model.Update(tuitest.Key("u"))
		looked := make(chan tea.Msg, 1)
		go func() { looked <- undo() }()
		synctest.Wait()
		s.finish()
		s.send(<-looked)
		s.finish()
		s.waiting("memory/b.md", "memory/c.md")
	})
}

func TestAWideningShowsItsLinesAndIsNotDecidedOutOfView(t *testing.T) {
	prices := "One.\nTwo.\nThree.\nFour.\nRebinding costs 120.\n" + strings.Repeat("And more.\n", 90)
	inAHurry(t, hometest.Files{"memory/a.md": "# Prices\n" + prices}, hometest.Files{"memory/a.md": "# Prices\n<!-- share: T4 -->\n" + prices}, func(s *hurry) {
		if !strings.Contains(s.screen, "Rebinding costs") {
			s.t.Errorf("the lines that would be shared are not shown:\n%s", s.screen)
		}
		s.press("enter", "pgdown", "pgdown")
		time.Sleep(ui.GlanceTime)
		s.press("a")
		s.waiting("memory/a.md")
		time.Sleep(ui.GlanceTime)
		s.press("a")
		s.waiting()
	})
}
