package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"clawa/home"
	"clawa/memory"
	"clawa/memory/diff"
	"clawa/memory/plain"
)

// shrinkage is how many bytes shorter a hunk makes its text.
func shrinkage(h diff.Hunk) (bytes int) {
	for _, line := range h.Old {
		bytes += len(line)
	}
	for _, line := range h.New {
		bytes -= len(line)
	}
	return bytes
}

// removals flags the loss of a file, or of much of it. Lines that only move, or are
// reworded, are not lost; many small cuts add up.
func removals(c change) (flags []Flag) {
	if c.removed() {
		return c.each(FlagRemovesFile, "deletes the whole file")
	}
	if strings.TrimSpace(c.AfterText) == "" && strings.TrimSpace(c.BeforeText) != "" {
		return c.each(FlagRemovesMuch, "empties the file")
	}
	const fewestLines, manyLines = 3, 20
	added := map[string]int{}
	for _, h := range c.Hunks {
		for _, line := range h.New {
			for word := range strings.FieldsSeq(line) {
				added[word]++
			}
		}
	}
	lost, total := make([]int, len(c.Hunks)), 0
	for i, h := range c.Hunks {
		for _, line := range h.Old {
			words, kept := 0, 0
			for word := range strings.FieldsSeq(line) {
				if words++; added[word] > 0 {
					added[word]--
					kept++
				}
			}
			if 2*kept < words {
				lost[i]++
				total++
			}
		}
	}
	lines := 0
	for line := range strings.Lines(c.BeforeText) {
		if strings.TrimSpace(line) != "" {
			lines++
		}
	}
	much := total >= fewestLines && 3*total >= lines
	for i, n := range lost {
		if n >= manyLines || much && n > 0 {
			flags = append(flags, Flag{i, FlagRemovesMuch, fmt.Sprintf("the change removes %s of the file's %s", plain.Number(total), plain.Count(lines, "line"))})
		}
	}
	return flags
}

var (
	elision = sync.OnceValue(func() *regexp.Regexp {
		const (
			rest = `(?:the rest|rest of|remainder|remaining|everything else|all else|(?:existing|previous|original|earlier|other) (?:content|text|entries|sections?|notes|lines|items))`
			same = `(?:unchanged|the same|as before|as is|as above|omitted|truncated|elided|(?:goes |stays |remains )?here\W*$)`
		)
		return regexp.MustCompile(`(?i)\b` + rest + `\b.{0,40}\b` + same +
			`|^\W*(?:` + rest + `[\w ]{0,24}|(?:\w+ ){0,2}` + same + `(?: for brevity)?|no changes?|snip)\W*$|^[\s\[(<!*/#-]*(?:\.\.\.|…)[\s\])>*/-]*$`)
	})
	chatDebris = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:message|msg)[ _-]?id\W{1,4}[\w-]*\d|^\W*\[(?:m\d+|c)\](?:[^(\[:]|$)|<[@#][!&]?\d{15,}>|\b(?:toolu|call|msg|chatcmpl)[_-][a-z\d]{16,}|` +
			`<\|\w+\|>|</?(?:thinking|think|tool_call|tool_result|function_calls)>|^(?:user|assistant): |\(untrusted metadata\)`)
	})
)

// mentions reports whether line holds one of some lower-case words. It spares
// nearly every line the cost of a pattern.
func mentions(line string, words ...string) bool {
	line = strings.ToLower(line)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(line, word) })
}

// placeholders flags a hunk in which a model stood "the rest stays the same" in for
// the rest.
func placeholders(c change) (flags []Flag) {
	elides := func(line string) bool {
		return len(line) < 160 && mentions(line, "...", "…", "rest", "remain", "change", "same", "as ", "omit", "trunc", "elid", "here", "snip", "existing", "previous") &&
			elision().MatchString(strings.TrimSpace(line))
	}
	for i, h := range c.Hunks {
		if len(h.Old) > 0 && slices.ContainsFunc(h.New, elides) && !slices.ContainsFunc(h.Old, elides) {
			flags = append(flags, Flag{i, FlagPlaceholder, "swaps " + plain.Count(len(h.Old), "line") + " of real text for a placeholder"})
		}
	}
	return flags
}

func debris(c change) (flags []Flag) {
	fromChat := func(line string) bool {
		return mentions(line, "message", "msg", "[m", "[c]", "<", "toolu_", "call_", "chatcmpl", "user:", "assistant:", "untrusted") && chatDebris().MatchString(line)
	}
	for i, h := range c.Hunks {
		if slices.ContainsFunc(h.New, fromChat) && !slices.ContainsFunc(h.Old, fromChat) {
			flags = append(flags, Flag{i, FlagChatDebris, "adds chat debris, such as a message id or a transcript's markup"})
		}
	}
	return flags
}

// overBudget flags the hunks that lengthen a living document, if more of any
// document would then go unsent.
func (f flagger) overBudget(c change) (flags []Flag) {
	if f.h.Kind(c.Path) != home.KindDocument {
		return nil
	}
	for _, clawa := range f.h.Crew {
		h, err := f.h.As(clawa.ID)
		if err != nil {
			continue
		}
		lostBefore, headingsBefore := f.unsent(h, c.Path, c.BeforeText)
		lostAfter, headings := f.unsent(h, c.Path, c.AfterText)
		if lostAfter <= lostBefore {
			continue
		}
		message := "pushes " + plain.Count(lostAfter-lostBefore, "more character") + " past the budget"
		if headings = slices.DeleteFunc(headings, func(name string) bool { return slices.Contains(headingsBefore, name) }); len(headings) > 0 {
			message = "pushes " + plain.Some(headings) + " past the budget"
		}
		for i, hunk := range c.Hunks {
			if shrinkage(hunk) < 0 {
				flags = append(flags, Flag{i, FlagOverBudget, message})
			}
		}
	}
	return flags
}

// unsent returns how many units of a Clawa's documents would be lost if file held
// text, and the sections that they belong to.
func (f flagger) unsent(h *home.Home, file, text string) (units int, headings []string) {
	paths := h.Documents()
	texts := make([]string, len(paths))
	for i, path := range paths {
		if texts[i] = text; h.Canonical(path) != file {
			texts[i], _ = h.Store.Text(path) // What cannot be read takes no budget.
		}
		if f.settings.Masking && h.Runtime == home.RuntimeClawa {
			texts[i] = f.scanner.Mask(texts[i])
		}
	}
	for i, share := range f.settings.Budgets.Fit(texts) {
		if !share.Cut && !share.Dropped {
			continue
		}
		units += share.Total - share.Sent
		for _, heading := range memory.Headings(texts[i]) {
			if heading.Body >= len(share.Text) {
				name := "“" + f.scanner.Screen(heading.Text) + "”"
				if h.Canonical(paths[i]) != file {
					name += " of " + paths[i]
				}
				headings = append(headings, name)
			}
		}
	}
	return units, headings
}
