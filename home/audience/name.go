package audience

import (
	"strings"

	"clawa/home/trust"
	"clawa/memory"
)

// NameAdvice tells the owner why a room does not get the Clawa's own name.
const NameAdvice = "the agent's name: put it in the title of CLAW.md, or in a shared line there"

// Name returns what the Clawa is called in the room. Its name is kept in
// .pi/claw.jsonc, which the agent can edit and nobody reviews. So below T1 that
// counts only if the reviewed CLAW.md has it in its title, or in a shared line.
func (v *View) Name() string {
	name := v.home.Clawa.Name
	if v.room.Tier == trust.T1 {
		return name
	}
	file := v.home.Documents()[0]
	seen, _ := v.Read(file)                  // Below T1 it cannot fail.
	reviewed, _ := v.home.ReviewedText(file) // Unreadable is unreviewed.
	headings := memory.Headings(reviewed)
	if len(headings) > 0 && headings[0].Level == 1 && strings.Contains(headings[0].Text, name) || strings.Contains(seen.Text, name) {
		return name
	}
	return "Clawa"
}
