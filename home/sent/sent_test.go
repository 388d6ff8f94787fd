package sent_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/sent"
	"clawa/memory/scan/scantest"
	"clawa/memory/store"
)

func TestWhoHasSeenAFile(t *testing.T) {
	h := hometest.New(t, hometest.Files{"HUMAN.md": "new"})
	older, current := sent.File{Path: "HUMAN.md", Version: store.VersionOf([]byte("old"))}, sent.File{Path: "HUMAN.md", Version: store.VersionOf([]byte("new"))}
	secret := scantest.Fakes(1)[0].Value
	for i, call := range []sent.Call{
		{Provider: "acme", Files: []sent.File{older, {Path: "memory/a.md"}, older}},
		{Provider: "acme", Files: []sent.File{{Path: "memory/a.md"}, older}},
		{Provider: "zenith", Files: []sent.File{current, {Path: "memory-of/b.md"}}},
	} {
		call.Time = time.Unix(int64(i+1), 0)
		if err := sent.Record(h, call, "a private message with "+secret); err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string]string{
		"HUMAN.md": "zenith HUMAN.md true 1 3-3; acme HUMAN.md false 2 1-2; ",
		"memory":   "acme memory/a.md false 2 1-2; ",
		"TOOLS.md": "",
	} {
		sightings, err := sent.Seen(h, path)
		got := ""
		for _, s := range sightings {
			got += fmt.Sprintf("%s %s %v %d %d-%d; ", s.Provider, s.Path, s.Current, s.Calls, s.First.Unix(), s.Last.Unix())
		}
		if err != nil || got != want {
			t.Errorf("%s: got %q, %v", path, got, err)
		}
	}
	if db := hometest.Read(t, h, home.StatePath); strings.Contains(db, secret) || strings.Contains(db, "private message") {
		t.Error("the record holds text")
	}
}
