package spec

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"clawa/home/trust"
)

func (f field) isGrant() bool { return f.key == "tools" || f.key == "channels" || f.key == "read" }

// StripGrants removes the tools, channels and read lines. A baseline holds the
// result, so that grants wait in the review queue like any other change.
func StripGrants(text string) string {
	h, ok := split(text)
	if !ok {
		return text
	}
	for _, f := range h.fields {
		if f.isGrant() {
			h.drop(f)
		}
	}
	return strings.Join(h.lines, "")
}

// AskGrants adds an empty tools line to a pulse that names no grant. Written as
// an unreviewed change, it holds the pulse until the owner accepts or edits it.
func AskGrants(text string) string {
	if h, _ := split(text); slices.ContainsFunc(h.fields, field.isGrant) {
		return text
	}
	return Set(text, "tools", "none # what this pulse may use, such as: bash, discord_send")
}

func (p *Pulse) readGrants(h header) {
	grant := func(key string, clean func(string) (string, error)) (values []string) {
		f, _ := h.last(key)
		seen := map[string]bool{}
		for _, item := range f.list() {
			value, err := clean(item)
			if err != nil {
				p.Problems = append(p.Problems, Problem{
					Line:    f.line(),
					Message: fmt.Sprintf("%s: %q is not granted: %v", key, item, err),
					Fix:     "correct it or remove it",
				})
			} else if !seen[value] {
				seen[value] = true
				values = append(values, value)
			}
		}
		return values
	}
	p.Grants = trust.Grants{Tools: grant("tools", toolName), Channels: grant("channels", ChannelKey), Read: grant("read", readPath)}
	if f, _ := h.last("channels"); len(f.value) > 1 && f.value[0] == '#' && f.value[1] != ' ' {
		p.Problems = append(p.Problems, Problem{Line: f.line(), Message: "channels: a #name reads as a comment", Fix: "give the channel's id"})
	} else if len(p.Grants.Channels) > 0 && !slices.ContainsFunc(p.Grants.Tools, func(tool string) bool { return strings.HasPrefix(tool, "discord_") }) {
		p.Problems = append(p.Problems, Problem{Line: f.line(), Message: "channels: the pulse has no tool to post with", Fix: "add discord_send to tools:"})
	}
}

// ParseIn is Parse, with a problem for each read grant that names nothing readable,
// as after a rename. The pulse would otherwise run without it, and say nothing.
func ParseIn(text string, readable func(path string) bool) Pulse {
	p := Parse(text)
	for _, name := range slices.DeleteFunc(slices.Clone(p.Grants.Read), readable) {
		h, _ := split(text)
		f, _ := h.last("read")
		p.Problems = append(p.Problems, Problem{
			Line:    f.line(),
			Message: fmt.Sprintf("read: %q is no document, page or folder of this home", name),
			Fix:     "give its path from the home's root, in the same letter case",
		})
	}
	return p
}

func toolName(name string) (string, error) {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	if strings.Trim(name, letters) != "" || name[0] == '-' {
		return "", errors.New("name each tool in full, with commas between")
	}
	if !trust.Grantable(strings.ToLower(name)) {
		return "", errors.New("that tool is for T1 only")
	}
	if lower := strings.ToLower(name); fullAccess(lower) || confined(lower) {
		return lower, nil
	}
	return name, nil
}

// ChannelKey turns a channel id, dm:<user id> or a Discord room key into a room key.
func ChannelKey(name string) (string, error) {
	kind, id, ok := strings.Cut(strings.TrimPrefix(name, "discord:"), ":")
	if !ok {
		kind, id = "channel", kind
	}
	if kind == "dm" {
		kind = "direct"
	}
	if id == "" || id == "dm" || strings.ContainsAny(id, "#*: \t") || !slices.Contains([]string{"channel", "direct", "group"}, kind) {
		return "", errors.New("give a channel id, dm:<user id> or a Discord room key")
	}
	return "discord:" + kind + ":" + id, nil
}

func readPath(name string) (string, error) {
	clean := path.Clean(name)
	switch {
	case trust.Private(clean):
		return "", errors.New("private memory never reaches a pulse")
	case !fs.ValidPath(clean), clean[0] == '.', strings.Contains(clean, "*"):
		return "", errors.New("name a document, page or folder by its path from the home's root")
	}
	return clean, nil
}

// fullAccess reports whether a tool reaches whatever the user's account can.
func fullAccess(tool string) bool {
	return slices.Contains([]string{"bash", "powershell", "codemode", "read", "write", "edit", "grep", "find", "ls"}, tool)
}

// confined reports whether a tool is one of ours, which keep to the room's view.
func confined(tool string) bool {
	return slices.Contains([]string{"clawa_memory", "clawa_history", "discord_send", "discord_history"}, tool)
}

// Risk is one plain statement of what a pulse's grants allow.
type Risk struct {
	Rule    string // pulse-full-access, pulse-overhears or pulse-grant
	Message string
}

// Risks says what the grants would allow, worst first. tierOf gives the tier
// at which a room is listed, and T5 for one that is not.
func (p Pulse) Risks(tierOf func(room string) trust.Tier) []Risk {
	var risks []Risk
	g := p.Grants
	full := slices.IndexFunc(g.Tools, fullAccess)
	if full >= 0 {
		risks = append(risks, Risk{"pulse-full-access", g.Tools[full] + " means full access: unattended, this pulse can reach every file you can, private memory included"})
	}
	knows, beyond := trust.T2, "text shared with T2"
	if full >= 0 {
		knows, beyond = trust.T1, "every file"
	} else if len(g.Read) > 0 {
		knows, beyond = trust.T1, "all of "+strings.Join(g.Read, ", ")
	}
	for _, room := range g.Channels {
		if tier := tierOf(room); tier > knows {
			risks = append(risks, Risk{"pulse-overhears", fmt.Sprintf("this pulse may read %s, which is more than %s (%s) may hear", beyond, room, tier)})
		}
	}
	if may := Describe(g); may != "" {
		risks = append(risks, Risk{"pulse-grant", "this pulse may " + may})
	}
	return risks
}

// Describe words grants to follow "may". It is empty when there are none.
func Describe(g trust.Grants) string {
	var parts []string
	add := func(verb string, values []string) {
		if len(values) > 0 {
			parts = append(parts, verb+" "+strings.Join(values, ", "))
		}
	}
	add("use", g.Tools)
	add("read", g.Read)
	add("post to", g.Channels)
	return strings.Join(parts, "; ")
}
