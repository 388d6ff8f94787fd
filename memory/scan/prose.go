package scan

import "strings"

const labelledRule = "labelled-secret"

// ownRules find what people and agents write in notes, and rules made for source
// code miss.
func ownRules() []*rule {
	// What joins a label to its value: "is", a colon or a table's bar, with any
	// Markdown emphasis around it.
	const joins = `[*_"'\x60]{0,3}(?:[ \t]+(?:is|was|to)(?: now| still)?\b:?|[ \t]*[:=|：]|[ \t]+[-–—→][ \t])[*_]{0,2}[ \t]*`
	const purpose = `(?:[ \t]+(?:for|to|of|on|at)(?:[ \t]+[\pL\d.'’@-]+){1,5}?|[ \t]+\([^)\n]{1,30}\))?`
	const code = `[a-z0-9]{4,}(?:[- ][a-z0-9]{4,6}){0,7}`
	return []*rule{{
		id:      "discord-bot-token",
		pattern: `\b[MNO][\w-]{22,27}\.[\w-]{6,7}\.[\w-]{27,}`,
		gate:    func(word string) bool { return strings.Count(word, ".") >= 2 },
		accept:  random,
	}, {
		id:       "discord-webhook",
		keywords: []string{"/api/webhooks/"},
		pattern:  `/api/webhooks/\d{17,20}/([\w-]{60,})`,
		accept:   random,
	}, {
		id:       "telegram-bot-token",
		keywords: []string{":aa"},
		pattern:  `\d{8,11}:AA[\w-]{32,}`,
		accept:   random,
	}, {
		id:       "provider-api-key",
		keywords: []string{"sk-", "gsk_", "xai-", "tvly-"},
		pattern:  `\b(?:sk-|gsk_|xai-|tvly-)[\w-]{32,}`,
		accept:   random,
	}, {
		id:       "bearer-token",
		keywords: []string{"bearer "},
		after:    8,
		pattern:  `(?i)\bbearer +([\w.~+/-]{20,}=*)`,
		accept:   random,
	}, {
		id:       "url-password",
		keywords: []string{"://"},
		gate:     hasUserInfo,
		pattern:  `://[^\s:/@]*:([^\s/]{4,})@[\w\[]`,
		accept:   func(c candidate) bool { return passwordLike(c.value()) },
	}, {
		id:       labelledRule,
		keywords: []string{"key", "token", "secret"},
		before:   2,
		after:    80,
		gate:     randomRowFollows,
		pattern:  `(?i)(?:(?:api|access|secret|private|licen[cs]e)[ _-]?key|token|secret)` + purpose + joins + `["'\x60*]{0,2}([\w+/-]{20,}={0,2})`,
		accept:   random,
	}, {
		id:       "password",
		keywords: []string{"password", "passwd", "passphrase", "passcode", "passwort"},
		after:    100,
		pattern:  `(?i)pass(?:word|wd|phrase|code|wort)` + purpose + joins + `(?:"([^"\n]{4,80})"|“([^”\n]{4,80})”|'([^'\n]{4,80})'|\x60([^\x60\n]{4,80})\x60|\**(\S{3,79}[^\s.,;:)*|]))`,
		accept:   statedPassword,
	}, {
		id:       "pin",
		keywords: []string{"pin ", "pin:", "pin*"},
		before:   2,
		after:    60,
		pattern:  `(?:\bPIN|(?i:\b(?:my|card|bank|sim|phone|door) pin))(?: code| number)?` + purpose + joins + `["'\x60*]{0,2}(\d{4,8})\b`,
	}, {
		id:       "recovery-codes",
		keywords: []string{"recovery code", "backup code", "recovery key", "recovery-code", "backup-code", "recovery_code", "backup_code", "scratch code"},
		after:    1024,
		pattern:  `(?i)(?:recovery|backup|scratch)[ _-](?:code|key)s?(?:[^\n]{0,80}\n(?:[^\n\d]{0,120}\n){0,3}?|[^\n]{0,80}?)` + codeGap + `(` + code + `(?:` + codeGap + code + `)+)`,
		accept:   codeBlock,
	}}
}

// codeGap is what stands between recovery codes: list marks, numbering and fences.
const codeGap = `(?:[\s,;:|*\x60\[\]-]|\b\d{1,2}[.)]\s)+`

func hasUserInfo(rest string) bool {
	authority := rest[len("://"):min(len(rest), 256)]
	if end := strings.IndexAny(authority, "/ \n"); end >= 0 {
		authority = authority[:end]
	}
	return strings.Contains(authority, "@")
}

// randomRowFollows reports whether the rest of the line soon holds a long token
// with a digit in it.
func randomRowFollows(rest string) bool {
	length, digit := 0, false
	for i := 0; i < min(len(rest), 100) && rest[i] != '\n'; i++ {
		if c := rest[i]; isWord(c) || c == '-' || c == '+' || c == '/' {
			length, digit = length+1, digit || isDigit(c)
		} else {
			length, digit = 0, false
		}
		if length >= 20 && digit {
			return true
		}
	}
	return false
}
