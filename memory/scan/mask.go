package scan

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

const (
	maskOpen = "[secret:"
	bullet   = "•"
)

var maskPattern = lazily(`\[secret:[a-z\d-]+:[\da-f]{6}\]`)

// HoldsMask reports whether text has a mask in it.
func HoldsMask(text string) bool { return maskPattern().MatchString(text) }

// insideMask reports whether a mask covers an offset. The name of a rule in a mask
// reads like the label of a secret.
func insideMask(text string, at int) bool {
	const longest = 64
	from := max(0, at-longest)
	near := text[from:min(len(text), at+longest)]
	return strings.Contains(near, maskOpen) && slices.ContainsFunc(maskPattern().FindAllStringIndex(near, -1), func(mask []int) bool {
		return from+mask[0] <= at && at < from+mask[1]
	})
}

// Mask returns text as a model may see it: each secret is replaced by a mask such
// as [secret:github-pat:3fa91c], and text hidden in tag characters or variation
// selectors is left out. Every line keeps its number.
//
// Mask a whole file and then cut it: half a secret is not recognised.
func (s *Scanner) Mask(text string) string {
	return rewrite(text, s.Find(text), func(m Match, piece string) string {
		switch {
		case m.Kind == Secret:
			return s.maskOf(m, piece)
		case m.Carries():
			return ""
		}
		return piece
	})
}

func (s *Scanner) maskOf(m Match, piece string) string {
	mac := hmac.New(sha256.New, []byte(s.key))
	mac.Write([]byte(piece))
	return fmt.Sprintf("%s%s:%x]", maskOpen, m.Rule, mac.Sum(nil)[:3])
}

// Unmask undoes Mask in what a model wrote to replace (or be appended to) the
// original text. It fails on a mask that does not come from original, which would
// store a mask in place of a secret, and on one put where the secret would no
// longer be recognised, which would send it on the next read.
func (s *Scanner) Unmask(written, original string) (string, error) {
	// Dismissed secrets count too: the model may have read the page before that.
	matches := find(original)
	masked := s.Mask(original)
	if written == masked {
		return original, nil
	}
	pieces := map[string]string{}
	rewrite(original, matches, func(m Match, piece string) string {
		if m.Kind == Secret {
			pieces[s.maskOf(m, piece)] = piece
		}
		return piece
	})
	// A line that comes back as it was sent gets its own bytes, hidden text included.
	sentAs := map[string][]string{}
	originalLines := strings.Split(original, "\n")
	for i, line := range strings.Split(masked, "\n") {
		sentAs[line] = append(sentAs[line], originalLines[i])
	}

	var failure error
	lines := strings.Split(written, "\n")
	for i, line := range lines {
		if same := sentAs[line]; len(same) > 0 {
			lines[i], sentAs[line] = same[0], same[1:]
		} else if strings.Contains(line, maskOpen) {
			lines[i] = maskPattern().ReplaceAllStringFunc(line, func(mask string) string {
				piece, known := pieces[mask]
				if known {
					return piece
				}
				if !strings.Contains(original, mask) {
					failure = fmt.Errorf("line %d holds %s, which masks nothing in this file: leave it out, or link to the page that it came from", i+1, mask)
				}
				return mask
			})
		}
	}
	if failure != nil {
		return "", failure
	}
	restored := strings.Join(lines, "\n")
	if err := s.stillMasked(written, restored, masked, pieces); err != nil {
		return "", err
	}
	return restored, nil
}

// stillMasked checks that no secret behind a mask in written shows in restored.
func (s *Scanner) stillMasked(written, restored, masked string, pieces map[string]string) error {
	if !strings.Contains(written, maskOpen) {
		return nil
	}
	before, after := strings.Split(written, "\n"), strings.Split(s.Mask(restored), "\n")
	for i, line := range before {
		for _, mask := range maskPattern().FindAllString(line, -1) {
			piece, known := pieces[mask]
			if known && strings.Count(after[i], piece) > strings.Count(line, piece) && strings.Contains(masked, mask) {
				return fmt.Errorf("line %d moves %s away from the words that mark it as a secret: keep its label beside it", i+1, mask)
			}
		}
	}
	return nil
}

// Screen returns text as it is shown until the owner reveals it: secrets are
// bullets, and hidden text is spelled out. Every line keeps its number.
func (s *Scanner) Screen(text string) string {
	return rewrite(text, s.Find(text), func(m Match, _ string) string {
		if m.Kind == Secret {
			return strings.Repeat(bullet, 8)
		}
		return spelledOut(m, text)
	})
}

// Reveal is Screen with the secrets showing.
func (s *Scanner) Reveal(text string) string {
	return rewrite(text, s.Find(text), func(m Match, piece string) string {
		if m.Kind == Secret {
			return piece
		}
		return spelledOut(m, text)
	})
}

func spelledOut(m Match, text string) string { return "‹hidden: " + m.Decoded(text) + "›" }

// rewrite replaces each match, a line at a time, keeping the line breaks.
func rewrite(text string, matches []Match, replace func(m Match, piece string) string) string {
	if len(matches) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, m := range matches {
		out.WriteString(text[done:m.Start])
		for line := range strings.Lines(text[m.Start:m.End]) {
			piece := strings.TrimRight(line, "\r\n")
			if piece != "" {
				out.WriteString(replace(m, piece))
			}
			out.WriteString(line[len(piece):])
		}
		done = m.End
	}
	out.WriteString(text[done:])
	return out.String()
}
