package browse

import (
	"cmp"
	"slices"
	"strings"

	"clawa/tui/ui"
)

// A node is a row of a tree. Nodes are made in the background and never change.
type node struct {
	key      string // Names it from one listing to the next; blank for a heading.
	label    string // Not yet safe for a terminal.
	note     string // Likewise; on the right.
	subject  subject
	gauge    *gauge
	missing  bool
	unfolded bool // A branch that starts open.
	children []*node
}

// gauge is how much of its budget a document uses.
type gauge struct{ used, limit int }

func heading(label string) *node { return &node{label: label} }

func (n *node) branch() bool { return len(n.children) > 0 }

// A listing is all of a tree's nodes.
type listing struct {
	roots   []*node
	nodes   map[string]*node
	parents map[*node]*node
	summary string // For the pane's bottom edge.
}

func newListing(roots []*node, summary string) listing {
	l := listing{roots: roots, nodes: map[string]*node{}, parents: map[*node]*node{}, summary: summary}
	var add func(parent *node, nodes []*node)
	add = func(parent *node, nodes []*node) {
		for _, n := range nodes {
			if n.key != "" {
				l.nodes[n.key], l.parents[n] = n, parent
			}
			add(n, n.children)
		}
	}
	add(nil, roots)
	return l
}

// A tree is a listing with a cursor, and with branches that open and close.
type tree struct {
	listing
	toggled map[string]bool // The branches that are not as they start.
	rows    []row
	list    ui.List
}

type row struct {
	*node
	depth int
}

func (t *tree) isOpen(n *node) bool { return n.branch() && n.unfolded != t.toggled[n.key] }

// set replaces the listing. The cursor stays on its node, or else on its row.
func (t *tree) set(l listing) {
	was := t.selected()
	if t.listing = l; t.toggled == nil {
		t.toggled = map[string]bool{}
		t.list.Skip = func(i int) bool { return t.rows[i].key == "" }
	}
	if t.flatten(); was != nil {
		t.reveal(was.key)
	} else {
		t.list.Select(slices.IndexFunc(t.rows, func(r row) bool { return r.key != "" && !r.missing }))
	}
}

func (t *tree) flatten() {
	t.rows = t.rows[:0]
	var add func(nodes []*node, depth int)
	add = func(nodes []*node, depth int) {
		for _, n := range nodes {
			if t.rows = append(t.rows, row{n, depth}); t.isOpen(n) {
				add(n.children, depth+1)
			}
		}
	}
	add(t.roots, 0)
	t.list.SetCount(len(t.rows))
}

func (t *tree) selected() *node {
	if i, ok := t.list.Cursor(); ok {
		return t.rows[i].node
	}
	return nil
}

// setOpen opens or closes a branch that the cursor is not inside.
func (t *tree) setOpen(n *node, open bool) {
	t.toggled[n.key] = open != n.unfolded
	t.flatten()
}

// reveal puts the cursor on a node, opening the way to it, and reports whether there is one.
func (t *tree) reveal(key string) bool {
	n := t.nodes[key]
	if n == nil {
		return false
	}
	for parent := t.parents[n]; parent != nil; parent = t.parents[parent] {
		t.toggled[parent.key] = !parent.unfolded
	}
	t.flatten()
	t.list.Select(slices.IndexFunc(t.rows, func(r row) bool { return r.node == n }))
	return true
}

// sortByName puts a front page first, then branches, then the rest, in any letter case.
func sortByName(nodes []*node) {
	rank := func(n *node) int {
		switch {
		case n.branch():
			return 1
		case strings.EqualFold(n.label, "index"), strings.EqualFold(n.label, "readme"):
			return 0
		}
		return 2
	}
	slices.SortStableFunc(nodes, func(a, b *node) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(strings.ToLower(a.label), strings.ToLower(b.label)))
	})
}
