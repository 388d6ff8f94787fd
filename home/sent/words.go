package sent

import (
	"slices"
	"strings"
	"time"

	"clawa/home"
	"clawa/memory/plain"
	"clawa/memory/store"
)

// Caveat says what the record cannot know, to be shown with any answer from it.
func Caveat(h *home.Home) string {
	if h.Runtime == home.RuntimePiClawa {
		return "pi-clawa runs this home, and its requests are not recorded."
	}
	return "Only requests made through clawa are recorded, and not text that you pasted or a script read."
}

// Period words when the requests were made.
func (r Recipient) Period(now time.Time) string {
	first, last := plain.When(r.First, now), plain.When(r.Last, now)
	if first == last {
		return last
	}
	// A bare time is today's, but after a date it would read as that day's.
	if strings.Contains(first, " ") && !strings.Contains(last, " ") {
		last = "today " + last
	}
	return first + " – " + last
}

// Edition words which version of the file was sent.
func (s Sighting) Edition() string {
	switch {
	case s.Current:
		return "current"
	case s.Version == store.Absent:
		return "unknown"
	}
	return "older " + string(s.Version[:min(7, len(s.Version))])
}

// Summary is everyone who has been sent any version of one file.
type Summary struct {
	Path      string
	Providers string
	Last      time.Time
}

// ByFile sums up the result of Seen, keeping its order.
func ByFile(sightings []Sighting) (files []Summary) {
	providers := map[string][]string{}
	for _, s := range sightings {
		if providers[s.Path] == nil {
			files = append(files, Summary{Path: s.Path, Last: s.Last})
		}
		if !slices.Contains(providers[s.Path], s.Provider) {
			providers[s.Path] = append(providers[s.Path], s.Provider)
		}
	}
	for i, f := range files {
		files[i].Providers = strings.Join(providers[f.Path], ", ")
	}
	return files
}
