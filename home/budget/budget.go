// Package budget decides how much of each living document is sent. It is pure,
// and follows pi-clawa's arithmetic so that a home is cut in the same place
// under either runtime. Sizes are UTF-16 code units, as JavaScript counts them.
package budget

import (
	"strings"
	"unicode"
	"unicode/utf16"
)

// Marker follows the text of a cut document. It lies outside the document's
// allowance but is charged to the total.
const Marker = "\n\n[...truncated by claw...]"

// Limits are the budgets, in UTF-16 units.
type Limits struct {
	Document int // for each living document
	Total    int // for all of them
}

// Default returns pi-clawa's budgets.
func Default() Limits { return Limits{Document: 8000, Total: 24000} }

// Share is what one document gets of the budget.
type Share struct {
	// Text is the prefix of the document that is sent, without the Marker.
	// The rest of the document, from len(Text), is lost.
	Text      string
	Sent      int  // units in Text
	Total     int  // units in the whole document
	Allowance int  // units that it could have had
	Cut       bool // only a prefix is sent
	Dropped   bool // earlier documents left nothing for it
}

// Fit shares the budget among documents, given in the order they are sent.
func (l Limits) Fit(documents []string) []Share {
	shares := make([]Share, len(documents))
	left := l.Total
	for i, text := range documents {
		shares[i] = Cut(text, min(l.Document, left))
		left -= shares[i].Charge()
	}
	return shares
}

// Cut fits one text into an allowance. Where pi-clawa would keep half of a
// surrogate pair, the whole character is left out.
func Cut(text string, allowance int) Share {
	share := Share{Total: Units(text), Allowance: max(allowance, 0)}
	switch {
	case allowance <= 0:
		share.Dropped = true
	case share.Total <= allowance:
		share.Text, share.Sent = text, share.Total
	default:
		share.Text = strings.TrimRightFunc(prefix(text, allowance), isSpace)
		share.Sent, share.Cut = Units(share.Text), true
	}
	return share
}

// Charge is what the share takes from the total.
func (s Share) Charge() int {
	if s.Cut {
		return s.Sent + len(Marker)
	}
	return s.Sent
}

// CutLine is the number, from 1, of the first line of document that is not
// sent whole, or 0 when nothing is lost.
func (s Share) CutLine(document string) int {
	if !s.Cut && !s.Dropped {
		return 0
	}
	lost := document[len(s.Text):]
	kept := len(document) - len(strings.TrimLeftFunc(lost, isSpace))
	if kept == len(document) {
		kept = len(s.Text)
	}
	return 1 + strings.Count(document[:kept], "\n")
}

// Units is the length of text in UTF-16 code units.
func Units(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

func prefix(text string, units int) string {
	for i, r := range text {
		if units -= utf16.RuneLen(r); units < 0 {
			return text[:i]
		}
	}
	return text
}

// isSpace matches JavaScript's trimEnd, which differs from Go in two places.
func isSpace(r rune) bool {
	return r == '\uFEFF' || r != '\u0085' && unicode.IsSpace(r)
}
