package adopt

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"clawa/home"
	"clawa/home/jsonc"
	"clawa/memory/store"
)

// filtered is Pi's form for a package of which nothing is loaded.
type filtered struct {
	Source     string   `json:"source"`
	Extensions []string `json:"extensions"`
	Skills     []string `json:"skills"`
}

// switchOff stops Pi from loading pi-clawa in each Clawa's folder. A global
// install is overridden there, since other homes may use it.
func (p *Plan) switchOff() error {
	for _, c := range p.home.Crew {
		path := c.Path(home.PiSettingsPath)
		installs, err := p.home.PiClawa(c)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		p.noteStrictJSON(path, installs)
		var names []string
		for _, install := range installs {
			names = append(names, install.Name)
		}
		err = p.edit(path, "stop loading "+strings.Join(names, " and "), func(text string) (_ string, err error) {
			for _, install := range installs {
				if text, err = without(text, install); err != nil {
					return "", err
				}
			}
			return text, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// noteStrictJSON warns that a file which Pi cannot read cannot turn off a global install.
func (p *Plan) noteStrictJSON(path string, installs []home.Install) {
	_, text, _ := p.read(path)
	if strings.TrimSpace(text) != "" && !json.Valid([]byte(text)) && slices.ContainsFunc(installs, func(i home.Install) bool { return i.Global }) {
		p.Notes = append(p.Notes, "Pi ignores "+path+" while it has comments or trailing commas, and goes on loading the global pi-clawa; remove them before you chat.")
	}
}

// noteExtensions names the specialists to which pi-clawa gave extensions of their own.
func (p *Plan) noteExtensions() {
	var crew struct {
		Clawas struct {
			Workers []struct {
				ID         string
				Extensions []string
			}
		}
	}
	_, text, _ := p.read(home.CrewPath)
	_ = jsonc.Decode(text, &crew) // `clawa check` reports a broken one
	for _, w := range crew.Clawas.Workers {
		if as, err := p.home.As(w.ID); err == nil && len(w.Extensions) > 0 {
			p.Notes = append(p.Notes, fmt.Sprintf("clawa does not load the extensions that %s lists for %s; to keep them, list them under \"extensions\" in %s.",
				home.CrewPath, w.ID, as.Clawa.Path(home.PiSettingsPath)))
		}
	}
}

func without(settings string, install home.Install) (string, error) {
	none := []string{}
	if install.Global {
		return jsonc.Append(settings, filtered{install.Source, none, none}, "packages")
	}
	var file struct{ Packages []json.RawMessage }
	if err := jsonc.Decode(settings, &file); err != nil {
		return "", err
	}
	at := strconv.Itoa(install.Index)
	var source string
	if install.Index < len(file.Packages) && json.Unmarshal(file.Packages[install.Index], &source) == nil {
		return jsonc.Set(settings, filtered{source, none, none}, "packages", at)
	}
	settings, err := jsonc.Set(settings, none, "packages", at, "extensions")
	if err != nil {
		return "", err
	}
	return jsonc.Set(settings, none, "packages", at, "skills")
}

// edit plans a change to a file of settings, and records how to take it back.
func (p *Plan) edit(path, action string, change func(string) (string, error)) error {
	file, before, err := p.read(path)
	if err != nil {
		return err
	}
	after, err := change(before)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if after != before {
		p.changes = append(p.changes, store.Change{Path: path, Expect: file.Version, Data: store.Encode(after, file.Data)})
		p.Steps = append(p.Steps, Step{path, action})
		p.record.Edits = slices.DeleteFunc(p.record.Edits, func(e edit) bool { return e.Path == path })
		p.record.Edits = append(p.record.Edits, edit{path, before, after, !file.Exists()})
	}
	return nil
}

func (p *Plan) revertEdits() error {
	for _, e := range p.record.Edits {
		file, now, err := p.read(e.Path)
		if err != nil {
			return err
		}
		text := e.Before
		if now != e.After {
			if e.Path == gitignore || !file.Exists() {
				continue // the added ignore rules do no harm
			}
			if text, err = restorePackages(now, e); err != nil {
				return fmt.Errorf("%s: %w", e.Path, err)
			}
		}
		p.changes = append(p.changes, store.Change{Path: e.Path, Expect: file.Version, Data: store.Encode(text, file.Data), Remove: e.Created && now == e.After})
		p.Steps = append(p.Steps, Step{e.Path, "take back the edit made when adopting"})
	}
	return nil
}

// restorePackages takes an edit back entry by entry, since Pi lays the file out
// anew whenever it saves a setting.
func restorePackages(settings string, e edit) (string, error) {
	var before, after, now struct{ Packages []any }
	err := errors.Join(jsonc.Decode(e.Before, &before), jsonc.Decode(e.After, &after), jsonc.Decode(settings, &now))
	if err != nil {
		return "", err
	}
	for at, entry := range slices.Backward(now.Packages) {
		switch i := slices.IndexFunc(after.Packages, func(ours any) bool { return reflect.DeepEqual(ours, entry) }); {
		case i >= len(before.Packages):
			settings, err = jsonc.Remove(settings, "packages", strconv.Itoa(at))
		case i >= 0 && !reflect.DeepEqual(before.Packages[i], entry):
			settings, err = jsonc.Set(settings, before.Packages[i], "packages", strconv.Itoa(at))
		}
		if err != nil {
			return "", err
		}
	}
	return settings, nil
}
