package spec

import (
	"slices"
	"strings"
)

// header is a pulse's front matter. It is pi-clawa's line format and not YAML:
// a title may hold a colon, and the last duplicate of a key wins.
type header struct {
	lines  []string // the whole file, line ends kept
	end    int      // index of the closing ---
	fields []field
}

type field struct {
	key, value string
	items      []string // "- item" lines under the key
	at         []int    // indexes of the key's line and its items' lines
}

func split(text string) (header, bool) {
	h := header{lines: strings.SplitAfter(text, "\n")}
	if strings.TrimSpace(strings.TrimPrefix(h.lines[0], "\ufeff")) != "---" {
		return h, false
	}
	for i := 1; i < len(h.lines); i++ {
		line := strings.TrimSpace(h.lines[i])
		if line == "---" {
			h.end = i
			return h, true
		}
		if item, ok := strings.CutPrefix(line, "- "); ok && len(h.fields) > 0 {
			f := &h.fields[len(h.fields)-1]
			f.items, f.at = append(f.items, item), append(f.at, i)
		} else if key, value, ok := strings.Cut(line, ":"); ok && line[0] != '#' {
			key = strings.ToLower(strings.TrimSpace(key))
			h.fields = append(h.fields, field{key: key, value: strings.TrimSpace(value), at: []int{i}})
		}
	}
	return h, false
}

func (h header) last(key string) (field, bool) {
	for _, f := range slices.Backward(h.fields) {
		if f.key == key {
			return f, true
		}
	}
	return field{}, false
}

// line is where to report the field: the top of the file if it is missing.
func (f field) line() int {
	if len(f.at) == 0 {
		return 1
	}
	return f.at[0] + 1
}

func (f field) scalar() string { return unquote(uncomment(f.value)) }

// list reads "a, b", "[a, b]" and "- a" lines alike.
func (f field) list() []string {
	var values []string
	for _, line := range append([]string{f.value}, f.items...) {
		for item := range strings.SplitSeq(strings.Trim(uncomment(line), "[]"), ",") {
			if item = unquote(strings.TrimSpace(item)); item != "" && !strings.EqualFold(item, "none") {
				values = append(values, item)
			}
		}
	}
	return values
}

func uncomment(value string) string {
	for i := range len(value) {
		if value[i] == '#' && (i == 0 || value[i-1] == ' ' || value[i-1] == '\t') {
			return strings.TrimSpace(value[:i])
		}
	}
	return value
}

func unquote(value string) string { return strings.TrimSpace(strings.Trim(value, `"'`)) }

// Set gives a front matter key a one-line value and leaves every other line as
// it was. Text without front matter is returned unchanged.
func Set(text, key, value string) string {
	h, ok := split(text)
	if !ok {
		return text
	}
	line := key + ": " + strings.Join(strings.Fields(value), " ")
	if strings.HasSuffix(h.lines[0], "\r\n") {
		line += "\r"
	}
	line += "\n"
	f, ok := h.last(strings.ToLower(key))
	if !ok {
		return strings.Join(slices.Insert(h.lines, h.end, line), "")
	}
	h.drop(f)
	h.lines[f.at[0]] = line
	return strings.Join(h.lines, "")
}

func (h header) drop(f field) {
	for _, i := range f.at {
		h.lines[i] = ""
	}
}
