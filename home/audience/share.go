package audience

import (
	"errors"
	"fmt"
	"slices"

	"clawa/home"
	"clawa/home/trust"
	"clawa/memory/diff"
	"clawa/memory/store"
)

// Plan is a change of sharing, worked out and not yet made.
type Plan struct {
	Widened Widened

	home   *home.Home
	label  string
	edit   Edit
	change store.Change
}

// Share sets, as the owner, the audience of the section that holds a line (from
// 1), or of the whole page when line is 0.
func Share(h *home.Home, file string, line int, tier trust.Tier) error {
	plan, err := PlanShare(h, file, line, tier)
	if err != nil {
		return err
	}
	return plan.Apply()
}

// PlanShare is Share up to the point of writing, so that the owner can first be
// told whom the lines would reach.
func PlanShare(h *home.Home, file string, line int, tier trust.Tier) (*Plan, error) {
	if err := home.OwnerOnly("change what is shared"); err != nil {
		return nil, err
	}
	if _, err := h.Ledger(); err != nil {
		return nil, err
	}
	plan, err := planShare(h, file, line, tier)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return plan, nil
}

// Apply makes the change as one step that can be undone, unless the file has
// changed since it was planned.
func (p *Plan) Apply() error {
	ledger, err := p.home.Ledger()
	if err != nil {
		return err
	}
	return ledger.EditAs(p.label, p.change, func(reviewed store.File) ([]byte, error) {
		if text, _ := store.Decode(reviewed.Data); text != p.edit.Reviewed {
			return nil, fmt.Errorf("%s was reviewed meanwhile: try again", p.edit.Path)
		}
		if p.edit.NewReviewed == p.edit.Reviewed {
			return reviewed.Data, nil
		}
		return store.Encode(p.edit.NewReviewed, reviewed.Data), nil
	})
}

func planShare(h *home.Home, file string, line int, tier trust.Tier) (*Plan, error) {
	switch {
	case !shareable(h, file):
		return nil, errors.New("only documents, instructions and pages can be shared")
	case tier != trust.T1 && privateIn(h)(file):
		return nil, errors.New("private memory is never shared: move the page out of private/ first")
	}
	e := Edit{Path: h.Canonical(file)}
	current, err := h.Store.Read(e.Path)
	if err != nil {
		return nil, err
	}
	if !current.Exists() {
		return nil, errors.New("there is no such file")
	}
	if e.Current, err = store.Decode(current.Data); err != nil {
		return nil, err
	}
	if e.Reviewed, err = h.ReviewedText(e.Path); err != nil {
		return nil, err
	}
	if e.NewCurrent, err = trust.SetSharing(e.Current, line, tier); err != nil {
		return nil, err
	}
	var sure bool
	if e.NewReviewed, sure = shareReviewed(e, line, tier); !sure {
		// Narrowing acts at once whatever is reviewed, and must never be refused.
		if e.NewReviewed = e.Reviewed; widens(e.Current, e.NewCurrent) || tier != trust.T1 && e.Current == e.NewCurrent {
			return nil, errors.New("this part has changes waiting in Review: accept or reject them first")
		}
	}
	return &Plan{
		Widened: Widening(h, e),
		home:    h,
		label:   fmt.Sprintf("set sharing in %s to %v", e.Path, tier),
		change:  store.Change{Path: e.Path, Expect: current.Version, Data: store.Encode(e.NewCurrent, current.Data)},
		edit:    e,
	}, nil
}

// shareReviewed puts the marker under the same heading of the reviewed version.
// It is not sure if the heading is new, or if the reviewed section holds lines
// that the owner does not see there now: a later edit could bring them back.
func shareReviewed(e Edit, line int, tier trust.Tier) (text string, sure bool) {
	if e.Reviewed == e.Current {
		return e.NewCurrent, true
	}
	heading := 0
	for _, section := range trust.ReadSharing(e.Current).Sections {
		if section.Line <= line {
			heading = section.Line
		}
	}
	old := heading
	for _, hunk := range diff.Hunks(e.Reviewed, e.Current) {
		if hunk.NewStart < heading && heading <= hunk.NewEnd() {
			return "", false
		} else if hunk.NewStart < heading {
			old += len(hunk.Old) - len(hunk.New)
		}
	}
	isHeading := slices.ContainsFunc(trust.ReadSharing(e.Reviewed).Sections, func(s trust.Section) bool { return s.Line == old })
	text, err := trust.SetSharing(e.Reviewed, old, tier)
	if err != nil || e.Reviewed == "" || heading > 0 && !isHeading {
		return "", false
	}
	for t := trust.T2; t <= trust.T4; t++ {
		unseen := func(reviewed, current string) int {
			return count(trust.Seen(reviewed, reviewed, t)) - count(trust.Seen(reviewed, current, t))
		}
		if unseen(text, e.NewCurrent) > unseen(e.Reviewed, e.Current) {
			return "", false
		}
	}
	return text, true
}

func widens(before, after string) bool {
	for tier := trust.T2; tier <= trust.T4; tier++ {
		if count(trust.Seen(after, after, tier)) > count(trust.Seen(before, before, tier)) {
			return true
		}
	}
	return false
}
