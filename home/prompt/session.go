package prompt

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"clawa/home"
	"clawa/home/budget"
	"clawa/home/pi"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/memory/store"
)

// compactionReserve is how many tokens Pi keeps free by default.
const compactionReserve = 16384

// openSession loads the conversation that a preview continues.
func (a *assembly) openSession() error {
	file, err := a.sessionFile()
	if err == nil && file != "" {
		err = a.loadBranch(file)
	}
	if err != nil && a.Session == "" {
		a.warn("session-invalid", a.relative(file), 0, "cannot be read, so the conversation is left out: "+strings.TrimPrefix(err.Error(), file+": "), "start a new conversation")
		return nil
	}
	return err
}

func (a *assembly) sessionFile() (string, error) {
	if a.Session != "" {
		return filepath.Abs(a.Session)
	}
	return roomlog.Continued(a.home, a.Room)
}

func (a *assembly) loadBranch(file string) error {
	session, err := pi.Open(file)
	if err != nil {
		return err
	}
	limit := maxRead
	if a.Thorough {
		limit = math.MaxInt
	}
	branch, omitted, err := session.Recent(limit)
	if err != nil {
		return err
	}
	a.branch, a.omitted, a.call.Session, a.call.Model = branch, omitted, file, branch.Model.ID
	a.call.Window = branch.Facts().Window
	if n := len(session.Damaged); n > 0 {
		a.warn("session-invalid", a.relative(file), session.Damaged[0],
			"has "+plain.Count(n, "half-written line")+", which Pi skips", "nothing, unless a message is missing")
	}
	return nil
}

// recordedTurn is what Pi would report, going by the session.
func (a *assembly) recordedTurn() *Turn {
	turn := &Turn{Images: a.branch.Facts().Images}
	for _, m := range a.branch.Messages {
		for _, held := range gjson.Get(m.Details, "clawa").ForEach {
			turn.Held = append(turn.Held, Held{held.Get("path").Str, store.Version(held.Get("version").Str)})
		}
	}
	return turn
}

// recordedPrompt returns the sections of the last call that we do not replace:
// those that Pi puts before the instruction files, and those after.
func (a *assembly) recordedPrompt() (opening, closing []Part) {
	for _, s := range a.branch.Prompt {
		introduction := slices.Contains([]string{"", "preamble", "tools", "rules", "docs"}, s.Name)
		switch {
		case s.Name == "addendum", s.Name == "project_context", s.Name == homeSection:
		case s.Name == identitySection && !a.foreign, introduction && a.call.CustomPrompt != "":
		case s.Name == "model" && !slices.Contains(strings.Fields(s.Text), a.branch.Model.ID): // It has been switched since.
		case introduction:
			opening = append(opening, a.recorded(KindPi, cmp.Or(s.Name, "prompt"), s.Text))
		default:
			closing = append(closing, a.recorded(KindPi, s.Name, s.Text))
		}
	}
	return opening, closing
}

func (a *assembly) recordedTools() []Part {
	var parts []Part
	for _, tool := range a.branch.Tools {
		if a.Room.Has(tool.Name) {
			part := a.recorded(KindTool, tool.Name, tool.Description)
			part.Tokens += budget.Tokens(tool.Parameters)
			parts = append(parts, part)
		}
	}
	return parts
}

func (a *assembly) recorded(kind Kind, title, text string) Part {
	part := textPart(kind, title, text)
	part.Text, part.Reason = a.shown(text, a.scanner.Secrets(text), 0, len(text)), "as last recorded"
	return part
}

// admitUnknowns says what the preview cannot tell.
func (a *assembly) admitUnknowns() {
	say := func(sentence string) { a.call.Unknown = append(a.call.Unknown, sentence) }
	switch recorded := len(a.branch.Prompt)+len(a.branch.Tools) > 0; {
	case !recorded && a.Room.Tier == trust.T1:
		say("Pi's own prompt, its tools and the model are not known until a conversation has recorded them.")
	case !recorded && len(a.Room.Tools()) > 0:
		say("The declarations of this room's tools (" + strings.Join(a.Room.Tools(), ", ") + ") are not counted until it has had a turn.")
	case recorded && a.Room.Tier == trust.T1:
		say("Pi's prompt and tools are shown as last recorded. An update, a new skill or an extension may change them.")
	}
	if a.foreign {
		say("pi-clawa runs this home, so this is a prediction. Its own preamble and index of headings are not shown, and it masks nothing.")
	} else if a.home.Runtime == home.RuntimePiClawa {
		say("pi-clawa runs this home, and its own Discord adapter does not pass through these tiers.")
	}
	if a.call.Window > 0 && a.call.Tokens > a.call.Window-compactionReserve {
		say(fmt.Sprintf("The window of %s tokens is nearly full, so Pi may compact the conversation first.", plain.Number(a.call.Window)))
	}
}
