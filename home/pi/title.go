package pi

import "strings"

// MaskedTitle passes the title through mask. It leaves off an ASCII word that the
// cut went through, since half a secret would not be recognised.
func (info Info) MaskedTitle(mask func(string) string) string {
	if whole, cut := strings.CutSuffix(info.Title, "…"); cut {
		return mask(strings.TrimRightFunc(whole, func(r rune) bool { return r > ' ' && r <= '~' })) + "…"
	}
	return mask(info.Title)
}
