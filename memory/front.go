package memory

import (
	"strings"
)

const bom = "\uFEFF"

// Front is the block between two "---" lines at the top of a page. It is read
// line by line rather than as YAML, so that one bad line costs only that line.
type Front struct {
	End   int // where the body starts; 0 when the page has no front matter
	Lines int // how many lines it takes, both fences included

	text string // the page up to End
}

// Field is one top-level key of the front matter.
type Field struct {
	Key        string   // as written, unquoted
	Value      string   // unquoted, without a trailing comment
	Items      []string // the entries of a "- item" or "[a, b]" list
	Line       int
	Start, End int // its lines in the page, with the last line end
}

// FrontMatter finds the front matter of text. A block that is never closed is
// not front matter.
func FrontMatter(text string) Front {
	first, at := cutLine(text, 0)
	if trimBlanks(strings.TrimPrefix(first, bom)) != "---" {
		return Front{}
	}
	for lines := 2; at < len(text); lines++ {
		var line string
		line, at = cutLine(text, at)
		if line = trimBlanks(line); line == "---" || line == "..." {
			return Front{End: at, Lines: lines, text: text[:at]}
		}
	}
	return Front{}
}

// Fields lists the top-level keys in order, duplicates included.
func (f Front) Fields() []Field {
	var fields []Field
	_, at := cutLine(f.text, 0)
	for number := 2; number < f.Lines; number++ {
		line, next := cutLine(f.text, at)
		bare := strings.TrimSpace(line)
		switch {
		case bare == "" || bare[0] == '#':
		case line[0] == ' ' || line[0] == '\t' || line[0] == '-':
			if len(fields) > 0 {
				fields[len(fields)-1].extend(bare, next)
			}
		default:
			if key, value, ok := strings.Cut(line, ":"); ok {
				fields = append(fields, newField(key, value, number, at, next))
			}
		}
		at = next
	}
	return fields
}

func newField(key, value string, line, start, end int) Field {
	field := Field{Key: scalar(key), Value: scalar(value), Line: line, Start: start, End: end}
	switch value = strings.TrimSpace(value); {
	case strings.HasPrefix(value, "[") && !strings.HasPrefix(value, "[["):
		field.Items = splitList(strings.Trim(field.Value, "[]"))
	case strings.Trim(value, "|>+-") == "":
		field.Value = ""
	}
	return field
}

// extend adds a continuation line to the field.
func (f *Field) extend(line string, end int) {
	f.End = end
	if item, ok := strings.CutPrefix(line, "- "); ok && f.Value == "" {
		f.Items = append(f.Items, scalar(item))
	} else if f.Items == nil {
		f.Value = strings.TrimSpace(f.Value + " " + line)
	}
}

// Get returns the last field with this key, in any letter case.
func (f Front) Get(key string) (field Field, ok bool) {
	for _, candidate := range f.Fields() {
		if strings.EqualFold(candidate.Key, key) {
			field, ok = candidate, true
		}
	}
	return field, ok
}

// List returns the field's items, or else its value split at commas.
func (f Field) List() []string {
	if f.Items != nil {
		return f.Items
	}
	return splitList(f.Value)
}

func splitList(value string) []string {
	items := []string{}
	for item := range strings.SplitSeq(value, ",") {
		if item = scalar(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// scalar drops the quotes around a value and the comment after it.
func scalar(value string) string {
	value = strings.TrimSpace(value)
	if value == "" || value[0] == '#' {
		return ""
	}
	if quote := value[0]; quote == '"' || quote == '\'' {
		for end := 1; end < len(value); end++ {
			rest := strings.TrimSpace(value[end+1:])
			if value[end] != quote || rest != "" && rest[0] != '#' {
				continue
			}
			if quote == '"' {
				return strings.ReplaceAll(value[1:end], `\"`, `"`)
			}
			return strings.ReplaceAll(value[1:end], "''", "'")
		}
	}
	value, _, _ = strings.Cut(value, " #")
	return strings.TrimSpace(value)
}
