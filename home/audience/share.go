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
	p, err := PlanShare(h, file, line, tier)
	if err != nil {
		return err
	}
	return p.Apply()
}

// PlanShare is Share up to the point of writing, so that the owner can first be
// told whom the lines would reach.
func PlanShare(h *home.Home, file string, line int, tier trust.Tier) (*Plan, error) {
	return plan(h, file, tier, func(e *Edit) error {
		before := trust.ReadSharing(e.Current)
		chosen, at := before.At(line)
		if err := e.mark(line, tier); err != nil || tier > chosen.Tier {
			return err
		}
		// What the owner keeps back must not stay open through a marker inside it.
		sections := trust.ReadSharing(e.NewCurrent).Sections
		for i := at + 1; i < len(sections) && sections[i].Level > chosen.Level; i++ {
			if sections[i].Tier > tier {
				if err := e.mark(sections[i].Line, tier); err != nil {
					return err
				}
				sections = trust.ReadSharing(e.NewCurrent).Sections
			}
		}
		return nil
	})
}

// PlanSections plans, as one step, which sections of a file a tier sees. wanted
// has an answer for each section of the file as it was shown, in order.
func PlanSections(h *home.Home, shown Shared, tier trust.Tier, wanted []bool) (*Plan, error) {
	return plan(h, shown.Path, tier, func(e *Edit) error {
		if e.Current != shown.text {
			return errors.New("it has changed meanwhile: try again")
		}
		for i, want := range wanted {
			// A parent's new marker may have settled this section, or moved it.
			section := trust.ReadSharing(e.NewCurrent).Sections[i]
			var err error
			if want && !holds(trust.Seen(e.NewReviewed, e.NewCurrent, tier), section.Line) {
				err = e.mark(section.Line, max(tier, section.Tier))
			} else if !want && tier.Sees(section.Tier) {
				err = e.mark(section.Line, trust.T1)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Narrowed says which lines the plan would take from which rooms.
func (p *Plan) Narrowed() Widened {
	e := p.edit
	return Widening(p.home, Edit{Path: e.Path, Reviewed: e.NewReviewed, Current: e.NewCurrent, NewReviewed: e.Reviewed, NewCurrent: e.Current})
}

// Apply makes the change as one step that can be undone, unless the file has
// changed since it was planned.
func (p *Plan) Apply() error {
	if p.edit.NewCurrent == p.edit.Current && p.edit.NewReviewed == p.edit.Reviewed {
		return nil
	}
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

func plan(h *home.Home, file string, tier trust.Tier, mark func(*Edit) error) (_ *Plan, err error) {
	if err := home.OwnerOnly("change what is shared"); err != nil {
		return nil, err
	}
	if _, err := h.Ledger(); err != nil {
		return nil, err
	}
	defer func() {
		if _, named := errors.AsType[*store.FileError](err); err != nil && !named {
			err = fmt.Errorf("%s: %w", file, err)
		}
	}()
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
	e.NewReviewed, e.NewCurrent = e.Reviewed, e.Current
	if err := mark(&e); err != nil {
		return nil, err
	}
	return &Plan{
		Widened: Widening(h, e),
		home:    h,
		label:   fmt.Sprintf("set sharing in %s to %v", e.Path, tier),
		change:  store.Change{Path: e.Path, Expect: current.Version, Data: store.Encode(e.NewCurrent, current.Data)},
		edit:    e,
	}, nil
}

// mark sets one marker in both new versions.
func (e *Edit) mark(line int, tier trust.Tier) (err error) {
	step := Edit{Reviewed: e.NewReviewed, Current: e.NewCurrent}
	if step.NewCurrent, err = trust.SetSharing(step.Current, line, tier); err != nil {
		return err
	}
	reviewed, sure := shareReviewed(step, line, tier)
	switch {
	case sure:
		e.NewReviewed = reviewed
	// A narrowing acts at once whatever is reviewed, and is never refused.
	case widens(step.Current, step.NewCurrent) || tier != trust.T1 && step.Current == step.NewCurrent:
		return errors.New("this part has changes waiting in Review: accept or reject them first")
	}
	e.NewCurrent = step.NewCurrent
	return nil
}

// shareReviewed puts the marker under the same heading of the reviewed version.
// It is not sure if the heading is new, or if the reviewed section holds lines
// that the owner does not see there now: a later edit could bring them back.
func shareReviewed(e Edit, line int, tier trust.Tier) (text string, sure bool) {
	if e.Reviewed == e.Current {
		return e.NewCurrent, true
	}
	sharing := trust.ReadSharing(e.Current)
	section, _ := sharing.At(line)
	heading, old := section.Line, section.Line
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
