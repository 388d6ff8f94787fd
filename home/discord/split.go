package discord

import (
	"strings"
	"unicode/utf16"

	"github.com/charmbracelet/x/ansi"
)

const (
	// maxPost is Discord's limit. It does not name the unit; UTF-16 is the strictest.
	maxPost = 2000
	// maxFence bounds the opening line that is repeated when a code block is cut.
	maxFence = 40
)

// split cuts a reply into posts: at a paragraph, else a line, else a word, else
// between two visible characters. A code block that is cut is closed and reopened.
func split(text string) []string {
	var posts []string
	add := func(post string) {
		if post = strings.TrimSpace(post); post != "" {
			posts = append(posts, post)
		}
	}
	for fitting(text, maxPost) < len(text) {
		end, next := breakAt(text, fitting(text, maxPost-maxFence-1))
		post := text[:end]
		text = text[next:]
		var code fence
		for line := range strings.SplitSeq(post, "\n") {
			code = code.after(line)
		}
		if code != "" && len(code) <= maxFence {
			post, text = post+"\n"+code.mark(), string(code)+"\n"+text
		}
		add(post)
	}
	add(text)
	return posts
}

// fitting returns the length in bytes of the longest prefix within a number of units.
func fitting(text string, units int) int {
	for i, r := range text {
		if units -= utf16.RuneLen(r); units < 0 {
			return i
		}
	}
	return len(text)
}

// breakAt picks where a post of at most limit bytes ends and the next one starts.
func breakAt(text string, limit int) (end, next int) {
	for _, gap := range []string{"\n\n", "\n", " "} {
		if i := strings.LastIndex(text[:limit], gap); i >= limit/2 {
			return i, i + len(gap)
		}
	}
	for {
		cluster, _ := ansi.FirstGraphemeCluster(text[end:min(limit+4, len(text))], ansi.GraphemeWidth)
		if end+len(cluster) > limit {
			break
		}
		end += len(cluster)
	}
	if end < limit/2 { // one "character" of a thousand accents
		end = limit
	}
	return end, end
}
