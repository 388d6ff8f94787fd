package trust

import (
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"

	"clawa/memory"
)

const bom = "\uFEFF"

// A marker is a line that says who may see something.
type marker struct {
	tier    Tier
	alone   bool   // a readable comment with nothing else on its line
	problem string // why it counts as T1
}

// MayShare is the cheap test that spares most pages any parsing: when it is
// false, no line of text is shared.
func MayShare(text string) bool {
	for at := 0; ; {
		colon := strings.IndexByte(text[at:], ':')
		if colon < 0 {
			return false
		}
		before := strings.TrimRight(text[at:at+colon], " \t\"'")
		if n := len(before) - len("share"); n >= 0 && strings.EqualFold(before[n:], "share") {
			return true
		}
		at += colon + 1
	}
}

// commentMarker finds <!-- share: T3 --> in a line. It takes anything that was
// probably meant as a marker, so that a mistyped one makes text private.
func commentMarker(line string) (marker, bool) {
	ticks := 0
	for rest := line; ; {
		before, after, found := strings.Cut(rest, "<!--")
		if !found {
			return marker{}, false
		}
		ticks, rest = ticks+strings.Count(before, "`"), after
		body := strings.TrimLeft(after, " \t-")
		if ticks%2 == 1 || len(body) < len("share") || !strings.EqualFold(body[:len("share")], "share") {
			continue
		}
		body, tail, closed := strings.Cut(body[len("share"):], "-->")
		if body != "" && !strings.ContainsAny(body[:1], ": \t=") {
			continue // another word, such as "shared"
		}
		value, colon := strings.CutPrefix(strings.TrimSpace(body), ":")
		m := readTier(value)
		if !closed || !colon || strings.Contains(tail, "<!--") {
			m = readTier("")
		}
		m.alone = m.problem == "" && strings.TrimSpace(tail) == "" && strings.TrimSpace(line[:len(line)-len(after)]) == "<!--"
		return m, true
	}
}

// mangled matches a line that holds share: and a tier, and no other word: what a
// phone's dashes, another kind of comment or an export leave of a marker.
var mangled = sync.OnceValue(func() *regexp.Regexp {
	const noise = "(&\\w+;|[^\\pL\\pN`])*"
	return regexp.MustCompile(`(?i)^` + noise + `share\s*:\s*t[1-5]` + noise + `$`)
})

// lineMarker is commentMarker, or else a marker that has lost its shape.
func lineMarker(line memory.Line) (marker, bool) {
	m, ok := commentMarker(line.Text)
	if !ok && line.Kind != memory.FrontLine && MayShare(line.Text) && mangled().MatchString(line.Text) {
		return readTier(""), true
	}
	return m, ok
}

func readTier(value string) marker {
	tier, err := ParseTier(value)
	if err != nil || tier == T5 {
		return marker{tier: T1, problem: "the sharing marker cannot be read, so the text is private: write share: and one of T1, T2, T3 and T4"}
	}
	return marker{tier: tier}
}

// shareFields lists the share: fields of the front matter.
func shareFields(front memory.Front) []memory.Field {
	var fields []memory.Field
	for _, field := range front.Fields() {
		if strings.EqualFold(field.Key, "share") {
			fields = append(fields, field)
		}
	}
	return fields
}

// pageMarker reads the page's own audience from its share: fields.
func pageMarker(frontText string, fields []memory.Field) marker {
	if len(fields) > 1 {
		return marker{tier: T1, problem: "the front matter says share: more than once, so the page is private: keep one"}
	}
	m := readTier(fields[0].Value)
	if m.tier == T1 {
		return m
	}
	// A line that only looks like the field, inside another value, shares nothing.
	var keys map[string]yaml.Node
	if err := yaml.Unmarshal([]byte(frontText), &keys); err != nil || keys[fields[0].Key].Value != fields[0].Value {
		return marker{tier: T1, problem: "the front matter is not valid YAML, so its share: is not trusted and the page is private: repair it"}
	}
	return m
}
