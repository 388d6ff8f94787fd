package browse

import (
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/draft"
	"clawa/home/prompt"
	"clawa/memory/plain"
	"clawa/tui/screen"
)

func documentShelf() *shelf {
	return &shelf{
		name: "Documents", list: listDocuments,
		outdated: func(_ *shelf, _ *screen.Env, c screen.Changed) bool { return c.State || outsideVault(c) },
	}
}

// listDocuments lists all that is outside the vault: the acting Clawa's
// documents in the order in which they are sent, then the rest by kind.
func listDocuments(from holdings) (listing, error) {
	h := from.home
	own, sent := documentsOf(h)
	if !h.Clawa.IsMain() {
		house := fileNode(home.Instructions, home.Instructions)
		house.note, own = "the home's", slices.Insert(own, 0, house)
	}
	roots := append([]*node{heading("Sent with every call")}, own...)
	section := func(title string, nodes []*node) {
		if len(nodes) > 0 {
			roots = append(append(roots, heading(""), heading(title)), nodes...)
		}
	}
	var rescued, crew []*node
	for _, e := range draft.Copies(h) {
		n := fileNode(e.Path, path.Base(e.Path))
		n.note = plain.When(e.ModTime, time.Now())
		n.subject.finding = home.Finding{Rule: "unsaved", Message: "is a copy of text that was never saved. Take what you need, and press d to discard it"}
		rescued = append(rescued, n)
	}
	section("Never saved", rescued)
	for _, c := range h.Crew {
		if other, err := h.As(c.ID); err == nil && c.ID != h.Clawa.ID {
			documents, _ := documentsOf(other)
			documents = slices.DeleteFunc(documents, func(n *node) bool { return n.key == home.Instructions }) // It is listed above.
			crew = append(crew, &node{key: "clawa:" + c.ID, label: c.Name, children: documents, subject: group(c.Name, "Its documents have a budget of their own.")})
		}
	}
	section("Crew", crew)

	listed := newListing(roots, "").nodes
	byKind := map[home.Kind][]*node{}
	for _, f := range from.files {
		if home.InVault(f.Path) || listed[f.Path] != nil {
			continue
		}
		kind, n := h.Kind(f.Path), fileNode(f.Path, f.Path)
		if owner := h.Owner(f.Path); kind == home.KindPulse {
			if n.label = path.Base(path.Dir(f.Path)); owner.ID != h.Clawa.ID {
				n.note = owner.Name
			}
		}
		byKind[kind] = append(byKind[kind], n)
	}
	section("Other instructions", append(byKind[home.KindInstructions], byKind[home.KindDocument]...))
	section("Pulses", byKind[home.KindPulse])
	section("Settings", byKind[home.KindConfig])
	return newListing(roots, plain.Number(sent)+" units sent"), nil
}

// documentsOf lists the instructions and living documents of the acting Clawa,
// missing ones too, and adds up what is sent of the documents.
func documentsOf(h *home.Home) (nodes []*node, sent int) {
	parts, _ := prompt.Documents(h, nil) // Each page shows its own findings.
	for _, file := range append([]string{h.Clawa.Path(home.Instructions)}, h.Documents()...) {
		n := fileNode(file, path.Base(file))
		i := slices.IndexFunc(parts, func(p prompt.Part) bool { return p.Path == file })
		if _, err := os.Lstat(h.Store.Abs(file)); err != nil {
			n.missing, n.note = true, "not written"
		} else if i >= 0 && parts[i].Status == prompt.Withheld {
			n.note = "not sent"
		} else if i >= 0 {
			n.gauge = &gauge{parts[i].TotalUnits, parts[i].Allowance}
			sent += parts[i].SentUnits
		}
		nodes = append(nodes, n)
	}
	return nodes, sent
}

func fileNode(file, label string) *node {
	return &node{key: file, label: label, subject: subject{kind: fileSubject, path: file}}
}

// pageName is a file's name without its ".md".
func pageName(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
