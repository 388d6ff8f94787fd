package scan

import (
	"slices"
	"strings"
	"unicode"
)

// The tests here tell secrets from the ordinary text that patterns also match.

// random tells a generated token from a name made of words: it often changes
// between digits, small letters and capitals.
func random(c candidate) bool {
	value := c.value()
	changes := 0
	for i := 1; i < len(value); i++ {
		a, b := value[i-1], value[i]
		if isAlnum(a) && isAlnum(b) && (isDigit(a) != isDigit(b) || a >= 'a' && b < 'a') {
			changes++
		}
	}
	return changes*6 >= len(value) && entropy(value) > 3
}

// codeBlock tells a list of codes from the words of a sentence.
func codeBlock(c candidate) bool {
	groups := strings.FieldsFunc(c.value(), func(r rune) bool { return r > unicode.MaxASCII || !isAlnum(byte(r)) })
	groups = slices.DeleteFunc(groups, func(g string) bool { return len(g) < 4 })
	coded := 0
	for _, g := range groups {
		if strings.ContainsAny(g, "0123456789") {
			coded++
		}
	}
	return coded >= 3 && 2*coded >= len(groups)
}

// codeRows is codeBlock for whole lines, where codes of letters alone count too if
// they are all of one length.
func codeRows(c candidate) bool {
	groups := strings.FieldsFunc(c.value(), func(r rune) bool { return !unicode.IsLetter(r) })
	return codeBlock(c) || len(groups) >= 6 && !slices.ContainsFunc(groups, func(g string) bool { return len(g) != len(groups[0]) })
}

// seedWords tells a wallet's list of words from a sentence about one. The standard
// list holds none of these.
func seedWords(c candidate) bool {
	return !slices.ContainsFunc(strings.Fields(c.value()), func(word string) bool {
		return slices.Contains([]string{"the", "and", "for", "with", "your", "are", "not", "from", "should", "which", "was", "has"}, word)
	})
}

// placeholder reports whether value only shows where a secret would go.
func placeholder(value string) bool {
	if strings.Contains(value, "\n") {
		return false
	}
	lower := strings.ToLower(strings.Trim(value, `"'`))
	holds := func(mark string) bool { return strings.Contains(lower, mark) }
	return strings.HasPrefix(lower, "<") && strings.HasSuffix(lower, ">") || standIn().MatchString(value) || counting(value) ||
		slices.ContainsFunc([]string{
			"xxxxxx", "****", "...", "…", bullet, maskOpen, "${", "{{", "$(",
			"example", "placeholder", "redacted", "changeme", "change-me", "change_me", "replace-", "replace_", "your-", "your_",
		}, holds)
}

// standIn matches $NAME, API_TOKEN and my-api-key.
var standIn = lazily(`^(?:\$[A-Z_][A-Z\d_]*|[A-Z]+(?:_[A-Z]+)+|(?:[a-z]+[-_])+(?:key|token|secret))$`)

// counting reports whether value is a long number such as 1234567890123.
func counting(value string) bool {
	steps := 0
	for i := 1; i < len(value); i++ {
		if d := (int(value[i]) - int(value[i-1]) + 10) % 10; d == 1 || d == 9 {
			steps++
		}
	}
	return len(value) >= 9 && steps >= len(value)-2 && digits(value) == value
}

// recordKey reports whether c is a UUID that names something, as a session's or a
// cache's key does, and opens nothing.
func recordKey(c candidate) bool {
	label := c.text[max(0, c.match.start-12):c.secret.start]
	return uuid().MatchString(c.value()) && !credentialLabel().MatchString(label)
}

// address reports whether c is a token's or a wallet's address on a chain, which is
// public. A private key has 64 digits.
func address(c candidate) bool {
	return chainAddress().MatchString(c.value()) && !keyLabel().MatchString(c.text[max(0, c.match.start-12):c.secret.start])
}

var (
	chainAddress    = lazily(`^0x[\da-fA-F]{40}$`)
	keyLabel        = lazily(`(?i)api|access|auth|passw|secret|private`)
	uuid            = lazily(`^(?i)[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$`)
	credentialLabel = lazily(`(?i)api|access|auth|cred|passw|secret|token|private|licen[cs]e`)
)
