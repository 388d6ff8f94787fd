package discord

import (
	"slices"
	"strconv"
	"strings"
)

// A block is a part of the model's final message that is meant to be posted.
type block struct {
	handle int // the message that it answers; 0 for the channel
	text   string
}

// blocks finds the [mN] and [c] blocks of a final message. A block runs to the
// next marker or to a line "[end]". A marker inside a code fence is ordinary
// text, and so is one that repeats, with the words after it, what someone said.
func blocks(message string, said []string) []block {
	var (
		found []block
		body  []string
		open  bool
		code  fence
	)
	finish := func() {
		if open {
			found[len(found)-1].text = strings.TrimSpace(strings.Join(body, "\n"))
		}
		body, open = nil, false
	}
	heard := squeeze(strings.Join(said, "\x00"))
	lines := strings.Split(strings.ReplaceAll(message, "\r\n", "\n"), "\n")
	for i, line := range lines {
		if code == "" {
			if strings.HasPrefix(line, "[end]") {
				finish()
				continue
			}
			if handle, rest, ok := marker(line); ok && !strings.Contains(heard, opening(lines[i:], rest)) {
				finish()
				found, open, line = append(found, block{handle: handle}), true, rest
			}
		}
		code = code.after(line)
		body = append(body, line)
	}
	finish()
	return slices.DeleteFunc(found, func(b block) bool { return b.text == "" })
}

// marker reads "[c]" or "[m12]" at the very start of a line, and an optional colon.
func marker(line string) (handle int, rest string, ok bool) {
	name, rest, closed := strings.Cut(line, "]")
	if name, ok = strings.CutPrefix(name, "["); !ok || !closed || strings.HasPrefix(rest, "(") {
		return 0, "", false
	}
	if name = strings.Trim(name, " "); name != "c" {
		if handle, ok = parseHandle(name); !ok {
			return 0, "", false
		}
	}
	return handle, strings.TrimPrefix(strings.TrimLeft(rest, " \t"), ":"), true
}

func parseHandle(name string) (int, bool) {
	n, _ := strconv.Atoi(strings.TrimPrefix(name, "m"))
	return n, n > 0 && name == handleName(n)
}

func handleName(n int) string { return "m" + strconv.Itoa(n) }

// opening is a marker with its first line of text, which may be the next line.
func opening(lines []string, rest string) string {
	if squeeze(rest) == "" {
		for _, line := range lines[1:] {
			if squeeze(line) != "" {
				return squeeze(lines[0] + line)
			}
		}
	}
	return squeeze(lines[0])
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// A fence is the line that opened the current code block; empty outside one.
type fence string

func (f fence) mark() string {
	return string(f[:len(f)-len(strings.TrimLeft(string(f), string(f[:1])))])
}

func (f fence) after(line string) fence {
	line = strings.TrimSpace(line)
	switch {
	case f != "":
		if strings.HasPrefix(line, f.mark()) && strings.Trim(line, string(f[:1])) == "" {
			return ""
		}
	case strings.HasPrefix(line, "~~~"), strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`"):
		return fence(line)
	}
	return f
}
