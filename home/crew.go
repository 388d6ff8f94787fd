package home

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"clawa/home/jsonc"
	"clawa/memory/store"
)

// MainID is the main Clawa's id.
const MainID = "main"

// Clawa is one agent of the home: the main one or a specialist.
type Clawa struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Dir      string `json:"dir"` // From the root; "." for the main Clawa.
	Emoji    string `json:"emoji,omitempty"`
	Enabled  bool   `json:"enabled"`
	Model    string `json:"model,omitempty"`
	Thinking string `json:"thinking,omitempty"`
}

// IsMain reports whether c is the main Clawa.
func (c Clawa) IsMain() bool { return c.ID == MainID }

// Path returns the home-relative path of name in c's folder.
func (c Clawa) Path(name string) string { return path.Join(c.Dir, name) }

// As returns the same home acting as the Clawa with that id or name, in any case.
func (h *Home) As(name string) (*Home, error) {
	c, ok := h.member(func(c Clawa) string { return c.ID }, name)
	if !ok {
		c, ok = h.member(func(c Clawa) string { return c.Name }, name)
	}
	if !ok {
		return nil, fmt.Errorf("no Clawa is called %q; see `clawa crew list`", name)
	}
	as := *h
	as.Clawa = c
	return &as, nil
}

func (h *Home) member(field func(Clawa) string, want string) (Clawa, bool) {
	for _, c := range h.Crew {
		if strings.EqualFold(field(c), want) {
			return c, true
		}
	}
	return Clawa{}, false
}

// Owner returns the Clawa with the deepest folder that holds file.
func (h *Home) Owner(file string) Clawa {
	owner := h.Crew[0]
	for _, c := range h.Crew[1:] {
		if Within(file, c.Dir) && (owner.IsMain() || len(c.Dir) > len(owner.Dir)) {
			owner = c
		}
	}
	return owner
}

// Dir returns the absolute folder of the acting Clawa.
func (h *Home) Dir() string { return h.Store.Abs(h.Clawa.Dir) }

// crewFile is what we use of pi-clawa's .pi/claw.jsonc.
type crewFile struct {
	Clawa struct {
		HumanName, MainClawName string
	}
	Clawas struct {
		BaseDir string
		Workers []worker
	}
}

type worker struct {
	ID, Cwd, Workspace, Title, Emoji, Model, Thinking string
	Enabled                                           *bool
}

func (h *Home) loadCrew() {
	var file crewFile
	text, err := h.Store.Text(CrewPath)
	if err == nil {
		err = jsonc.Decode(text, &file)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		h.Findings = append(h.Findings, ConfigFinding(CrewPath, err))
	}
	h.Human = strings.TrimSpace(file.Clawa.HumanName)
	h.CrewDir = firstOf(file.Clawas.BaseDir, "clawas")
	h.Crew = []Clawa{{ID: MainID, Name: firstOf(file.Clawa.MainClawName, "Clawa"), Dir: ".", Enabled: true}}
	for i, w := range file.Clawas.Workers {
		c, err := h.specialist(w)
		if err != nil {
			h.Findings = append(h.Findings, ConfigFinding(CrewPath, fmt.Errorf("specialist %d is left out: %w", i+1, err)))
			continue
		}
		h.Crew = append(h.Crew, c)
	}
}

func (h *Home) specialist(w worker) (Clawa, error) {
	id, dir := strings.TrimSpace(w.ID), firstOf(w.Cwd, w.Workspace)
	if id == "" || dir == "" {
		return Clawa{}, errors.New(`it needs an "id" and a "cwd"`)
	}
	// An id becomes part of paths and of room keys.
	if strings.ContainsAny(id, `/\:`) || strings.HasPrefix(id, ".") {
		return Clawa{}, errors.New(`its "id" cannot start with a dot or hold a slash or colon`)
	}
	if _, taken := h.member(func(c Clawa) string { return c.ID }, id); taken {
		return Clawa{}, errors.New(`its "id" is taken`)
	}
	if !filepath.IsAbs(dir) {
		dir = h.Store.Abs(dir)
	}
	dir, err := store.Resolve(dir)
	if err != nil {
		return Clawa{}, err
	}
	dir, inside := h.Store.Rel(dir)
	if !inside || dir == "." {
		return Clawa{}, errors.New(`its "cwd" must be a folder inside the home`)
	}
	return Clawa{
		ID: id, Name: firstOf(w.Title, id), Dir: dir, Enabled: w.Enabled == nil || *w.Enabled,
		Emoji: strings.TrimSpace(w.Emoji), Model: strings.TrimSpace(w.Model), Thinking: strings.TrimSpace(w.Thinking),
	}, nil
}

// firstOf follows pi-clawa: strings are trimmed, and a blank one is absent.
func firstOf(value, fallback string) string {
	return cmp.Or(strings.TrimSpace(value), strings.TrimSpace(fallback))
}
