package serve_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/discord"
	"clawa/home/discord/discordtest"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/serve"
)

// A house is a home served by this checkout's clawa, with the real Pi and a fake Discord.
type house struct {
	*testing.T
	pi      *pitest.Pi
	discord *discordtest.Server
	home    *home.Home
	logFile string
	serve   *exec.Cmd
}

func newHouse(t *testing.T, files hometest.Files) *house {
	h := &house{T: t, pi: pitest.New(t), discord: discordtest.New(t), logFile: filepath.Join(t.TempDir(), "log")}
	files[discord.EnvPath] = h.discord.Env() + "CHANNEL_POLICY=all\n"
	h.home = hometest.Reviewed(t, files)
	t.Cleanup(func() {
		if h.serve != nil {
			h.stop()
		}
		if t.Failed() {
			t.Log(h.log())
		}
	})
	return h
}

func (h *house) command(args ...string) *exec.Cmd {
	cmd := exec.Command(h.pi.Clawa, args...)
	cmd.Dir, cmd.Env = h.home.Root, h.pi.Env
	return cmd
}

// run returns all that a command prints, which must exit with code.
func (h *house) run(code int, args ...string) string {
	h.Helper()
	cmd := h.command(args...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		h.Fatalf("clawa %q: %v\n%s", args, err, out)
	}
	return string(out)
}

// start returns once the bot has caught up.
func (h *house) start() {
	h.Helper()
	log, err := os.OpenFile(h.logFile, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		h.Fatal(err)
	}
	defer log.Close()
	h.serve = h.command("serve", "--json")
	h.serve.Stderr = log
	if err := h.serve.Start(); err != nil {
		h.Fatal(err)
	}
	h.waitStatus("connected", func(s serve.Status) bool { return s.PID == h.serve.Process.Pid && s.Discord == discord.Connected })
}

func (h *house) stop() {
	h.Helper()
	if err := h.signal(syscall.SIGTERM); err != nil {
		h.Errorf("serve did not stop cleanly: %v", err)
	}
}

func (h *house) signal(signal os.Signal) error {
	cmd := h.serve
	h.serve = nil
	if err := cmd.Process.Signal(signal); err != nil {
		return err
	}
	return cmd.Wait()
}

func (h *house) log() string {
	data, _ := os.ReadFile(h.logFile) // there is none before the first start
	return string(data)
}

func (h *house) until(what string, done func() bool) {
	h.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			h.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (h *house) waitStatus(what string, done func(serve.Status) bool) {
	h.Helper()
	h.until(what, func() bool { return done(serve.ReadStatus(h.home)) })
}

func (h *house) waitLog(text string) {
	h.Helper()
	h.until(text, func() bool { return strings.Contains(h.log(), text) })
}

// posted waits for n posts in a channel, and returns all of them, one to a line.
func (h *house) posted(channel string, n int) string {
	h.Helper()
	var texts []string
	for _, m := range h.discord.WaitPosts(channel, n) {
		texts = append(texts, m.Text)
	}
	return strings.Join(texts, "\n")
}

// sent is the text of every request that holds mark.
func (h *house) sent(mark string) (text string) {
	for _, request := range h.pi.Requests() {
		if strings.Contains(request.Text(), mark) {
			text += request.Text()
		}
	}
	return text
}

func (h *house) holds(text string, pieces ...string) {
	h.Helper()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			h.Errorf("%q is missing from:\n%.2000s", piece, text)
		}
	}
}

func (h *house) lacks(text string, pieces ...string) {
	h.Helper()
	for _, piece := range pieces {
		if at := strings.Index(text, piece); at >= 0 {
			h.Errorf("%q is in: …%.400s", piece, text[max(0, at-200):])
		}
	}
}

var (
	handles  = regexp.MustCompile(`handle\\?":\\?"(m\d+)`)
	canaries = regexp.MustCompile(`(PRIVATE|SHARED)_[a-z]+`)
)

// handle returns that of the newest Discord message in a request.
func handle(r pitest.Request) string {
	all := handles.FindAllStringSubmatch(r.Text(), -1)
	return all[len(all)-1][1]
}

func pulseFile(settings, task string) string {
	return "---\ntitle: T\n" + settings + "\n---\n" + task + "\n"
}
