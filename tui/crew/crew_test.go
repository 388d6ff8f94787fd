package crew_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"clawa/home"
	"clawa/home/discord"
	"clawa/home/discord/discordtest"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/serve"
	"clawa/memory/scan/scantest"
	"clawa/tui/tuitest"
)

const (
	briefPath = "pulses/brief/PULSE.md"
	brief     = "---\ntitle: Morning brief\nschedule: daily 9:00\n---\nSum up.\n"
)

func open(t testing.TB, files hometest.Files) (*home.Home, *tuitest.Terminal) {
	t.Helper()
	h := hometest.Reviewed(t, files)
	term := tuitest.Start(t, h, 100, 34)
	term.Press("7")
	term.Wait("The main Clawa")
	return h, term
}

func answer(term *tuitest.Terminal, step, text string) {
	term.Wait(step)
	term.Type(text)
	term.Press("enter")
}

func wantFile(t *testing.T, h *home.Home, path, piece string) {
	t.Helper()
	if got := hometest.Read(t, h, path); !strings.Contains(got, piece) {
		t.Errorf("%s lacks %q:\n%s", path, piece, got)
	}
}

func TestASpecialistIsCreatedAndSwitchedTo(t *testing.T) {
	h, term := open(t, hometest.Files{"HUMAN.md": "Likes trains.\n"})
	term.Press("n", "s")
	answer(term, "1 of 2", "Scout")
	answer(term, "2 of 2", "Finds sources")
	term.Wait("Specialist, in clawas/scout/", "Finds sources")
	wantFile(t, h, "CLAWAS.md", "**Scout** (`scout`): Finds sources")
	wantFile(t, h, "clawas/scout/HUMAN.md", "Likes trains.")

	term.Press("a")
	term.Wait("The screens now show Scout")
	term.Press("n", "s")
	answer(term, "1 of 2", "scout")
	term.Wait("already in the crew")
}

func TestAPulseIsCreatedSwitchedOffAndDeleted(t *testing.T) {
	h, term := open(t, nil)
	const path = "pulses/morning-brief/PULSE.md"
	term.Press("n", "p")
	answer(term, "1 of 3", "Morning brief")
	answer(term, "2 of 3", "every 6")
	answer(term, "cannot read the schedule", "h")
	answer(term, "3 of 3", "Sum up")
	term.Wait("every 6h", "if you start serve", "Text shared with T2", "The coming week", "4 runs")
	term.Press("space")
	term.Wait("Turned off Morning brief")
	term.Gone("The coming week")
	wantFile(t, h, path, "enabled: false")

	term.Press("d")
	term.Wait("Delete Morning brief?")
	term.Press("y")
	term.Wait("None yet")
	if _, err := os.Stat(h.Store.Abs(path)); err == nil {
		t.Error("the pulse is still there")
	}
}

func TestAChangedPulseIsHeldVisibly(t *testing.T) {
	h, term := open(t, hometest.Files{briefPath: brief})
	term.Press("down")
	hometest.Write(t, h, briefPath, strings.Replace(brief, "schedule", "tools: bash\nschedule", 1))
	term.Wait("! held", "Permissions it asks for", "bash means full access")
	term.Press("x")
	term.Wait("is held until you accept it")
	hometest.AcceptAll(t, h)
	term.Gone("! held")
	term.Wait("The coming week")
}

func TestAPulsesCallIsPreviewed(t *testing.T) {
	_, term := open(t, hometest.Files{briefPath: brief})
	term.Press("down", "p")
	term.Wait("pulse:main:brief", "T2", "In this call")
	term.Press("esc")
	term.Wait("Always on")
}

func TestAPulseIsRunAndStopped(t *testing.T) {
	p := pitest.Use(t)
	p.Script(pitest.Reply{Text: "All quiet."}, pitest.Reply{Hang: true})
	_, term := open(t, hometest.Files{briefPath: brief})
	term.Press("down", "x")
	term.Wait("Last result", "All quiet.", "Ran Morning brief")
	term.Press("x")
	term.Wait("x stops it")
	term.Press("x")
	term.Wait("Why it failed", "stopped before it finished")
}

func TestDiscordIsSetUpWithoutShowingTheToken(t *testing.T) {
	server := discordtest.New(t)
	_, pinned, _ := strings.Cut(server.Env(), "\n")
	h, term := open(t, hometest.Files{discord.EnvPath: pinned})
	term.Press("G")
	term.Wait("Discord is not set up")
	term.Press("D")
	term.Wait("Message Content Intent")
	term.Paste(server.Token())
	term.Gone("Paste the bot's token")
	typed := term.Screen()
	term.Press("enter")
	term.Wait("2 of 2")
	term.Press("a")
	term.Wait("Every message in an admitted room", "○ Start clawa serve")
	if info, err := os.Stat(h.Store.Abs(discord.EnvPath)); err != nil || info.Mode() != 0o600 {
		t.Errorf("bot.env: %v, %v", info, err)
	}

	ctx, stop := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	defer serving.Wait()
	defer stop()
	serving.Go(func() {
		if err := serve.Run(ctx, h, slog.New(slog.DiscardHandler)); err != nil {
			t.Error(err)
		}
	})
	term.Wait("✓ connected", "✓ running", "moss")
	if strings.Contains(typed+term.Screen(), server.Token()) {
		t.Error("the token was shown")
	}
	stop()
	term.Wait("stopped", "offline")
}

func TestEveryRowIsSafeAtAnySize(t *testing.T) {
	fake := scantest.Fakes(1)[0]
	secret := fake.Text
	_, term := open(t, hometest.Files{
		"CLAW.md": "# Moss\n" + secret + "\n", briefPath: brief + secret + "\n",
		"pulses/odd/PULSE.md": "---\ntitle: Odd \x1b[2J\nschedule: " + secret + "\n---\n",
	})
	for _, shown := range []string{"# Moss", "Sum up.", "cannot read the schedule", "clawa serve", "not set up"} {
		term.Wait(shown)
		if len(scantest.Shown([]scantest.Fake{fake}, term.Screen())) > 0 {
			t.Errorf("a secret is shown:\n%s", term.Screen())
		}
		for _, size := range [][2]int{{1, 1}, {12, 4}, {60, 12}} {
			term.Resize(size[0], size[1])
			term.Press("tab", "tab")
		}
		term.Resize(100, 34)
		term.Press("down")
	}
}

func BenchmarkKeysAmongAHundredPulses(b *testing.B) {
	files := hometest.Files{}
	for i := range 100 {
		files[fmt.Sprintf("pulses/p%d/PULSE.md", i)] = strings.Replace(brief, "daily 9:00", "every 30m", 1)
	}
	_, term := open(b, files)
	term.Frames()
	for b.Loop() {
		term.Press("down", "down", "up", "up")
	}
	frames := slices.Sorted(slices.Values(term.Frames()))
	b.ReportMetric(frames[len(frames)*95/100].Seconds()*1000, "p95-ms")
}
