package trust

import (
	"errors"
	"fmt"
)

// Entry is one room of the trust list.
type Entry struct {
	Key   string `json:"key"`
	Tier  Tier   `json:"tier"`
	Owner string `json:"owner,omitempty"` // in a direct room, the only sender who is heard
	Name  string `json:"name,omitempty"`  // for the owner's eyes; never sent
}

// Check reports why the entry cannot stand. Such a room is T5.
func (e Entry) Check() error {
	key, err := ParseKey(e.Key)
	switch {
	case err != nil:
		return err
	case e.Tier < T1 || e.Tier > T5:
		return errors.New("its tier is not one of T1 to T5")
	case e.Tier == T1 && key.Kind == Unstated:
		return errors.New("a key that does not state its kind can never be T1: use <platform>:direct:<id>")
	case e.Tier == T1 && key.Kind != Direct:
		return fmt.Errorf("a %s can never be T1, even when its owner speaks: use T2, T3 or T4", key.Kind)
	case e.Tier == T1 && e.Owner == "":
		return errors.New("a T1 room needs the sender id of its owner")
	case e.Owner != "":
		return CheckSender(e.Owner)
	}
	return nil
}

// onlyOwner is the one sender who is heard in the room, or "" if anyone is.
func (e Entry) onlyOwner() string {
	if key, _ := ParseKey(e.Key); key.Kind == Direct {
		return e.Owner
	}
	return ""
}

// List is the trust list. Whatever it does not name is T5.
type List []Entry

// Find returns the entry for a room. The error says why the room is T5 although
// it is listed.
func (l List) Find(key string) (entry Entry, listed bool, err error) {
	key = Canonical(key)
	for _, e := range l {
		if Canonical(e.Key) != key {
			continue
		}
		if listed {
			return entry, true, errors.New("it is listed more than once")
		}
		entry, listed = e, true
	}
	if !listed {
		return Entry{}, false, nil
	}
	return entry, true, entry.Check()
}

// TierOf returns the tier that a room is listed at, whoever speaks, and T5 if it is not.
func (l List) TierOf(key string) Tier {
	if entry, listed, err := l.Find(key); listed && err == nil {
		return entry.Tier
	}
	return T5
}

// Decide is the intake check: the room that a gateway's key and sender get.
// It never returns the terminal or a pulse.
func (l List) Decide(key, sender string) Room {
	refuse := func(reason string) Room { return Refused(key, sender, reason) }
	if _, err := ParseKey(key); err != nil {
		return refuse(err.Error())
	}
	entry, listed, err := l.Find(key)
	switch owner := entry.onlyOwner(); {
	case !listed:
		return refuse("not in the trust list")
	case err != nil:
		return refuse("its entry in the trust list is invalid: " + err.Error())
	case entry.Tier == T5:
		return refuse("listed as T5")
	case owner != "" && sender != owner:
		return refuse("the sender is not the listed owner of this direct room")
	case entry.Tier == T1:
		return Room{Key: key, Tier: T1, Sender: sender, Reason: "a listed direct room, and its owner is speaking"}
	}
	return Room{Key: key, Tier: entry.Tier, Sender: sender, Reason: "listed as " + entry.Tier.String()}
}

// Stricter returns the list that gives every key and sender the lower of the
// two tiers that reviewed and current give it. It keeps current's order and
// names, and its invalid entries, so that a refusal can say what is wrong.
func Stricter(reviewed, current List) List {
	byKey := map[string]List{}
	for _, e := range reviewed {
		key := Canonical(e.Key)
		byKey[key] = append(byKey[key], e)
	}
	list := make(List, 0, len(current))
	for _, e := range current {
		if e.Check() == nil {
			old, listed, err := byKey[Canonical(e.Key)].Find(e.Key)
			e.Tier = max(e.Tier, old.Tier)
			switch owner := old.onlyOwner(); {
			case !listed || err != nil || owner != "" && e.Owner != "" && e.Owner != owner:
				e.Tier = T5
			case owner != "":
				e.Owner = owner
			}
		}
		list = append(list, e)
	}
	return list
}

// Widened returns the entries of after under which some sender gets more than
// under before.
func Widened(before, after List) List {
	var wider List
	for i, now := range Stricter(before, after) {
		if e := after[i]; e.Tier != T5 && (now.Tier != e.Tier || now.Owner != e.Owner) {
			wider = append(wider, e)
		}
	}
	return wider
}
