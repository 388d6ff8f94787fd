// Package pulse lists a home's scheduled work, says when each pulse is due and
// runs it through home/room. A pulse that differs from its reviewed version is
// held: it does not run, whatever its schedule and grants say.
package pulse

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/pulse/spec"
	"clawa/home/trust"
	"clawa/memory/review"
	"clawa/memory/store"
)

// Status says whether a pulse can run.
type Status string

// The statuses, of which the first that fits applies.
const (
	Invalid Status = "invalid"
	Off     Status = "off"
	Held    Status = "held"
	On      Status = "on"
)

// Pulse is one pulses/<id>/PULSE.md of the main Clawa or a specialist.
type Pulse struct {
	spec.Pulse
	Clawa    home.Clawa
	ID, Path string
	Held     bool // it is new or changed, and waits for review
}

// Key names the pulse in pi-clawa's state file, and on the command line.
func (p Pulse) Key() string { return p.Clawa.ID + ":" + p.ID }

// Status says whether the pulse can run.
func (p Pulse) Status() Status {
	switch _, invalid := p.Fault(); {
	case invalid:
		return Invalid
	case !p.Enabled:
		return Off
	case p.Held:
		return Held
	}
	return On
}

// Room is the pulse's own room. Grants count only once they are reviewed.
func (p Pulse) Room() trust.Room {
	room := trust.Pulse(p.Clawa.ID, p.ID, p.Grants)
	if room.Task = string(store.VersionOf([]byte(p.Title + "\n" + p.Body))); p.Held {
		room.Grants = trust.Grants{}
	}
	return room
}

// List returns the pulses of every enabled Clawa. It writes nothing. With an
// error it still returns those that could be listed.
func List(h *home.Home) (pulses []Pulse, err error) {
	// Without a ledger nothing is reviewed, so every pulse is held.
	ledger, err := h.PeekLedger()
	for _, c := range h.Crew {
		if !c.Enabled {
			continue
		}
		folders, failure := os.ReadDir(h.Store.Abs(c.Path("pulses")))
		if !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
		for _, folder := range folders {
			if !folder.IsDir() {
				continue
			}
			dir := path.Join(c.Path("pulses"), folder.Name())
			files, failure := os.ReadDir(h.Store.Abs(dir))
			err = errors.Join(err, failure)
			if i := slices.IndexFunc(files, func(f fs.DirEntry) bool { return h.Kind(dir+"/"+f.Name()) == home.KindPulse }); i >= 0 {
				pulses = append(pulses, load(h, ledger, Pulse{Clawa: c, ID: folder.Name(), Path: dir + "/" + files[i].Name()}))
			}
		}
	}
	return pulses, err
}

func load(h *home.Home, ledger *review.Ledger, p Pulse) Pulse {
	text, err := h.Store.Text(p.Path)
	p.Pulse, p.Held = parseMasked(h, text), true
	if err != nil {
		f := home.FileFinding(p.Path, err)
		p.Problems = []spec.Problem{{Line: f.Line, Message: f.Message, Fix: f.Fix, Fatal: true}}
	} else if strings.Trim(p.ID, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" || p.ID[0] == '-' {
		p.Problems = append(p.Problems, spec.Problem{Line: 1, Message: "the folder's name is not a pulse id", Fix: "use lower-case letters, digits and hyphens", Fatal: true})
	}
	if ledger != nil {
		if file, err := ledger.Reviewed(p.Path); err == nil && file.Exists() {
			reviewed, _ := store.Decode(file.Data)
			p.Held = strings.ReplaceAll(reviewed, "\r\n", "\n") != strings.ReplaceAll(text, "\r\n", "\n")
		}
	}
	return p
}

// parseMasked reads a PULSE.md with the secrets masked in all that is shown or
// sent. The grants come from the text itself, where an id may look like a secret.
func parseMasked(h *home.Home, text string) spec.Pulse {
	scanner := h.Scanner()
	p, masked := audience.ParsePulse(h, text), spec.Parse(scanner.Mask(text))
	p.Title = masked.Title
	if h.Settings().Masking {
		p.Body = masked.Body
	}
	for i, problem := range p.Problems {
		p.Problems[i].Message = scanner.Mask(problem.Message)
	}
	return p
}

// Find returns the pulse with a room key, a <clawa>:<id>, an id or a title. The
// acting Clawa's own wins where several have the name.
func Find(h *home.Home, name string) (Pulse, error) {
	pulses, err := List(h)
	pulses = slices.DeleteFunc(pulses, func(p Pulse) bool {
		return !slices.ContainsFunc([]string{p.Room().Key, p.Key(), p.ID, p.Title}, func(s string) bool { return s != "" && strings.EqualFold(s, name) })
	})
	if own := slices.DeleteFunc(slices.Clone(pulses), func(p Pulse) bool { return p.Clawa.ID != h.Clawa.ID }); len(own) > 0 {
		pulses = own
	}
	switch {
	case len(pulses) == 1:
		return pulses[0], nil
	case len(pulses) > 1:
		return Pulse{}, fmt.Errorf("%q could be %s or %s; say which", name, pulses[0].Key(), pulses[1].Key())
	case err != nil:
		return Pulse{}, err
	}
	return Pulse{}, fmt.Errorf("no pulse is called %q; see `clawa pulse list`", name)
}
