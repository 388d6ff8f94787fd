package prompt

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"clawa/home"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/memory/store"
)

// A source is a file on its way into the call.
type source struct {
	path    string
	version store.Version
	text    string       // masked, if secrets are
	secrets []scan.Match // those left in text
	lines   []int        // below T1: the number in the file of each line
	reason  string
	refused bool // none of it may be sent, for the reason given
}

// read loads a file, which may lie outside the home. A missing one is nil.
func (a *assembly) read(path string) *source {
	data, err := store.ReadFile(a.home.Store.Abs(path))
	if text, ok := a.Overlay[a.home.Canonical(path)]; ok {
		data, err = []byte(text), nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var text string
	if err == nil {
		text, err = store.Decode(data)
	}
	if a.foreign && len(data) > 0 && a.home.Kind(path) == home.KindDocument {
		// pi-clawa sends what it reads as UTF-8, byte order mark and all.
		if text = string([]rune(string(data))); !utf8.Valid(data) {
			a.call.Findings = append(a.call.Findings, home.FileFinding(path, errors.Join(err, &store.EncodingError{Line: 1})))
		}
		err = nil
	}
	if err != nil {
		finding := home.FileFinding(path, err)
		finding.Path = path
		a.announce(finding)
		return &source{path: path, reason: "it " + finding.Message, refused: true}
	}
	return a.guard(&source{path: path, version: store.VersionOf(data), text: text})
}

// guard masks the secrets in s, or else notes where they are. It sees a whole
// file, before any cut, since half a secret is not recognised.
func (a *assembly) guard(s *source) *source {
	found := a.scanner.Find(s.text)
	hidden := slices.ContainsFunc(found, scan.Match.Carries)
	secrets := slices.DeleteFunc(found, func(m scan.Match) bool { return m.Kind != scan.Secret })
	if !a.masking {
		s.secrets = secrets
	} else if hidden || len(secrets) > 0 {
		s.text = a.scanner.Mask(s.text)
	}
	if a.masking && hidden {
		s.because("hidden text removed")
	}
	if len(secrets) == 0 {
		return s
	}
	fate := "masked"
	if !a.masking {
		fate = "not masked"
	}
	count := plain.Count(len(secrets), "secret")
	s.because(count + " " + fate)
	a.warn(string(scan.Secret), s.path, s.line(secrets[0].Line), "holds "+count+", "+fate+" in the call", "keep secrets out of the home; see `clawa check`")
	return s
}

func (s *source) because(reason string) { s.reason = strings.TrimPrefix(s.reason+"; "+reason, "; ") }

// line turns the number of a line of text into its number in the file.
func (s *source) line(n int) int {
	if n >= 1 && n <= len(s.lines) {
		return s.lines[n-1]
	}
	return n
}

// shown returns text[from:to] as a part may show it.
func (a *assembly) shown(text string, secrets []scan.Match, from, to int) string {
	a.call.Exposed = a.call.Exposed || len(secrets) > 0
	if a.Reveal || len(secrets) == 0 {
		return text[from:to]
	}
	var out strings.Builder
	for _, m := range secrets {
		if start, end := max(m.Start, from), min(m.End, to); start < end {
			out.WriteString(text[from:start] + "••••••••" + strings.Repeat("\n", strings.Count(text[start:end], "\n")))
			from = end
		}
	}
	return out.String() + text[from:to]
}

// whole describes a source that is sent without a budget.
func (a *assembly) whole(kind Kind, s *source) Part {
	if s.refused {
		return unsentPart(kind, s.path, Withheld, s.reason)
	}
	part := textPart(kind, s.path, s.text)
	part.Path, part.Version, part.Reason, part.Lines = s.path, s.version, s.reason, s.lines
	part.Text = a.enclosed(a.shown(s.text, s.secrets, 0, len(s.text)))
	return part
}
