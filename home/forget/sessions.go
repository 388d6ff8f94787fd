package forget

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"clawa/home/pi"
	"clawa/home/room"
	"clawa/home/room/roomlog"
	"clawa/memory/store"
)

// searchSessions looks in these conversations, and in those of every Clawa wherever
// Pi keeps them. Only the rooms' are ours to rewrite: Pi may be writing to any other.
func (p *Plan) searchSessions(files []string) {
	for _, c := range p.h.Crew {
		sessions, err := pi.List(p.h.Store.Abs(c.Dir))
		if err != nil {
			p.unsearched(InSession, c.Dir, err)
		}
		for _, s := range sessions {
			files = append(files, s.Path)
		}
	}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		c := Copy{Kind: InSession, Path: file, Note: "a conversation"}
		if rel, inside := p.h.Store.Rel(file); inside {
			c.Path = rel
		}
		holds, err := p.inSession(file)
		if !holds {
			if !errors.Is(err, io.EOF) && !errors.Is(err, os.ErrNotExist) {
				p.unsearched(InSession, c.Path, err)
			}
			continue
		}
		if past, ours := roomlog.Of(p.h, file); ours && p.canRedact(file) {
			c.Note = "a conversation in " + p.phrase.scrub(past.Key) + ", which will end"
			p.rooms = append(p.rooms, past)
		} else {
			c.How = "delete the file while no Pi has it open; until then, continuing or remembering it sends the text again"
		}
		p.add(c)
	}
}

func (p *Plan) inSession(file string) (bool, error) {
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return false, errors.Join(err, io.EOF)
	}
	f, err := os.Open(file)
	if err != nil {
		return false, err
	}
	defer f.Close()
	for entries := bufio.NewReader(f); ; {
		entry, err := entries.ReadString('\n')
		if holds := p.phrase.in(entry); holds || err != nil {
			return holds, err
		}
	}
}

func (p *Plan) canRedact(file string) bool {
	data, err := store.ReadFile(file)
	return err == nil && !p.phrase.in(p.redact(string(data)))
}

// jsonString matches a string, and the colon that makes it a key.
var jsonString = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\\n]|\\.)*":?`) })

// redact scrubs the values in a session, but not those that hold it together.
func (p *Plan) redact(session string) string {
	structure := []string{`"type":`, `"role":`, `"id":`, `"parentId":`, `"timestamp":`}
	var out strings.Builder
	for entry := range strings.Lines(session) {
		if key := ""; p.phrase.in(entry) {
			entry = jsonString().ReplaceAllStringFunc(entry, func(quoted string) string {
				var value string
				if strings.HasSuffix(quoted, ":") {
					key = quoted
				} else if !slices.Contains(structure, key) && json.Unmarshal([]byte(quoted), &value) == nil && p.phrase.in(value) {
					scrubbed, _ := json.Marshal(p.phrase.scrub(value)) // A string always can be.
					return string(scrubbed)
				}
				return quoted
			})
		}
		out.WriteString(entry)
	}
	return out.String()
}

func (p *Plan) redactRooms(ctx context.Context) error {
	for _, past := range p.rooms {
		if err := room.Redact(ctx, p.h, past, p.redact); err != nil {
			return err
		}
	}
	return nil
}
