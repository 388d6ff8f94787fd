package past

import (
	"strings"
	"testing"

	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
	"clawa/memory"
)

func TestSearchesWhatWasSaidInTheHomeAndItsRooms(t *testing.T) {
	t.Setenv("PI_CODING_AGENT_DIR", t.TempDir())
	h := hometest.New(t, nil)
	own := pitest.Conversation(t, h.Store.Abs(".pi/sessions/a.jsonl"), "", "Is hunter2 safe?", "No.\n  The ferry code is hunter2.")
	pitest.Conversation(t, h.Store.Abs(".pi/sessions/empty.jsonl"), "")
	room := roomlog.Next(h, trust.Room{Key: "x:group:a", Tier: trust.T3})
	if err := room.Begin(); err != nil {
		t.Fatal(err)
	}
	pitest.Conversation(t, room.File, "", "A walrus!")

	archive, err := Load(t.Context(), h)
	if err != nil || archive.Len() != 2 || archive.Unread != 0 {
		t.Fatalf("%d conversations, %d unread, %v", archive.Len(), archive.Unread, err)
	}
	find := func(query string) []Hit {
		hits, err := archive.Search(t.Context(), query, memory.SearchOptions{
			Mask: func(page *memory.Page) string { return strings.ReplaceAll(page.Text, "hunter2", "•••") },
		})
		if err != nil {
			t.Fatal(err)
		}
		return hits
	}
	hit := find("ferry")[0]
	if hit.File != own || hit.Title != "Is ••• safe?" || hit.Text != "The ferry code is •••." || hit.Said != "The ferry code is hunter2." || hit.Time.IsZero() {
		t.Errorf("got %+v", hit)
	}
	if want := "### You\nIs ••• safe?\n\n### " + h.Clawa.Name + "\nNo.\n  The ferry code is •••.\n\n"; hit.Transcript() != want {
		t.Errorf("the transcript is %q", hit.Transcript())
	}
	if hit := find("walrus")[0]; hit.Room != "x:group:a" || hit.File != room.File {
		t.Errorf("got %+v", hit)
	}
	for _, query := range []string{"you", "0", "hunter"} {
		if hits := find(query); len(hits) > 0 {
			t.Errorf("%s, which nobody was seen to say, found %+v", query, hits)
		}
	}
}
