package audience

import (
	"strings"

	"clawa/home/trust"
	"clawa/memory"
)

// unnamed is what a main Clawa with no name is called, which tells nothing.
const unnamed = "Clawa"

// NameAdvice tells the owner why Name is empty.
const NameAdvice = "the agent's name: put it in the title of CLAW.md, or in a shared line there"

// Name returns what the Clawa may be called in the room, or "". The name is kept
// in .pi/claw.jsonc, which the agent can edit and nobody reviews. So below T1 it
// counts only if the reviewed CLAW.md has it in its title, or in a shared line.
func (v *View) Name() string {
	name, file := v.home.Clawa.Name, v.home.Documents()[0]
	seen, _ := v.Read(file) // Below T1 it cannot fail.
	reviewed, _ := v.home.ReviewedText(file)
	headings := memory.Headings(reviewed)
	titled := len(headings) > 0 && headings[0].Level == 1 && strings.Contains(headings[0].Text, name)
	if v.room.Tier == trust.T1 || name == unnamed || titled || strings.Contains(seen.Text, name) {
		return name
	}
	return ""
}
