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

// statedPassword tells "the password is Tr0ub4dor" from "a password is required".
func statedPassword(c candidate) bool {
	value := c.value()
	lead := strings.ToLower(c.text[c.match.start:c.secret.start])
	if passwordLike(value) && !strings.Contains(value, " ") {
		return true
	}
	if reference(value) || descriptive().MatchString(value) && !strings.Contains(value, " ") {
		return false
	}
	// Plain words count when a sentence quotes them, or a note ends with them.
	if c.secret.end < c.match.end {
		return strings.Contains(lead, " is")
	}
	after := c.text[c.secret.end:min(len(c.text), c.secret.end+4)]
	before := c.text[max(0, c.match.start-1):c.match.start]
	return plainWord().MatchString(value) && noteEnd().MatchString(after) && !strings.Contains(lead, " to ") &&
		(strings.Contains(lead, " is") || strings.Contains(lead, ":") && !strings.ContainsAny(before, "._-\"`"))
}

var (
	plainWord = lazily(`^\pL[\pL-]{5,}$`)
	noteEnd   = lazily(`^\**(?:\.?\r?\n|\.?$|\. )`)
	// descriptive matches what is said about a password, and names for one in code.
	descriptive = lazily(`(?i)(?:ed|ing|ly|[ai]ble|ive|al|[ae]nt|ary|less|ous|ory|en|own|where|correct|valid|secure|safe|strong|` +
		`private|public|unique|random|simple|unset|default|enough|string|boolean|secret|password|token|vault|keychain|manager|lastpass|keepass)$`)
)

// passwordLike reports whether value could be neither a word nor a name in code.
func passwordLike(value string) bool {
	unusual := func(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune("!@#$%^&*+?", r) }
	return len(value) >= 6 && strings.ContainsFunc(value, unusual) && !reference(value)
}

// reference reports whether value says where a password is kept.
func reference(value string) bool {
	return strings.Contains(value, "://") || strings.ContainsAny(value[:1], "/~[(") ||
		slices.Contains([]string{"1password", "1password's", "keepass2"}, strings.ToLower(value))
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

var (
	uuid            = lazily(`^(?i)[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$`)
	credentialLabel = lazily(`(?i)api|access|auth|cred|passw|secret|token|private|licen[cs]e`)
)
