package check

import (
	"clawa/home"
	"clawa/memory"
	"clawa/memory/scan"
	"clawa/memory/store"
)

// largestAttachment is the most bytes of a file other than a page that are scanned.
// Larger ones are pictures and the like, and reading them would cost more than all else.
const largestAttachment = 1 << 20

// attachment is what the scanner found in one version of a file.
type attachment struct {
	text    string // kept only if there is a secret to fingerprint
	secrets []scan.Match
}

// attached reports the secrets in the vault's other text files, such as a saved
// script or JSON.
func (c *Checker) attached(h *home.Home, ix *memory.Index) (findings []home.Finding) {
	var entries []store.Entry
	for _, file := range ix.Attachments() {
		entries = append(entries, store.Entry{Path: file})
	}
	h.Store.Stat(entries)
	leaks, known := newLeaks(h), c.attachments
	c.attachments = make(map[store.Entry]attachment, len(entries))
	for _, entry := range entries {
		a, ok := known[entry]
		if !ok && entry.Size <= largestAttachment {
			if text, err := h.Store.Text(entry.Path); err == nil { // Or it is not text.
				if secrets := new(scan.Scanner).Secrets(text); len(secrets) > 0 {
					a = attachment{text, secrets}
				}
			}
		}
		c.attachments[entry] = a
		for _, m := range a.secrets {
			findings = append(findings, leaks.report(entry.Path, a.text, m)...)
		}
	}
	return findings
}
