package preview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"clawa/memory/plain"
)

// Reading is a request's body, laid out for a person. What it does not recognise
// stays as JSON, so that only the data of images is left out.
type Reading struct {
	Settings string // A line for each member that is neither prompt, tool nor message.
	System   string
	Tools    []Block
	Messages []Block
}

// Block is one tool, or one message titled by its role.
type Block struct {
	Title, Text string
	Size        int // Its bytes in the body.
}

// Read lays the request out.
func (r *Request) Read() Reading {
	var reading Reading
	if !gjson.Valid(r.Body) {
		return Reading{Settings: r.Body}
	}
	var settings, system []string
	for key, value := range gjson.Parse(r.Body).ForEach {
		switch name := key.Str; {
		case name == "system" || name == "instructions":
			system = append(system, content(value))
		case name == "tools" && value.IsArray():
			for _, tool := range value.ForEach {
				reading.Tools = append(reading.Tools, readTool(tool))
			}
		case slices.Contains([]string{"messages", "input", "contents"}, name) && value.IsArray():
			for _, item := range value.ForEach {
				message := Block{cmp.Or(item.Get("role").Str, item.Get("type").Str), content(item), len(item.Raw)}
				if reading.Messages == nil && (message.Title == "system" || message.Title == "developer") {
					system = append(system, message.Text)
				} else {
					reading.Messages = append(reading.Messages, message)
				}
			}
		default:
			settings = append(settings, name+": "+indented(value))
		}
	}
	reading.Settings, reading.System = strings.Join(settings, "\n"), strings.Join(system, "\n\n")
	return reading
}

func readTool(tool gjson.Result) Block {
	if function := tool.Get("function"); function.IsObject() {
		tool = function
	}
	return Block{cmp.Or(tool.Get("name").Str, tool.Get("type").Str), members(tool, "description", "name", "type"), len(tool.Raw)}
}

// content words a message, or any piece of one.
func content(value gjson.Result) string {
	switch {
	case value.IsArray():
		var pieces []string
		for _, piece := range value.ForEach {
			pieces = append(pieces, content(piece))
		}
		return strings.Join(pieces, "\n\n")
	case !value.IsObject():
		return value.String()
	case strings.Contains(value.Get("type").Str, "image"):
		return "[an image: " + plain.Size(int64(len(value.Raw))) + " encoded]"
	case value.Get("text").Exists():
		return members(value, "text", "type", "cache_control")
	case value.Get("output").Exists():
		return members(value, "output", "type")
	}
	return members(value, "content", "role", "cache_control")
}

// members gives an object's main member as text, then the others by name, but
// for those that are omitted or empty.
func members(object gjson.Result, main string, omit ...string) string {
	lines := []string{content(object.Get(main))}
	for key, value := range object.ForEach {
		if key.Str != main && !slices.Contains(omit, key.Str) && value.Raw != "[]" {
			lines = append(lines, key.Str+": "+indented(value))
		}
	}
	if lines[0] == "" {
		lines = lines[1:]
	}
	return strings.Join(lines, "\n")
}

func indented(value gjson.Result) string {
	if value.Type != gjson.JSON {
		return value.String()
	}
	return strings.TrimSpace(value.Get(`@pretty:{"width":60}`).Raw)
}
