// Package adopt switches a home from the pi-clawa extension to clawa's own
// runtime, and back.
package adopt

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"clawa/home"
	"clawa/home/pulse/spec"
	"clawa/memory/store"
)

const (
	recordPath     = home.StateDir + "/adopted.json"
	legacyDatabase = ".pi/clawa-memory.sqlite"
)

// A Plan is a switch in either direction. Making one changes nothing.
type Plan struct {
	Steps []Step   `json:"steps"` // none when there is nothing to do
	Notes []string `json:"notes"`

	home    *home.Home
	label   string
	changes []store.Change
	holds   []store.Change // left unreviewed, which is what holds a pulse
	emptied string         // the folder that a move leaves
	record  record
}

// A Step is one thing that a plan does.
type Step struct {
	Path   string `json:"path"`
	Action string `json:"action"`
}

// A record is what switching back needs to know.
type record struct {
	Edits  []edit   `json:"edits"`
	Moved  []string `json:"moved"`  // paths within the vault
	Shared []string `json:"shared"` // those of them that memory/ held already
	Whole  bool     `json:"whole"`  // there was no memory/
}

type edit struct {
	Path    string `json:"path"`
	Before  string `json:"before"`
	After   string `json:"after"`
	Created bool   `json:"created"`
}

// Forward plans the switch to clawa.
func Forward(h *home.Home) (*Plan, error) {
	p, saved, err := newPlan(h, "adopt this home")
	if err != nil {
		return nil, err
	}
	if err := errors.Join(p.switchOff(), p.moveVault()); err != nil {
		return nil, err
	}
	if len(p.Steps) == 0 {
		return p, nil
	}
	if !saved.Exists() {
		p.editPulses(&p.holds, spec.AskGrants, "held until you choose in Review what it may use")
	}
	p.noteExtensions()
	if _, err := os.Lstat(h.Store.Abs(legacyDatabase)); err == nil {
		p.Notes = append(p.Notes, legacyDatabase+" is left as it is; clawa does not read it.")
	}
	p.Notes = append(p.Notes, "Quit any Pi that is open here. From now on use `clawa chat`, and `clawa serve` for pulses and Discord; a Discord room is refused until you list it in Rooms.")
	data, err := json.Marshal(p.record)
	p.changes = append(p.changes, store.Change{Path: recordPath, Expect: saved.Version, Data: data})
	return p, err
}

// Back plans the switch back to pi-clawa. What was written since is kept.
func Back(h *home.Home) (*Plan, error) {
	p, saved, err := newPlan(h, "give this home back to pi-clawa")
	if err != nil {
		return nil, err
	}
	if !saved.Exists() {
		return nil, errors.New("this home was not adopted, so there is nothing to switch back")
	}
	if err := errors.Join(p.revertEdits(), p.returnVault()); err != nil {
		return nil, err
	}
	p.editPulses(&p.changes, func(text string) string {
		if bare := spec.StripGrants(text); spec.AskGrants(bare) == text {
			return bare
		}
		return text
	}, "remove the unanswered tools line")
	p.Notes = append(p.Notes, "Stop `clawa serve` if it is running. pi-clawa does not mask secrets, and its pulses and Discord do not pass through trust tiers.")
	p.changes = append(p.changes, store.Change{Path: recordPath, Expect: saved.Version, Remove: true})
	return p, nil
}

func newPlan(h *home.Home, label string) (*Plan, store.File, error) {
	if err := home.OwnerOnly(label); err != nil {
		return nil, store.File{}, err
	}
	p := &Plan{Steps: []Step{}, Notes: []string{}, home: h, label: label}
	saved, err := h.Store.Read(recordPath)
	if saved.Exists() && json.Unmarshal(saved.Data, &p.record) != nil {
		err = fmt.Errorf("%s: damaged; remove it, and edit the packages in %s by hand", recordPath, home.PiSettingsPath)
	}
	return p, saved, err
}

// Apply carries out the plan, unless a file has changed since it was made.
func (p *Plan) Apply() error {
	ledger, err := p.home.Ledger()
	if err != nil {
		return err
	}
	// Holds come first, so that no crash can leave a pulse running unasked.
	if len(p.holds) > 0 {
		if err := ledger.Write(p.label, p.holds...); err != nil {
			return err
		}
	}
	if err := p.home.Save(p.label, p.changes...); err != nil {
		return err
	}
	if p.emptied != "" {
		removeEmpty(p.home.Store.Abs(p.emptied))
	}
	return nil
}

func (p *Plan) editPulses(changes *[]store.Change, change func(string) string, action string) {
	files, _ := p.home.Files()
	for _, entry := range files {
		if p.home.Kind(entry.Path) != home.KindPulse {
			continue
		}
		file, text, err := p.read(entry.Path)
		if changed := change(text); err == nil && changed != text { // an unreadable pulse does not run
			*changes = append(*changes, store.Change{Path: entry.Path, Expect: file.Version, Data: store.Encode(changed, file.Data)})
			p.Steps = append(p.Steps, Step{entry.Path, action})
		}
	}
}

// read gives an empty text for a missing file.
func (p *Plan) read(path string) (store.File, string, error) {
	file, err := p.home.Store.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return file, "", err
	}
	text, err := store.Decode(file.Data)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return file, text, err
}

func list(paths []string) string {
	if len(paths) > 5 {
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:5], ", "), len(paths)-5)
	}
	return strings.Join(paths, ", ")
}
