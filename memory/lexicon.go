package memory

import (
	"strings"

	"clawa/memory/parallel"
)

// lexicon lists, for each word of some pages, which of them hold it and how
// often. It only saves reading those pages: a search gives the same results
// without it. A page that changes is a new Page, which no lexicon covers, so a
// lexicon never changes or goes stale.
type lexicon struct {
	words    []string
	postings [][]uint32 // for each word: page number<<8 | count
	seams    []seams    // for each page
	pages    []*Page    // only while it is built
	size     int

	ids    map[string]int32
	folded []byte
}

// slot is a page's number in the lexicon that covers it.
type slot struct {
	lexicon *lexicon
	number  int
}

// Prepare makes later searches fast enough to run at each key press. It takes
// about as long as ten searches, and next time covers only what has changed.
func (ix *Index) Prepare() {
	ix.preparing.Lock()
	defer ix.preparing.Unlock()
	var fresh []*Page
	size := 0
	for _, page := range ix.Pages() {
		if page.slot.Load() == nil {
			fresh, size = append(fresh, page), size+len(page.Text)
		}
	}
	if size < minLexicon {
		return
	}
	for _, lex := range parallel.EachWith(len(fresh), func(lex *lexicon, i int) { lex.add(fresh[i]) }) {
		pages := lex.pages
		lex.size, lex.pages, lex.ids, lex.folded = len(pages), nil, nil, nil
		for number, page := range pages {
			page.slot.Store(&slot{lex, number})
		}
	}
}

// Less text than this is read in well under a millisecond.
const minLexicon = 256 << 10

func (lex *lexicon) add(page *Page) {
	if lex.ids == nil {
		lex.ids = map[string]int32{}
	}
	page.titled()
	page.outlined()
	page.Tags()
	number := uint32(len(lex.pages))
	lex.pages = append(lex.pages, page)
	lex.folded = appendFold(lex.folded[:0], page.Text)
	text := view(lex.folded)
	lex.seams = append(lex.seams, newSeams(text))
	for start, end := nextWord(text, 0); start < end; start, end = nextWord(text, end) {
		id, ok := lex.ids[text[start:end]]
		if !ok {
			word := strings.Clone(text[start:end])
			id = int32(len(lex.words))
			lex.ids[word], lex.words, lex.postings = id, append(lex.words, word), append(lex.postings, nil)
		}
		list := lex.postings[id]
		if last := len(list) - 1; last < 0 || list[last]>>8 != number {
			lex.postings[id] = append(list, number<<8|1)
		} else if list[last]&0xff < maxTally {
			list[last]++
		}
	}
}

// tallies gives, by page number, what term.tally would for a single word.
func (lex *lexicon) tallies(word string) []uint8 {
	t, sums := term{parts: []string{word}}, make([]uint8, lex.size)
	for id, candidate := range lex.words {
		if len(candidate) < len(word) || !strings.Contains(candidate, word) {
			continue
		}
		once := t.tally(candidate)
		for _, posting := range lex.postings[id] {
			sum := &sums[posting>>8]
			*sum = uint8(min(maxTally, int(*sum)+once*int(posting&0xff)))
		}
	}
	return sums
}
