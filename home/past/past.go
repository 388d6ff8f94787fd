// Package past searches what was said in a home's conversations, for its owner:
// those of every Clawa and every room, without tool traffic or thinking.
package past

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/room/roomlog"
	"clawa/memory"
)

// Archive is the conversations as they were when it was loaded. It is safe for concurrent use.
type Archive struct {
	Unread int // how many sessions, or folders of them, could not be read

	index *memory.Index
	talks map[string]*talk
}

// talk is one conversation. It is indexed as a page with an empty line for each
// speaker's name, which a query would otherwise find everywhere.
type talk struct {
	pi.Info
	clawa, room string
	messages    []message
}

type message struct {
	line    int
	speaker string
	time    time.Time
}

// Hit is a conversation that was found. Its Path means nothing.
type Hit struct {
	memory.Hit
	File  string    // the session
	Clawa string    // by name
	Room  string    // blank for the terminal
	Time  time.Time // of the message that holds the snippet
	Said  string    // the snippet's whole line, not masked

	messages []message
}

// Transcript is Source with a heading for each speaker. Every line keeps its number.
func (h Hit) Transcript() string {
	lines := strings.Split(h.Source, "\n")
	for _, m := range h.messages {
		lines[m.line-1] = "### " + strings.ReplaceAll(m.speaker, "\n", " ")
	}
	return strings.Join(lines, "\n")
}

// Load reads every conversation. The only error is ctx's.
func Load(ctx context.Context, h *home.Home) (*Archive, error) {
	a := &Archive{index: memory.NewIndex("", nil), talks: map[string]*talk{}}
	add := func(clawa, room string, infos []pi.Info, err error) {
		if err != nil {
			a.Unread++
		}
		for _, info := range infos {
			if ctx.Err() == nil && a.add(&talk{Info: info, clawa: clawa, room: room}) != nil {
				a.Unread++
			}
		}
	}
	names := map[string]string{}
	for _, clawa := range h.Crew {
		names[clawa.ID] = clawa.Name
		infos, err := pi.List(h.Store.Abs(clawa.Dir))
		add(clawa.Name, "", infos, err)
	}
	for _, session := range roomlog.All(h) {
		infos, err := pi.ListIn(filepath.Dir(session.File))
		add(names[session.Clawa], session.Key, infos, err)
	}
	a.index.Prepare()
	return a, ctx.Err()
}

func (a *Archive) add(t *talk) error {
	session, err := pi.Open(t.Path)
	if err != nil {
		return err
	}
	history, err := session.History("")
	if err != nil {
		return err
	}
	var text strings.Builder
	line := 1
	for _, m := range pi.Visible(history) {
		speaker := t.clawa
		if m.Role == pi.User && t.room == "" {
			speaker = "You"
		} else if m.Role == pi.User {
			speaker = "Room"
		}
		said := "\n" + strings.TrimSpace(m.Text) + "\n\n"
		t.messages = append(t.messages, message{line, speaker, m.Time})
		text.WriteString(said)
		line += strings.Count(said, "\n")
	}
	if len(t.messages) > 0 {
		// A folder has no name for a query to match.
		path := strconv.Itoa(len(a.talks)) + "/"
		a.talks[path] = t
		a.index.Put(path, text.String())
	}
	return nil
}

// Len is how many conversations there are.
func (a *Archive) Len() int { return len(a.talks) }

// Search is memory.Index.Search over the conversations, whose titles pass through opts.Mask too.
func (a *Archive) Search(ctx context.Context, query string, opts memory.SearchOptions) ([]Hit, error) {
	found, err := a.index.Search(ctx, query, opts)
	hits := make([]Hit, len(found))
	for i, hit := range found {
		t := a.talks[hit.Path]
		if hit.Title = t.Title; opts.Mask != nil {
			hit.Title = t.MaskedTitle(func(title string) string { return opts.Mask(memory.Parse("", title)) })
		}
		after, _ := slices.BinarySearchFunc(t.messages, hit.Line+1, func(m message, line int) int { return m.line - line })
		said := strings.TrimSpace(a.index.Page(hit.Path).Line(hit.Line))
		hits[i] = Hit{hit, t.Path, t.clawa, t.room, t.messages[after-1].time, said, t.messages}
	}
	return hits, err
}
