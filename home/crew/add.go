// Package crew creates specialists, and gives the Clawas of a home the tools
// with which they reach each other.
package crew

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"clawa/assets"
	"clawa/home"
	"clawa/home/jsonc"
	"clawa/memory"
	"clawa/memory/store"
)

const maxName = 80 // pi-clawa cuts a longer title

// Add creates a specialist's home and enters it in the crew map and in
// .pi/claw.jsonc, as one step that can be undone. It overwrites no file.
func Add(h *home.Home, name, purpose string) (home.Clawa, error) {
	name, purpose = oneLine(name), oneLine(purpose)
	if err := CheckName(h, name); err != nil {
		return home.Clawa{}, err
	}
	id := NewID(name, "specialist", func(id string) bool { _, err := h.As(id); return err == nil })
	c := home.Clawa{ID: id, Name: name, Dir: path.Join(h.CrewDir, id), Enabled: true}
	if real, inside := h.Store.Real(c.Dir); !inside || real != c.Dir || home.InVault(c.Dir) {
		return c, fmt.Errorf("%s: baseDir must be a plain folder inside the home", home.CrewPath)
	}
	main, err := h.As(home.MainID)
	if err != nil {
		return c, err
	}
	human, crewMap := main.Documents()[1], main.Documents()[2]

	listed, err := rewrite(h, home.CrewPath, func(text string) (string, error) { return listWorker(text, c) })
	if err != nil {
		return c, err
	}
	mapped, err := rewrite(h, crewMap, func(text string) (string, error) { return mapWorker(text, c, purpose), nil })
	if err != nil {
		return c, err
	}
	changes := []store.Change{listed, mapped}
	for file, text := range assets.Specialist(name, cmp.Or(purpose, "Not settled yet: ask your human, and write it here.")) {
		if _, err := os.Lstat(h.Store.Abs(c.Path(file))); err != nil {
			changes = append(changes, store.Change{Path: c.Path(file), Data: []byte(text)})
		}
	}
	// The ledger must already count the new folder as a Clawa's to review its documents.
	grown := *h
	grown.Crew = append(slices.Clone(h.Crew), c)
	if err := grown.Save("add specialist "+id, changes...); err != nil {
		return c, err
	}
	return c, errors.Join(link(h, human, c.Path("HUMAN.md")), link(h, crewMap, c.Path("CLAWAS.md")))
}

// CheckName says why a new specialist cannot have a name.
func CheckName(h *home.Home, name string) error {
	if name == "" || len([]rune(name)) > maxName {
		return fmt.Errorf("a specialist needs a name of 1 to %d characters", maxName)
	}
	if taken, err := h.As(name); err == nil {
		return fmt.Errorf("%s is already in the crew; choose another name", taken.Clawa.Name)
	}
	return nil
}

// NewID makes a folder's name from a title: lower-case ASCII words with hyphens
// between, or fallback if it has none, and a number if that is taken.
func NewID(title, fallback string, taken func(id string) bool) string {
	const longest = 56
	words := strings.FieldsFunc(memory.Fold(title), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	stem := cmp.Or(strings.Join(words, "-"), fallback)
	stem = strings.TrimRight(stem[:min(len(stem), longest)], "-")
	id := stem
	for n := 2; taken(id); n++ {
		id = fmt.Sprint(stem, "-", n)
	}
	return id
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func rewrite(h *home.Home, file string, edit func(string) (string, error)) (store.Change, error) {
	old, err := h.Store.Read(file)
	if err != nil {
		return store.Change{}, err
	}
	text, err := store.Decode(old.Data)
	if err == nil {
		text, err = edit(text)
	}
	if err != nil {
		return store.Change{}, fmt.Errorf("%s: %w", file, err)
	}
	return store.Change{Path: file, Expect: old.Version, Data: store.Encode(text, old.Data)}, nil
}

func listWorker(text string, c home.Clawa) (string, error) {
	if strings.TrimSpace(text) == "" {
		text = "{\n  \"bootstrapped\": true\n}\n" // or pi-clawa would refuse a home that has documents
	}
	return jsonc.Append(text, struct {
		ID    string `json:"id"`
		Title string `json:"title"`
		Cwd   string `json:"cwd"`
	}{c.ID, c.Name, c.Dir}, "clawas", "workers")
}

// mapWorker adds a line to the end of the crew map's Specialists section, making one if need be.
func mapWorker(text string, c home.Clawa, purpose string) string {
	end := "\n"
	if strings.Contains(text, "\r\n") {
		end = "\r\n"
	}
	entry := fmt.Sprintf("- **%s** (`%s`)", c.Name, c.ID)
	if purpose != "" {
		entry += ": " + purpose
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += end
	}
	for _, heading := range memory.Headings(text) {
		if !strings.EqualFold(heading.Text, "Specialists") {
			continue
		}
		at := len(strings.TrimRight(text[:heading.End], " \t\r\n"))
		last := text[strings.LastIndex(text[:at], "\n")+1 : at]
		if !strings.HasPrefix(last, "- ") {
			entry = end + entry
		}
		at += strings.Index(text[at:], "\n") + 1
		return text[:at] + entry + end + text[at:]
	}
	if text != "" {
		text += end
	}
	return text + "## Specialists" + end + end + entry + end
}

// link is relative, so that the home can move.
func link(h *home.Home, target, name string) error {
	relative, err := filepath.Rel(path.Dir(name), target)
	if err == nil {
		err = os.Symlink(relative, h.Store.Abs(name))
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}
