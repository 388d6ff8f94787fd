package room_test

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
)

type object = map[string]any

const (
	owner    = "+15550100"
	stranger = "+15550199"

	ownersRoom = "chat:direct:" + owner
	family     = "chat:group:family"  // T2
	bookClub   = "chat:group:books"   // T3
	neighbours = "chat:group:street"  // T3
	lobby      = "chat:channel:lobby" // T4
)

const trustList = `{"trust": {
  "chat:direct:+15550100": {"tier": "T1", "owner": "+15550100"},
  "chat:group:family": {"tier": "T2", "name": "PRIVATE_room_name"},
  "chat:group:books": {"tier": "T3"},
  "chat:group:street": {"tier": "T3"},
  "chat:channel:lobby": {"tier": "T4"},
}}`

// canaries finds the words that say who may hear them: PRIVATE_ ones T1 alone,
// and SHARED3_ ones T1 to T3.
func canaries(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(canary.FindAllString(text, -1))))
}

var canary = regexp.MustCompile(`(PRIVATE|SHARED[234])_[a-z_]+`)

// sharedFiles is a home that shares all that it holds.
func sharedFiles() hometest.Files {
	return hometest.Files{
		home.ConfigPath:    trustList,
		"AGENTS.md":        "## House rules\n<!-- share: T4 -->\nzebra SHARED4_rules\n",
		"CLAW.md":          "## Voice\n<!-- share: T4 -->\nzebra SHARED4_voice\n",
		"HUMAN.md":         "## Reading\n<!-- share: T3 -->\nzebra SHARED3_reading\n## Diary\n<!-- share: T2 -->\nzebra SHARED2_diary\n",
		"memory/club.md":   "---\nshare: T3\n---\n# Club\nzebra SHARED3_page, with [[ana]] and [[plans]]\n",
		"memory/mixed.md":  "## Open\n<!-- share: T3 -->\nzebra SHARED3_section\n",
		"memory/family.md": "---\nshare: T2\n---\nzebra SHARED2_page\n",
	}
}

// lived is the same home with a different canary in every private place.
func lived() hometest.Files {
	files := sharedFiles()
	for file, name := range map[string]string{"AGENTS.md": "agents", "CLAW.md": "claw", "HUMAN.md": "human", "memory/mixed.md": "mixed"} {
		files[file] = "# PRIVATE_title_" + name + "\nzebra PRIVATE_above_" + name + " #hidden\n" + files[file] +
			"### Inner\n<!-- share: T1 -->\nzebra PRIVATE_inside_" + name + "\n## PRIVATE_heading_" + name + "\nzebra PRIVATE_below_" + name + " [[club]]\n"
	}
	maps.Copy(files, hometest.Files{
		home.CrewPath:                          `{"bootstrapped": true, "clawas": {"humanName": "PRIVATE_name", "workers": []}}`,
		"CLAWAS.md":                            "zebra PRIVATE_clawas\n",
		"CURIOUS.md":                           "zebra PRIVATE_curious\n",
		"TOOLS.md":                             "zebra PRIVATE_tools\n",
		"memory/index.md":                      "zebra PRIVATE_index [[club]]\n",
		"memory/AGENTS.md":                     "zebra PRIVATE_nested\n",
		"memory/plans.md":                      "---\ntitle: PRIVATE_title\ntags: [hidden]\n---\nzebra PRIVATE_page [[club]]\n",
		"memory/PRIVATE_file_name.md":          "zebra\n",
		"memory/PRIVATE_folder/page.md":        "zebra\n",
		"memory/private/ana.md":                "---\nshare: T4\n---\nzebra PRIVATE_linked_memory [[club]]\n",
		".pi/context/notes/c1/main/notes/a.md": "zebra PRIVATE_note\n",
		".pi/SYSTEM.md":                        "PRIVATE_home_system\n",
		".pi/APPEND_SYSTEM.md":                 "PRIVATE_home_append\n",
		".pi/skills/own/SKILL.md":              skill("own", "PRIVATE_home_skill"),
		".pi/prompts/own.md":                   "PRIVATE_home_template\n",
		"pulses/daily/PULSE.md":                "---\nschedule: daily 09:00\n---\nzebra PRIVATE_pulse\n",
	})
	return files
}

func skill(name, text string) string {
	return "---\nname: " + name + "\ndescription: " + text + "\n---\n" + text + "\n"
}

// A house is a home behind the door, with the real Pi and this checkout's clawa.
type house struct {
	testing.TB
	*pitest.Pi
	home *home.Home
}

func newHouse(t testing.TB, files hometest.Files) *house {
	return &house{t, pitest.New(t), hometest.Reviewed(t, files)}
}

type outcome struct {
	code           int
	stdout, stderr string
}

func (h *house) command(stdin string, args ...string) *exec.Cmd {
	cmd := exec.Command(h.Clawa, args...)
	cmd.Dir, cmd.Env, cmd.Stdin = h.home.Root, h.Env, strings.NewReader(stdin)
	return cmd
}

func (h *house) run(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	cmd := h.command(stdin, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		h.Error(err)
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// ask has a turn that must succeed. It returns the reply, and the text of every
// request that the turn made.
func (h *house) ask(key, sender, message string) (reply, sent string) {
	h.Helper()
	before := len(h.Requests())
	got := h.run(message, "ask", "--room", key, "--sender", sender)
	if got.code != 0 {
		h.Fatalf("ask in %s: %+v", key, got)
	}
	return got.stdout, h.sentSince(before)
}

func (h *house) sentSince(n int) (text string) {
	for _, request := range h.Requests()[n:] {
		text += request.Text()
	}
	return text
}

// refused has a turn that must exit 3 for a reason, without any request.
func (h *house) refused(key, sender, message, reason string) {
	h.Helper()
	before := len(h.Requests())
	got := h.run(message, "ask", "--room", key, "--sender", sender)
	if got.code != 3 || got.stdout != "" || !strings.Contains(got.stderr, reason) || len(h.Requests()) > before {
		h.Errorf("%s from %s: %+v after %d requests, want a refusal for %q", key, sender, got, len(h.Requests())-before, reason)
	}
}

// parrot makes the model repeat every canary that it is sent.
func (h *house) parrot() {
	h.Respond(func(r pitest.Request) pitest.Reply {
		return pitest.Reply{Text: "I know " + strings.Join(canaries(r.Text()), " ")}
	})
}

func write(t testing.TB, name, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o700)); err != nil {
		t.Fatal(err)
	}
	return name
}

func holds(t testing.TB, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			t.Errorf("%q is missing from:\n%.3000s", piece, text)
		}
	}
}

func lacks(t testing.TB, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if at := strings.Index(text, piece); at >= 0 {
			t.Errorf("%q is in: …%.400s", piece, text[max(0, at-200):])
		}
	}
}
