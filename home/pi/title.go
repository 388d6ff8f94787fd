package pi

import "strings"

// MaskedTitle passes the title through mask. It leaves off a word that the cut
// went through, since half a secret would not be recognised.
func (info Info) MaskedTitle(mask func(string) string) string {
	if whole, cut := strings.CutSuffix(info.Title, "…"); cut {
		return mask(whole[:strings.LastIndexByte(whole, ' ')+1]) + "…"
	}
	return mask(info.Title)
}
