package bridge_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/pi"
	"clawa/home/pi/pitest"
)

type object = map[string]any

// A house is a home with the real Pi and this checkout's clawa.
type house struct {
	testing.TB
	*pitest.Pi
	home *home.Home
}

func newHouse(t testing.TB, files hometest.Files) *house {
	return &house{t, pitest.Use(t), hometest.New(t, files)}
}

func (h *house) command(args ...string) *exec.Cmd {
	cmd := exec.Command(h.Clawa, args...)
	cmd.Dir = h.home.Root
	return cmd
}

// clawa runs a command that must succeed, and returns its two streams.
func (h *house) clawa(args ...string) (stdout, stderr string) {
	h.Helper()
	var out, complaints strings.Builder
	cmd := h.command(args...)
	cmd.Stdout, cmd.Stderr = &out, &complaints
	if err := cmd.Run(); err != nil {
		h.Fatalf("clawa %s: %v\n%s%s", args, err, &out, &complaints)
	}
	return out.String(), complaints.String()
}

// say has one turn, and returns its last request.
func (h *house) say(message string, piArgs ...string) pitest.Request {
	h.Helper()
	h.clawa(append([]string{"chat", "--", "-p", message}, piArgs...)...)
	return h.Last()
}

func (h *house) latest() string {
	h.Helper()
	session, err := pi.Latest(h.home.Dir())
	if err != nil {
		h.Fatal(err)
	}
	return session
}

func write(t testing.TB, name, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
	return name
}

func portrait(t testing.TB, side int) string {
	picture := image.NewGray(image.Rect(0, 0, side, side))
	for i := range picture.Pix {
		picture.Pix[i] = byte(i%side/7 + i/side/5)
	}
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func wantText(t testing.TB, text string, present bool, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if strings.Contains(text, piece) != present {
			t.Errorf("%.200q: present is %v, want %v, in:\n%.3000s", piece, !present, present, text)
		}
	}
}

// A chat is one Pi that stays open, driven as a client would.
type chat struct {
	*house
	in     io.WriteCloser
	events chan gjson.Result
	seen   strings.Builder // every notice so far
	quit   func()
}

func (h *house) open(piArgs ...string) *chat {
	h.Helper()
	cmd := h.command(append([]string{"chat", "--", "--mode", "rpc"}, piArgs...)...)
	cmd.Stderr = os.Stderr
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		h.Fatal(err)
	}
	c := &chat{house: h, in: in, events: make(chan gjson.Result)}
	go func() {
		defer close(c.events)
		for lines := bufio.NewReader(out); ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				return
			}
			c.events <- gjson.Parse(line)
		}
	}()
	c.quit = sync.OnceFunc(func() {
		in.Close()
		stuck := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
		for range c.events {
		}
		if err := cmd.Wait(); !stuck.Stop() || err != nil {
			h.Errorf("Pi did not exit by itself: %v", err)
		}
	})
	h.Cleanup(c.quit)
	c.do(object{"type": "get_state"})
	return c
}

func (c *chat) send(message object) {
	if err := json.NewEncoder(c.in).Encode(message); err != nil {
		c.Fatal(err)
	}
}

// until reads events up to one whose field has a value.
func (c *chat) until(field, value string) gjson.Result {
	c.Helper()
	for {
		select {
		case event, open := <-c.events:
			if !open {
				c.Fatalf("Pi exited before %s %s", field, value)
			}
			if event.Get("method").Str == "notify" {
				c.seen.WriteString(event.Get("message").Str + "\n")
			}
			if event.Get(field).Str == value {
				return event
			}
		case <-time.After(time.Minute):
			c.Fatalf("no %s %s came; notices: %s", field, value, &c.seen)
		}
	}
}

func (c *chat) do(command object) gjson.Result {
	c.Helper()
	c.send(command)
	return c.until("command", command["type"].(string))
}

func (c *chat) prompt(message string) {
	c.Helper()
	c.send(object{"type": "prompt", "message": message})
	c.until("type", "agent_settled")
}

// watchChild makes the bridge's child note its process id. The result sends
// that child a signal.
func (h *house) watchChild() func(os.Signal) {
	dir := h.TempDir()
	h.Setenv("CLAWA_BIN", write(h, dir+"/clawa", "#!/bin/sh\necho $$ >'"+dir+"/pid'\nexec '"+h.Clawa+"' \"$@\"\n"))
	return func(signal os.Signal) {
		data, _ := os.ReadFile(dir + "/pid")
		pid, err := strconv.Atoi(strings.TrimSpace(string(data)))
		if err == nil {
			child, _ := os.FindProcess(pid)
			err = child.Signal(signal)
		}
		if err != nil {
			h.Errorf("cannot signal the child: %v", err)
		}
	}
}
