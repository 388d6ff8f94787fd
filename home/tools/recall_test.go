package tools

import (
	"strings"
	"testing"

	"clawa/home/hometest"
)

func TestRecallFollowsLinksTwoSteps(t *testing.T) {
	m := owner(t, hometest.Files{
		"memory/private/ana.md":   "# Ana\nMy sister, in [[porto]]. See [me](../../HUMAN.md).\n",
		"memory/private/porto.md": "# Porto\nHas a [river](../douro.md).\n",
		"memory/douro.md":         "# Douro\nFlows from [[spain]].\n",
		"memory/spain.md":         "# Spain\n", "memory/sisters.md": "A sister ship.\n", "HUMAN.md": "Me.\n",
	})
	for _, query := range []string{"sister", "where does my sister live"} {
		m.want(recallName, object{"query": query}, "pages.#.path", `["memory/private/ana.md","memory/private/porto.md","memory/douro.md"]`)
		if len(m.holds) != 3 {
			t.Errorf("the record of what was sent would say %v", m.holds)
		}
	}
	if text, err := m.call(recallName, `{"query":"ship"}`); err != nil || !strings.Contains(text, "nothing on that") {
		t.Errorf("a page that is not private gave %q, %v", text, err)
	}
}

func TestRecallKeepsToItsBudget(t *testing.T) {
	files := hometest.Files{"memory/private/hub.md": "# Hub\n[[a]] [[b]] [[c]] [[d]] [[e]]\n" + strings.Repeat("a line\n", 5000)}
	for name := range strings.SplitSeq("abcde", "") {
		files["memory/private/"+name+".md"] = strings.Repeat("é", 3000)
	}
	m := owner(t, files)
	for _, budget := range []int{300, 2000, 9000} {
		arguments := object{"query": "hub", "max_chars": budget}
		text, named := m.get(recallName, arguments, "pages.#.text"), m.get(recallName, arguments, "[pages.#.path,also_linked].@flatten.#")
		if size := len(text) - strings.Count(text, `\n`); size > budget+20 || named != "6" {
			t.Errorf("a budget of %d gave %d bytes, and named %s of 6 pages", budget, size, named)
		}
	}
}

func TestRecallFollowsAnAliasOfAPageThatItHasNotRead(t *testing.T) {
	m := owner(t, hometest.Files{
		"memory/private/ana.md": "My sister, in [[Oporto]].\n",
		"memory/porto.md":       "---\naliases: [Oporto]\n---\nOn the [[douro]].\n",
		"memory/douro.md":       "A river.\n",
	})
	m.want(recallName, object{"query": "sister"}, "pages.#.path", `["memory/private/ana.md","memory/porto.md","memory/douro.md"]`)
}
