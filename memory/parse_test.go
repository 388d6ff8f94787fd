package memory

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestFrontMatter(t *testing.T) {
	text := "\uFEFF---\r\nTitle: \"A: \\\"b\\\"\" # why\r\nbroken [line\r\ntags: [x, 'y z']\r\naliases:\r\n  - One\r\n- Two\r\nnote: >\r\n  long\r\n  text\r\n---\r\nbody"
	front := FrontMatter(text)
	if text[front.End:] != "body" || front.Lines != 11 {
		t.Fatalf("front matter ends at %d after %d lines", front.End, front.Lines)
	}
	for key, want := range map[string]string{"title": `A: "b"`, "tags": "x|y z", "aliases": "One|Two", "note": "long text"} {
		if field, _ := front.Get(key); strings.Join(field.List(), "|") != want {
			t.Errorf("%s = %q, want %q", key, field.List(), want)
		}
	}
	if field, _ := front.Get("aliases"); text[field.Start:field.End] != "aliases:\r\n  - One\r\n- Two\r\n" || field.Line != 5 {
		t.Errorf("aliases is at %+v", field)
	}
	for _, text := range []string{"", "---", "---\ntitle: never closed\n", "\n---\na: b\n---\n"} {
		if front := FrontMatter(text); front.End != 0 || front.Fields() != nil {
			t.Errorf("%q has front matter", text)
		}
	}
}

func TestHeadings(t *testing.T) {
	text := "---\n# no\n---\n# One #\n```\n# no\n```\n## C#\n> # no\n\n<!--\n# no\n-->\nTwo\n===\n- item\n---\n#no\n\n    # no\n<!-- open\n## Last"
	var got []string
	for _, h := range Headings(text) {
		got = append(got, fmt.Sprintf("%d %s @%d-%d", h.Level, h.Text, h.Line, 1+strings.Count(text[:h.End], "\n")))
	}
	if want := []string{"1 One @4-14", "2 C# @8-14", "1 Two @14-22", "2 Last @22-22"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLinks(t *testing.T) {
	for text, want := range map[string]string{
		"[a](b.md) ![i](p.png 'title')":               "b.md#|a p.png#|i",
		"[a](my%20page.md#Sec%201) [b](<x y.md#z>)":   "my page.md#Sec 1|a x y.md#z|b",
		`[a](f(1).md) [b](f\).md) [c](100%.md)`:       "f(1).md#|a f).md#|b 100%.md#|c",
		"[[Page#Head|shown]] ![[ pic.png ]] [[#^b]]":  "Page#Head|shown pic.png#| #^b|",
		`| [[a\|b]] | [[c#^d\|e]] |`:                  "a#|b c#^d|e",
		"[![i](p.png)](q.md) [[1]](n.md)":             "p.png#|i q.md#|![i](p.png) n.md#|[1]",
		"[two\nlines](a.md) [`code`](b.md)":           "a.md#|two\nlines b.md#|`code`",
		"[r]: a.md \"t\"\n[^1]: b.md\n[Note]: word":   "a.md#|r",
		`<Card href="/a#b"> <img src="p.png">`:        "/a#b| p.png#|",
		"---\nsee: \"[[a]]\"\nb: [x](y)\n---\n":       "a#|",
		"[w](https://x.org/a#b)":                      "https://x.org/a#b#|w",
		"- a\n\n    [in item](a.md)\n\n      [no](b)": "a.md#|in item",
		"<Step>\n\n    [in tag](a.md)\n</Step>":       "a.md#|in tag",
		"- ```\n  [[no]]\n- [[a]]":                    "a#|",
		"> ```\n> [[no]]\n\n[[a]]":                    "a#|",
		"` stray [[a]]\n\n`":                          "a#|",

		"`[[a]]` ``[b](c) ` d`` `x\n[[y]]`":      "",
		"````\n```\n[[a]]\n```\n````":            "",
		"~~~\n[[a]]":                             "",
		"text\n\n    [[a]]\n\n\t[[b]]":           "",
		`\[a](b) \[[c]] [d] (e) [f](g h) [[]]`:   "",
		"<!-- [[a]] -->\nx <!-- [b](c.md) --> y": "",
	} {
		var got []string
		for _, l := range Links(text) {
			got = append(got, l.Target+"#"+l.Anchor+"|"+l.Label)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("Links(%q) = %q, want %q", text, got, want)
		}
	}
}

// FuzzParse holds every offset and line number to the text that it describes.
func FuzzParse(f *testing.F) {
	f.Add("---\ntitle: 'a' # b\ntags:\n - c\n---\n# H\n[a](<b c.md#d> \"t\") ![[e#f\\|g]]\n- ```\n  x\n> `y`\n[r]: s.md\n<a href=\"u\"> #tag")
	f.Add("\uFEFFa\r\n===\r\n<!--\r\n-->[[x]]\r\n[![a\n](b)](c)")
	f.Fuzz(func(t *testing.T, text string) {
		lineAt := func(offset int) int { return 1 + strings.Count(text[:offset], "\n") }
		for _, field := range FrontMatter(text).Fields() {
			if field.Start >= field.End || field.Line != lineAt(field.Start) {
				t.Errorf("field %+v", field)
			}
		}
		for _, h := range Headings(text) {
			if h.Start >= h.Body || h.Body > h.End || h.Line != lineAt(h.Start) {
				t.Errorf("heading %+v", h)
			}
		}
		last := 0
		for _, l := range Links(text) {
			if l.Start > l.from || l.from < last || l.from > l.to || l.to > l.End || l.End > len(text) || l.Line != lineAt(l.Start) {
				t.Errorf("link %+v", l)
			}
			last = l.to
		}
	})
}
