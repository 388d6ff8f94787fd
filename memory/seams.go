package memory

// seams is a Bloom filter of how a page's words meet: the few bytes on either side
// of each run of white space. It rules most pages out for a phrase whose words are
// all common, at a bit for each byte of text.
type seams []uint64

// seamReach is how many bytes on each side of the white space make a seam.
const seamReach = 3

func newSeams(folded string) seams {
	s := make(seams, len(folded)/64+1)
	eachSeam(folded, func(seam uint64) {
		word, bit := s.place(seam)
		*word |= bit
	})
	return s
}

// mayHold is false only if the text lacks the term.
func (s seams) mayHold(t term) bool {
	for _, seam := range t.seams {
		if word, bit := s.place(seam); *word&bit == 0 {
			return false
		}
	}
	return true
}

func (s seams) place(seam uint64) (word *uint64, bit uint64) {
	hash := seam * 0x9e3779b97f4a7c15
	return &s[(hash>>32)*uint64(len(s))>>32], 1 << (hash >> 26 & 63)
}

// eachSeam visits the seams that lie wholly within text, so those of a phrase are
// among those of any text that holds it. A run of white space counts as one space.
func eachSeam(text string, visit func(seam uint64)) {
	const width = 2*seamReach + 1
	var window uint64
	for i := range len(text) {
		c := text[i]
		if c <= ' ' {
			if c = ' '; byte(window) == ' ' {
				continue
			}
		}
		window = (window<<8 | uint64(c)) & (1<<(8*width) - 1)
		if byte(window>>(8*seamReach)) == ' ' && window>>(8*(width-1)) != 0 {
			visit(window)
		}
	}
}
