package prompt

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/portrait"
	"clawa/memory/plain"
)

// shared assembles a call below T1. Nothing of the home enters it except through
// the room's view, and Pi's own prompt is replaced, with the paths that it names.
func (a *assembly) shared() {
	a.masking = true // Turning it off is a choice about the owner's own rooms.
	view := audience.For(a.home, a.Room)
	read := func(file string) *source { return a.readShared(view, file) }

	words := a.roomIdentity()
	blocks := []string{words}
	parts := []Part{identityPart(words)}
	for _, file := range a.houseRules() {
		if s := read(file); s != nil {
			parts = append(parts, a.whole(KindInstructions, s))
			if !s.refused {
				blocks = append(blocks, wrap("clawa_instructions", home.Instructions, a.enclosed(s.text)))
			}
		}
	}
	documents := a.fit(read)
	a.call.System = strings.TrimSpace(strings.Join(append(blocks, a.render(documents)), "\n\n"))
	a.call.Parts = slices.Concat(parts, a.describe(documents), a.recordedTools(), a.conversation())
	if a.Task != "" {
		task := a.recorded(KindTask, "Task", a.Task)
		task.Reason = "the message that starts the turn"
		a.call.Parts = append(a.call.Parts, task)
	}
	if a.Turn == nil {
		a.call.Parts = slices.Concat(a.call.Parts, a.sharedMemory(view), a.ownersOnly())
	}
}

// houseRules lists the AGENTS.md of the root and of each folder down to the Clawa's.
func (a *assembly) houseRules() []string {
	var files []string
	for dir := a.home.Clawa.Dir; ; dir = path.Dir(dir) {
		files = slices.Insert(files, 0, path.Join(dir, agentsName(a.home.Store.Abs(dir))))
		if dir == "." {
			return files
		}
	}
}

func (a *assembly) readShared(view *audience.View, file string) *source {
	seen, err := view.Read(file)
	switch {
	case seen.Text == "" && !exists(a.home.Store.Abs(file)):
		return nil
	case seen.Text == "" || err != nil:
		return &source{path: file, reason: cmp.Or(seen.Reason, "nothing in it is shared"), refused: true}
	}
	s := &source{path: file, version: seen.Version, text: seen.Text, reason: seen.Reason}
	for _, line := range seen.Lines {
		s.lines = append(s.lines, line.Number)
	}
	return a.guard(s)
}

func (a *assembly) sharedMemory(view *audience.View) []Part {
	part := unsentPart(KindMemory, a.home.Vault+"/", Withheld, "this room has no tools")
	if a.Room.Has("clawa_memory") {
		part.Reason = "no page is shared with " + a.Room.Tier.String()
		if index := view.Index(); len(index.Paths()) > 0 {
			part.Status, part.Reason = OnDemand, plain.Count(len(index.Paths()), "shared page")
		}
	}
	return []Part{part}
}

// ownersOnly lists what no sharing can bring to a room below T1.
func (a *assembly) ownersOnly() []Part {
	const reason = "T1 only"
	parts := []Part{{Kind: KindIdentity, Status: Withheld, Title: "Pi's prompt and skills", Reason: reason}}
	for _, file := range portrait.Candidates(a.home) {
		parts = append(parts, unsentPart(KindImage, file, Withheld, reason))
	}
	if private := a.home.Vault + "/private/"; exists(a.home.Store.Abs(private)) {
		parts = append(parts, unsentPart(KindMemory, private, Withheld, reason))
	}
	return parts
}

// refused describes the call that is never made at T5.
func (a *assembly) refused() {
	const reason = "no call is made at T5"
	for _, file := range slices.Concat(a.houseRules(), a.home.Documents()) {
		kind := KindDocument
		if a.home.Kind(file) == home.KindInstructions {
			kind = KindInstructions
		}
		if exists(a.home.Store.Abs(file)) {
			a.call.Parts = append(a.call.Parts, unsentPart(kind, file, Withheld, reason))
		}
	}
	a.call.Parts = append(a.call.Parts, unsentPart(KindMemory, a.home.Vault+"/", Withheld, reason))
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
