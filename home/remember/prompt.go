package remember

import (
	"strings"
	"text/template"

	"clawa/assets/prompts"
	"clawa/home/budget"
	"clawa/memory/plain"
	"clawa/memory/store"
)

// owns says what belongs in each living document, in the order in which they are sent.
var owns = [...]string{
	"The agent's own identity, voice and taste. It rarely changes, and only when the human asks",
	"The human: who they are, what they prefer, how they like to work with the agent",
	"The crew: which agents there are, and what each is for",
	"Open questions, and things worth returning to. Remove those that have been settled",
	"Tools, accounts and machines, and how to use them",
}

// instructions is the consolidator's whole prompt, with the budgets as the draft leaves them.
func instructions(d *draft, job Job) (string, error) {
	type document struct{ Path, Owns, Room string }
	facts := struct {
		Name, Vault, Room, Left string
		Documents               []document
	}{Name: d.home.Clawa.Name, Vault: d.home.Vault}
	if job.FromLowerRoom() {
		facts.Room = job.Room
	}
	left, together := d.budgets()
	facts.Left = plain.Number(together)
	for i, path := range d.documents {
		room := roomLeft(left[i])
		if _, err := d.Read(path); err != nil {
			room = "cannot be used"
		}
		facts.Documents = append(facts.Documents, document{path, owns[i], room})
	}
	prompt, err := template.New("consolidator").Parse(prompts.Consolidator)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	err = prompt.Execute(&b, facts)
	return b.String(), err
}

// budgets returns how much each document can grow before something is cut, which
// is negative if it is cut already, and how much they can all grow together.
func (d *draft) budgets() (left []int, together int) {
	texts := make([]string, len(d.documents))
	for i, path := range d.documents {
		file, err := d.Read(path)
		if err != nil {
			file, _ = d.home.Store.Read(path) // out of reach, but it uses the budget all the same
		}
		text, _ := store.Decode(file.Data)
		texts[i] = d.scanner.Mask(text)
	}
	shares := d.limits.Fit(texts)
	together = d.limits.Total
	for _, share := range shares {
		together = max(0, together-share.Charge())
	}
	for i, share := range shares {
		left = append(left, min(share.Allowance-budget.Units(texts[i]), together))
	}
	return left, together
}

func roomLeft(left int) string {
	if left < 0 {
		return "none: it is " + plain.Count(-left, "character") + " over its budget"
	}
	return plain.Count(left, "character")
}
