package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/memory/git/gittest"
	"clawa/memory/scan/scantest"
)

// planted is a home in git with every kind of secret in every kind of file.
type planted struct {
	*testing.T
	*pitest.Pi
	home  *home.Home
	fakes []scantest.Fake
}

func plant(t *testing.T) *planted {
	p := &planted{T: t, Pi: pitest.New(t), fakes: scantest.Fakes(7)}
	p.home = hometest.New(t, hometest.Files{"CLAW.md": "# Moss\n", "TOOLS.md": "# Tools\n", "memory/index.md": "[[keys]]\n"})
	gittest.Init(t, p.home.Root)
	gittest.CommitAll(t, p.home.Root)
	p.clawa("trust set chat:group:1 T3")
	page := scantest.Page(p.fakes)
	for _, file := range []string{
		"TOOLS.md", "AGENTS.md", ".pi/APPEND_SYSTEM.md", "memory/AGENTS.md", "memory/keys.md", "memory/private/keys.md",
		home.NotesDir + "/c/main/notes/keys.md",
	} {
		hometest.Write(t, p.home, file, page)
	}
	hometest.Write(t, p.home, "memory/shared.md", strings.Replace(page, "---\n", "---\nshare: T3\n", 1))
	hometest.Write(t, p.home, "pulses/news/PULSE.md", strings.Replace(page, "---\n", "---\nschedule: manual\n", 1))
	return p
}

// clawa runs a command, which may fail, and checks that it prints no secret.
func (p *planted) clawa(line string) string {
	p.Helper()
	cmd := exec.CommandContext(p.Context(), p.Clawa, strings.Fields(line)...)
	cmd.Dir, cmd.Env, cmd.Stdin = p.home.Root, p.Env, strings.NewReader("Hello.")
	out, _ := cmd.CombinedOutput()
	p.keeps("clawa "+line, string(out))
	return string(out)
}

func (p *planted) keeps(where, text string) {
	p.Helper()
	if shown := scantest.Shown(p.fakes, text); len(shown) > 0 {
		p.Errorf("%s shows %v", where, shown)
	}
}

func (p *planted) says(line string, texts ...string) {
	p.Helper()
	out := p.clawa(line)
	if slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(out, text) }) {
		p.Errorf("clawa %s: want %q in\n%s", line, texts, out)
	}
}

func TestPlantedSecretsReachNoRequest(t *testing.T) {
	p := plant(t)
	type object = map[string]any
	reads := pitest.Reply{Calls: []pitest.Call{
		{Name: "clawa_memory", Arguments: object{"action": "read_file", "path": "memory/shared.md"}},
		{Name: "clawa_memory", Arguments: object{"action": "read_file", "path": "memory/keys.md"}},
		{Name: "clawa_memory", Arguments: object{"action": "read_file", "scope": "notes", "chat_id": "c", "path": "keys.md"}},
		{Name: "clawa_memory", Arguments: object{"action": "list_files_by_prefix"}},
		{Name: "clawa_memory", Arguments: object{"action": "search_contents", "query": "keys", "max_matches_per_file": 50}},
		{Name: "clawa_memory", Arguments: object{"action": "search_contents", "query": "ghp"}},
		{Name: "clawa_memory", Arguments: object{"action": "search_contents", "query": "password"}},
		{Name: "clawa_recall", Arguments: object{"query": "zebra"}},
		{Name: "clawa_recall", Arguments: object{"query": "zebra", "max_chars": 700}},
		{Name: "clawa_history", Arguments: object{"action": "search", "scope": "memory", "query": "keys"}},
		{Name: "clawa_history", Arguments: object{"action": "list_revisions", "path": "memory/keys.md"}},
	}}
	// One line alone has lost the label that marks its secret.
	for line := range strings.Count(scantest.Page(p.fakes), "\n") {
		reads.Calls = append(reads.Calls, pitest.Call{
			Name: "clawa_memory", Arguments: object{"action": "read_file", "path": "memory/shared.md", "start_line": line + 1, "stop_line": line + 1},
		})
	}
	p.clawa("review accept memory/shared.md")
	for _, turn := range []string{"chat -- -p Hello", "ask --room chat:group:1 --sender 2"} {
		p.Script(reads)
		p.says(turn, "ok")
		for _, f := range p.fakes {
			if !strings.Contains(p.Last().Text(), "[secret:"+f.Rule+":") {
				t.Errorf("clawa %s: the request has no mask for %s", turn, f.Rule)
			}
		}
	}
	p.Script(pitest.Reply{Calls: []pitest.Call{
		{Name: "memory_file", Arguments: object{"action": "read", "path": "TOOLS.md"}},
		{Name: "memory_file", Arguments: object{"action": "search", "query": "keys"}},
	}})
	p.clawa("remember")
	if !slices.Contains(p.Last().Tools(), "memory_file") || !strings.Contains(p.Last().Text(), "[secret:password:") {
		t.Error("the consolidator did not read the document")
	}
	p.clawa("review accept pulses/news/PULSE.md")
	if p.clawa("pulse run news"); !strings.Contains(p.Last().Latest(), "Zebra note") {
		t.Error("the pulse did not run")
	}
	for _, request := range p.Requests() {
		p.keeps("a request", request.Body+request.Text())
	}
	p.says("preview --wire --message Hello", "[secret:")
	p.says("sent", "TOOLS.md", "memory/keys.md", "memory/private/keys.md", "chat:group:1")
	p.says("sent memory/shared.md", "current", "terminal", "chat:group:1")
	p.says("check TOOLS.md", "no recorded request held it")

	// Pi's own tools are not ours to mask, so the finding says what became of the secret.
	p.Script(pitest.Calling("read", object{"path": "memory/keys.md"}))
	p.clawa("chat -- -p Read")
	p.says("check TOOLS.md", "was already sent to "+string(pitest.Completions), "rotate it")
	p.says("preview", "of the conversation")
	p.clawa("preview --json")
	p.clawa("preview --wire --message Hello")
}

func TestPlantedSecretsReachNoCommitOrReport(t *testing.T) {
	p := plant(t)
	for _, line := range []string{
		"check --all", "preview", "preview --room chat:group:1 --sender 2", "review", "search zebra", "search keys", "search ghp",
		"search password", "report", "sent", "forget zebra", "pulse list", "crew list", "trust list",
	} {
		p.clawa(line)
		p.says(line+" --json", "{")
	}
	for _, f := range p.fakes {
		p.says("check memory/keys.md", "("+f.Rule+")")
	}

	p.says("review accept --all", "adds a secret")
	p.says("review", "TOOLS.md", "memory/keys.md")
	hometest.Write(t, p.home, "CLAW.md", "# Moss\nKind.\n")
	p.clawa("review accept CLAW.md TOOLS.md AGENTS.md memory/keys.md memory/private/keys.md")
	p.says("review commit", "secret")
	p.keeps("git", gittest.Run(t, p.home.Root, "cat-file", "--batch-all-objects", "--batch"))
}
