package jsonc

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

const indentStep = "  "

// Set returns text with the value at path replaced or added, creating missing
// objects on the way. A path element is a key, or an index into a list. The
// last key must match exactly, since it may be an id; the others match in any case.
func Set(text string, value any, path ...string) (string, error) {
	text, at, missing, err := descend(text, path, true)
	if err != nil {
		return "", err
	}
	if len(missing) == 0 {
		return text[:at.StartOffset] + encode(text, value, indentAt(text, at.StartOffset)) + text[at.EndOffset:], nil
	}
	if _, ok := at.Value.(*hujson.Object); !ok {
		return "", fmt.Errorf("%q is not an object", strings.Join(path[:len(path)-len(missing)], "."))
	}
	for i := len(missing) - 1; i > 0; i-- {
		value = map[string]any{missing[i]: value}
	}
	return insert(text, at, encode(text, missing[0], "")+": ", value), nil
}

// Append returns text with value added to the end of the list at path.
func Append(text string, value any, path ...string) (string, error) {
	text, at, missing, err := descend(text, path, false)
	if err != nil {
		return "", err
	}
	if len(missing) > 0 {
		return Set(text, []any{value}, path...)
	}
	if _, ok := at.Value.(*hujson.Array); !ok {
		return "", fmt.Errorf("%q is not a list", strings.Join(path, "."))
	}
	return insert(text, at, "", value), nil
}

// Remove returns text without the value at path, if there is one. Comments around it stay.
func Remove(text string, path ...string) (string, error) {
	last := len(path) - 1
	filled, parent, missing, err := descend(text, path[:last], false)
	if err != nil || len(missing) > 0 {
		return text, err
	}
	items := itemsOf(parent)
	i := find(items, path[last], true)
	if i < 0 {
		return text, nil
	}
	text = filled
	it := items[i]
	if it.comma >= 0 {
		text = text[:it.comma] + text[it.comma+1:]
	}
	before, after := text[:it.start], text[it.value.EndOffset:]
	rest, _, _ := strings.Cut(after, "\n")
	if bare := strings.TrimRight(before, " \t"); strings.HasSuffix(bare, "\n") && strings.TrimSpace(rest) == "" {
		before, after = bare, after[len(rest)+1:]
	}
	if it.comma < 0 && i > 0 { // Strict JSON must stay strict: Pi reads its settings so.
		comma := items[i-1].comma
		before = before[:comma] + before[comma+1:]
	}
	// A repeated key would otherwise take the removed one's place.
	if _, ok := parent.Value.(*hujson.Object); ok {
		return Remove(before+after, path...)
	}
	return before + after, nil
}

// item is a member of an object or an element of a list.
type item struct {
	key   string
	start int
	value *hujson.Value
	comma int // The offset of the comma after it, or -1.
}

func itemsOf(parent *hujson.Value) []item {
	var items []item
	switch v := parent.Value.(type) {
	case *hujson.Object:
		for i := range v.Members {
			m := &v.Members[i]
			items = append(items, item{key: m.Name.Value.(hujson.Literal).String(), start: m.Name.StartOffset, value: &m.Value})
		}
	case *hujson.Array:
		for i := range v.Elements {
			items = append(items, item{key: strconv.Itoa(i), start: v.Elements[i].StartOffset, value: &v.Elements[i]})
		}
	}
	for i := range items {
		it := &items[i]
		it.comma = it.value.EndOffset + len(it.value.AfterExtra)
		if i == len(items)-1 && it.value.AfterExtra == nil { // How hujson says "no trailing comma".
			it.comma = -1
		}
	}
	return items
}

// find returns the last item with key, which is the one that decoding keeps.
func find(items []item, key string, exact bool) int {
	for i, item := range slices.Backward(items) {
		if item.key == key || !exact && strings.EqualFold(item.key, key) {
			return i
		}
	}
	return -1
}

// descend follows path as far as it exists, in text or, if that is blank, in an empty object.
func descend(text string, path []string, exactLast bool) (filled string, at *hujson.Value, missing []string, err error) {
	if strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	root, err := parse(text)
	if err != nil {
		return "", nil, nil, err
	}
	at = &root
	for ; len(path) > 0; path = path[1:] {
		items := itemsOf(at)
		i := find(items, path[0], exactLast && len(path) == 1)
		if i < 0 {
			break
		}
		at = items[i].value
	}
	return text, at, path, nil
}

// insert adds an item on a line of its own, after any comment on the last one.
func insert(text string, parent *hujson.Value, label string, value any) string {
	closer := parent.EndOffset - 1
	outer := indentAt(text, parent.StartOffset)
	indent, comma := outer+indentStep, ""
	head := strings.TrimRight(text[:closer], " \t\r\n")
	if items := itemsOf(parent); len(items) > 0 {
		last := items[len(items)-1]
		if strings.Contains(text[parent.StartOffset:last.start], "\n") {
			indent = indentAt(text, last.start)
		}
		if last.comma >= 0 {
			comma = ","
		} else {
			head = head[:last.value.EndOffset] + "," + head[last.value.EndOffset:]
		}
	}
	eol := newline(text)
	return head + eol + indent + label + encode(text, value, indent) + comma + eol + outer + text[closer:]
}

func encode(text string, value any, indent string) string {
	var out strings.Builder
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	enc.SetIndent(indent, indentStep)
	if err := enc.Encode(value); err != nil {
		panic(err) // Only a channel or a function gets here: the caller's bug.
	}
	return strings.ReplaceAll(strings.TrimSuffix(out.String(), "\n"), "\n", newline(text))
}

func indentAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func newline(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
