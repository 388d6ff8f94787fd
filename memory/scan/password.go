package scan

import (
	"slices"
	"strings"
	"unicode"
)

const passwordRule = "password"

// passwordRules find passwords, which have no shape of their own. The less plainly
// the words around a value call it one, the more it must look like one.
func passwordRules() []*rule {
	const (
		quoted = `"([^"\n]{4,80})"|“([^”\n]{4,80})”|'([^'\n]{4,80})'|\x60([^\x60\n]{4,80})\x60`
		word   = `["'\x60*]{0,2}([!#-&(-_a-~]{5,79}[!#-&+\-/-9=?-Z^_a-z~])`
	)
	names := []string{"password", "passwd", "passphrase", "passcode"}
	loose := slices.Concat(names, []string{
		"passwort", "kennwort", "wachtwoord", "mot de passe", "contraseña", "senha", "hasło", "lösenord", "пароль", "密码", "密碼", "パスワード", "비밀번호",
	})
	return []*rule{{
		id:       passwordRule,
		keywords: names,
		after:    100,
		pattern:  `(?i)pass(?:word|wd|phrase|code)` + purpose + joins + `(?:` + quoted + `|\**(\S{3,79}[^\s.,;:)*|]))`,
		accept:   statedPassword,
	}, {
		// With no word between, on the next line, or in another language.
		id:       passwordRule,
		keywords: append(loose, "pw", "pass:", "pass=", "sshpass"),
		before:   1,
		after:    100,
		gate:     chosenFollows,
		pattern: `(?i)(?:` + strings.Join(loose, "|") + `|(?:\b|_)pwd?\b|(?:\b|_)pass[:=]|sshpass -p)` +
			`(?:['’]s| (?:ist|est|es|is|é) |[是为為は는은])?[\s:=：*]{0,8}(?:\x60{3}\w*\s+)?` + word,
		accept: func(c candidate) bool { return !isName(c.text[c.secret.start-1]) && chosen(c.value()) },
	}, {
		id:       passwordRule,
		keywords: []string{"s the password", "s my password", "s her password", "s his password", "s our password"},
		before:   48,
		after:    16,
		pattern:  `(?i)` + word + `["'\x60*]{0,2} [ia]s \w+ password`,
		accept:   func(c candidate) bool { return chosen(c.value()) },
	}, {
		id:       passwordRule,
		keywords: []string{"app password"},
		after:    100,
		pattern:  `(?i:app password)` + purpose + joins + `["'\x60*]{0,2}([a-z]{4}(?: [a-z]{4}){3})["'\x60*.]{0,3}(?:\r?\n|$)`,
	}, {
		id:       passwordRule,
		keywords: []string{"| password", "|password", "| **password"},
		after:    16,
		pattern:  `(?i)\|[ *]*password`,
		expand:   passwordColumn,
	}, {
		id:       passwordRule,
		keywords: []string{"mysql", "mariadb"},
		after:    160,
		gate:     func(rest string) bool { return strings.Contains(rest[:min(len(rest), 160)], " -p") },
		pattern:  `(?:mysql|mariadb)[\w-]*(?: [^\s|;&\x60]+){0,12}? -p(?:"([^"\n]{4,80})"|'([^'\n]{4,80})'|([^\s"'\x60]{4,80}))`,
		accept:   func(c candidate) bool { return !optionWord().MatchString(c.value()) },
	}, {
		id:       "pin",
		keywords: []string{"pin ", "pin:", "pin*", "door code", "alarm code", "gate code"},
		before:   2,
		after:    60,
		pattern: `(?:\bPIN|(?i:\b(?:my|atm|card|bank|sim|phone|door) pin|\b(?:door|alarm|gate) code))(?: code| number)?` +
			`(?:` + purpose + joins + `|\** )["'\x60*]{0,2}(\d{4,8})\b`,
	}}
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
	// optionWord matches what follows -p in a manual, or as Docker's published port.
	optionWord = lazily(`(?i)^(?:[\[$].*|(?:my_?|db_?)?pass(?:word|wd)?\W?|[\d.]+:[\d:]+)$`)
	// descriptive matches what is said about a password, and names for one in code.
	descriptive = lazily(`(?i)(?:ed|ing|ly|[ai]ble|ive|al|[ae]nt|ary|less|ous|ory|en|own|where|correct|valid|secure|safe|strong|` +
		`private|public|unique|random|simple|unset|default|enough|string|boolean|secret|password|token|vault|keychain|manager|lastpass|keepass)$`)
	// technical matches what has digits and is said of a password: its length, age or hash.
	technical = lazily(`(?i)^(?:\d+\+?-[a-z-]+|\d{4}-\d\d-\d\d\S*|(?:argon2|pbkdf2|sha-?\d|base\d\d|utf-?\d|oauth\d|aes-?\d|ed25519|1password|keepass2)\S*)$`)
)

// passwordLike reports whether value could be neither a word nor a name in code.
func passwordLike(value string) bool {
	unusual := func(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune("!@#$%^&*+?", r) }
	return len(value) >= 6 && strings.ContainsFunc(value, unusual) && !reference(value) && !technical().MatchString(value)
}

// chosen is passwordLike for a value that little else marks. It is no piece of code,
// path or address, nor a name such as "python3" or "v2-format".
func chosen(value string) bool {
	numbers := len(digits(value))
	mixed := strings.ContainsFunc(value, unicode.IsUpper) || strings.ContainsAny(value, "!@#$%^&+?") || numbers > 1 && !strings.ContainsAny(value, "-_")
	return numbers > 0 && mixed && strings.ContainsFunc(value, unicode.IsLower) &&
		!strings.ContainsAny(value, "()[]{}<>/\\=:.|") && passwordLike(value)
}

// chosenFollows spares the pattern the many passwords that are only talked about.
func chosenFollows(rest string) bool {
	return strings.ContainsAny(rest[:min(len(rest), 64)], "0123456789")
}

// reference reports whether value says where a password is kept.
func reference(value string) bool {
	return strings.Contains(value, "://") || strings.ContainsAny(value[:1], "/~[(")
}

// passwordColumn returns the passwords under the table heading that c matched.
func passwordColumn(c candidate) (cells []span) {
	const longestHeading = 1024
	from := max(0, c.match.start-longestHeading)
	heading := lineAround(c.text[from:min(len(c.text), c.match.end+longestHeading)], c.match.start-from, c.match.end-from)
	column := strings.Count(c.text[from+heading.start:c.match.start+1], "|")
	at := min(from+heading.end+1, len(c.text))
	if !strings.HasPrefix(strings.TrimLeft(c.text[at:min(len(c.text), at+16)], " |:"), "-") {
		return nil
	}
	ruled := false
	for row := range strings.Lines(c.text[at:]) {
		parts := strings.SplitAfterN(row, "|", column+2)
		rule := strings.Trim(row, " |:-\r\n") == ""
		if len(parts) <= column || rule && ruled {
			break
		}
		cell := parts[column]
		value := strings.Trim(cell, " \t\r\n|`*")
		if !rule && passwordLike(value) && !strings.ContainsAny(value, " \t") && !placeholder(value) {
			start := at + len(strings.Join(parts[:column], "")) + strings.Index(cell, value)
			cells = append(cells, span{start, start + len(value)})
		}
		at, ruled = at+len(row), true
	}
	return cells
}
