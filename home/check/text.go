package check

import (
	"fmt"
	"sync"
	"time"

	"clawa/home"
	"clawa/home/sent"
	"clawa/home/trust"
	"clawa/memory"
	"clawa/memory/parallel"
	"clawa/memory/plain"
	"clawa/memory/scan"
)

// reading is what one version of a page holds, whatever the rest of the home says.
type reading struct {
	matches []scan.Match // dismissed ones included
	sharing *trust.Sharing
}

func read(h *home.Home, page *memory.Page) (r reading) {
	var scanner scan.Scanner
	r.matches = scanner.Find(page.Text)
	if h.Kind(page.Path) == home.KindDocument {
		r.matches = append(r.matches, scanner.Accounts(page.Text)...)
	}
	if trust.MayShare(page.Text) {
		r.sharing = new(trust.ReadSharing(page.Text))
	}
	return r
}

// refresh reads the pages that are new since the last run, on every core.
func (c *Checker) refresh(h *home.Home, pages []*memory.Page) {
	readings := make([]reading, len(pages))
	parallel.Each(len(pages), func(i int) {
		var known bool
		if readings[i], known = c.pages[pages[i]]; !known {
			readings[i] = read(h, pages[i])
		}
	})
	c.pages = make(map[*memory.Page]reading, len(pages))
	for i, page := range pages {
		c.pages[page] = readings[i]
	}
}

// texts reports what the scanner and the sharing markers say of each page.
func (c *Checker) texts(h *home.Home, ix *memory.Index) (findings []home.Finding) {
	pages := ix.Pages()
	c.refresh(h, pages)
	leaks := newLeaks(h)
	shared := map[*memory.Page]*trust.Sharing{}
	for _, page := range pages {
		r := c.pages[page]
		for _, m := range r.matches {
			findings = append(findings, leaks.report(page.Path, page.Text, m)...)
		}
		if r.sharing != nil {
			shared[page] = r.sharing
		}
	}
	if config, err := h.Store.Text(home.ConfigPath); err == nil { // The settings report a file that cannot be read.
		for _, m := range new(scan.Scanner).Find(config) {
			findings = append(findings, leaks.report(home.ConfigPath, config, m)...)
		}
	}
	return append(findings, sharingFindings(h, ix, shared)...)
}

// leaks words the scanner's matches. It asks the database only once there is one.
type leaks struct {
	h         *home.Home
	scanner   func() *scan.Scanner
	masking   func() bool
	exposures func() (map[string][]sent.Exposure, error)
}

func newLeaks(h *home.Home) leaks {
	return leaks{
		h:         h,
		scanner:   sync.OnceValue(h.Scanner),
		masking:   sync.OnceValue(func() bool { return h.Settings().Masking }),
		exposures: sync.OnceValues(func() (map[string][]sent.Exposure, error) { return sent.Exposures(h) }),
	}
}

// report returns the finding for a match, or none if the owner has dismissed it.
func (l leaks) report(path, text string, m scan.Match) []home.Finding {
	f := home.Finding{Rule: string(m.Kind), Severity: home.Error, Path: path, Line: m.Line, Key: m.Fingerprint(text)}
	if l.scanner().Dismissed(f.Key) {
		return nil
	}
	switch m.Kind {
	case scan.Secret:
		fate, exposed := l.fate(path, f.Key)
		f.Message = fmt.Sprintf("holds a secret (%s) that %s", m.Rule, fate)
		f.Fix = "keep it in a password manager, and remove every copy with `clawa forget`"
		if exposed {
			f.Fix = "rotate it, then remove every copy with `clawa forget`"
		}
	case scan.Hidden:
		f.Message = "holds " + describeHidden(text, m)
		f.Fix = "remove the invisible characters"
		if !m.Carries() {
			f.Severity = home.Warning
		}
	case scan.Account:
		f.Severity = home.Warning
		f.Message = fmt.Sprintf("holds a private account id (%s), which is sent with every call", m.Rule)
		f.Fix = "move it to a page in memory/private/"
	}
	return []home.Finding{f}
}

// fate says whether a secret has reached a provider, or will.
func (l leaks) fate(path, fingerprint string) (fate string, exposed bool) {
	exposures, err := l.exposures()
	if first := exposures[fingerprint]; len(first) > 0 {
		var told []string
		for _, e := range first {
			told = append(told, fmt.Sprintf("%s (%s)", e.Provider, plain.When(e.Time, time.Now())))
		}
		return "was already sent to " + plain.And(told), true
	}
	when := "whenever the agent reads it"
	if l.h.Kind(path) == home.KindDocument || path == l.h.Owner(path).Path(home.Instructions) {
		when = "with every call"
	}
	switch {
	case l.h.Runtime == home.RuntimePiClawa:
		return "is being sent " + when + ": pi-clawa cannot mask it", true
	case !l.masking():
		return "is being sent " + when + ": masking is off", true
	case !memory.IsPage(path):
		return "clawa cannot mask if the agent opens this file", false
	case err != nil:
		return "clawa masks; the record of what was sent cannot be read", false
	}
	return "clawa masks; no recorded request held it", false
}

func describeHidden(text string, m scan.Match) string {
	const longest = 60
	decoded := m.Decoded(text)
	if len(decoded) > longest {
		decoded = decoded[:longest] + "…"
	}
	return fmt.Sprintf("hidden text (%s): “%s”", m.Rule, decoded)
}
