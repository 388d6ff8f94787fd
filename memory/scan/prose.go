package scan

import "strings"

const (
	labelledRule = "labelled-secret"
	providerRule = "provider-api-key"

	// joins is what stands between a label and its value: "is", a colon or a table's
	// bar, with any Markdown emphasis around it.
	joins = `[*_"'\x60]{0,3}(?:[ \t]+(?:is|was|to)(?: now| still)?\b:?|[ \t]*[:=|：]|[ \t]+[-–—→][ \t])[*_]{0,2}[ \t]*`
	// purpose may come before that: "for the bank", "(work)".
	purpose = `(?:[ \t]+(?:for|to|of|on|at)(?:[ \t]+[\pL\d.'’@-]+){1,5}?|[ \t]+\([^)\n]{1,30}\))?`
)

// ownRules find what people and agents write in notes, and rules made for source
// code miss.
func ownRules() []*rule {
	const code = `[a-z0-9]{4,}(?:[- ][a-z0-9]{4,6}){0,7}`
	const listed = `[ \t]*(?:[-*]|\d{1,2}[.)])?[ \t]*(?:\[[ x]\] )?\x60?`
	const loneCode = `(?:[a-z\d]{4,8}(?:-[a-z\d]{4,8}){1,7}|\d{4} \d{4}|[a-z\d]{8,16})`
	codeNames := []string{"recovery code", "backup code", "recovery key", "recovery-code", "backup-code", "recovery_code", "backup_code", "scratch code"}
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
		id:       providerRule,
		keywords: []string{"sk-", "gsk_", "xai-", "tvly-"},
		pattern:  `\b(?:sk-|gsk_|xai-|tvly-)[\w-]{32,}`,
		accept:   random,
	}, {
		id:       "service-token",
		keywords: []string{"gocspx-", "ya29.", "tskey-", "whsec_", "r8_", "ntn_", "nvapi-"},
		pattern:  `\b(?:GOCSPX-|ya29\.|tskey-|whsec_|r8_|ntn_|nvapi-)[\w-]{24,}`,
		accept:   random,
	}, {
		// gitleaks needs the closing line, which a paste or a cut may have lost.
		id:       "private-key",
		keywords: []string{"private key-----"},
		before:   32,
		after:    32 << 10,
		pattern:  `-----BEGIN[ A-Z]{0,24} PRIVATE KEY-----(?:\s+[A-Za-z\d+/]{40,}={0,2})+`,
	}, {
		id:       "basic-auth",
		keywords: []string{"authorization: basic "},
		after:    24,
		pattern:  `(?i)authorization: basic ([a-z\d+/]{12,}={0,2})`,
		accept:   holdsLogin,
	}, {
		id:       "totp-secret",
		keywords: []string{"otp s", "otp k", "2fa s", "2fa k", "mfa s", "mfa k"},
		after:    120,
		pattern:  `(?i:(?:otp|[2m]fa) (?:secret|seed|key))` + purpose + joins + `["'\x60*]{0,2}([A-Z2-7]{4}(?: ?[A-Z2-7]{4}){3,15})\b`,
	}, {
		id:       "seed-phrase",
		keywords: []string{"seed phrase", "seed words", "recovery phrase", "mnemonic"},
		after:    400,
		pattern:  `(?i:seed (?:phrase|words)|recovery phrase|mnemonic)` + purpose + `(?:` + joins + `|\**\r?\n)[\s"'\x60]*([a-z]{3,8}(?:,? [a-z]{3,8}){11,23})\b`,
		accept:   seedWords,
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
		accept:   func(c candidate) bool { return random(c) && !address(c) },
	}, {
		id:       "recovery-codes",
		keywords: codeNames,
		after:    1024,
		pattern:  `(?i)(?:recovery|backup|scratch)[ _-](?:code|key)s?(?:[^\n]{0,80}\n(?:[^\n\d]{0,120}\n){0,3}?|[^\n]{0,80}?)` + codeGap + `(` + code + `(?:` + codeGap + code + `)+)`,
		accept:   codeBlock,
	}, {
		// A block on lines of its own may follow any amount of advice.
		id:       "recovery-codes",
		keywords: codeNames,
		after:    1024,
		pattern:  `(?im)^` + listed + `(` + loneCode + `(?:\x60?[ \t\r]*\n` + listed + loneCode + `){2,})\x60?[ \t\r]*$`,
		accept:   codeRows,
	}}
}

// codeGap is what stands between recovery codes: list marks, numbering and fences.
const codeGap = `(?:[\s,;:|*\x60\[\]-]|\b\d{1,2}[.)]\s)+`

func holdsLogin(c candidate) bool {
	login, _ := decode(strings.TrimRight(c.value(), "="))
	_, password, _ := strings.Cut(login, ":")
	return passwordLike(password)
}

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
