// Package spec reads and edits a PULSE.md: its schedule, quiet hours and
// grants. It is pure and knows nothing of homes, so the baseline, the checks
// and the scheduler all agree on what a line means.
package spec

import (
	"fmt"
	"slices"
	"strings"

	"clawa/home/trust"
)

// Pulse is what one PULSE.md says.
type Pulse struct {
	Title    string
	Schedule Schedule
	Quiet    Quiet
	Enabled  bool
	Grants   trust.Grants // asked for; they hold only once this version is reviewed
	Body     string
	Problems []Problem
}

// Problem is a line that cannot be used as written.
type Problem struct {
	Line    int
	Message string
	Fix     string
	Fatal   bool // the pulse cannot run; otherwise it runs without that grant
}

// Parse reads the decoded text of a PULSE.md. Faults are listed in Problems.
func Parse(text string) Pulse {
	p := Pulse{Enabled: true}
	head, ok := split(text)
	if !ok {
		p.fatal(1, "the pulse has no front matter", "start the file with title: and schedule: between two --- lines")
		return p
	}
	p.Body = strings.TrimSpace(strings.ReplaceAll(strings.Join(head.lines[head.end+1:], ""), "\r\n", "\n"))

	title, _ := head.last("title")
	if p.Title = unquote(title.value); p.Title == "" {
		p.fatal(title.line(), "the pulse has no title", "add a line such as title: Morning brief")
	}
	var err error
	schedule, _ := head.last("schedule")
	if p.Schedule, err = ParseSchedule(schedule.scalar()); err != nil {
		p.fatal(schedule.line(), err.Error(), "write "+Grammar)
	}
	quiet, _ := head.last("quiethours")
	if p.Quiet, err = parseQuiet(quiet.scalar()); err != nil {
		p.fatal(quiet.line(), err.Error(), "write two different times, such as quietHours: 22:00-7:00")
	}
	enabled, _ := head.last("enabled")
	switch value := strings.ToLower(enabled.scalar()); value {
	case "", "true", "yes", "on":
	case "false", "no", "off":
		p.Enabled = false
	default:
		p.fatal(enabled.line(), fmt.Sprintf("enabled is %q", value), "write true or false")
	}
	p.readGrants(head)
	return p
}

// Fault returns the first problem that keeps the pulse from running.
func (p Pulse) Fault() (Problem, bool) {
	if i := slices.IndexFunc(p.Problems, func(p Problem) bool { return p.Fatal }); i >= 0 {
		return p.Problems[i], true
	}
	return Problem{}, false
}

func (p *Pulse) fatal(line int, message, fix string) {
	p.Problems = append(p.Problems, Problem{Line: line, Message: message, Fix: fix, Fatal: true})
}
