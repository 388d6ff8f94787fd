package touched

import (
	"path/filepath"
	"slices"
	"strings"
)

// telling is how long a line must be to show which file it came from.
const telling = 8

// Printed returns the files, among those that the call touched, of which its
// output holds a line. text gives a file's text, or "" to pass over it.
func (c Call) Printed(text func(name string) string) []string {
	// By their ends, since grep and cat -n put something before each line.
	output := map[string][]string{}
	var matches strings.Builder
	for line := range strings.Lines(c.Output) {
		if strings.Contains(line, ":") {
			matches.WriteString(line)
		}
		if line = strings.TrimSpace(line); len(line) >= telling {
			end := line[len(line)-telling:]
			output[end] = append(output[end], line)
		}
	}
	c.Output = matches.String() // A name that is only listed shows nothing of its file.

	var names []string
	for _, name := range c.Paths() {
		matched, _ := filepath.Glob(name)
		names = append(append(names, name), matched...)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		for line := range strings.Lines(text(name)) {
			line = strings.TrimSpace(line)
			ends := func(printed string) bool { return strings.HasSuffix(printed, line) }
			if len(line) >= telling && slices.ContainsFunc(output[line[len(line)-telling:]], ends) {
				return false
			}
		}
		return true
	})
}
