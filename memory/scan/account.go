package scan

import (
	"strings"
	"sync"
)

var accountRules = sync.OnceValue(func() []*rule {
	const gap = `[^\n\d]{0,24}?`
	return []*rule{{
		id:      "iban",
		pattern: `\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b`,
		accept:  func(c candidate) bool { return validIBAN(strings.ReplaceAll(c.value(), " ", "")) },
	}, {
		id:      "card-number",
		pattern: `(?:^|[^\w.-])((?:4\d{3}|5[1-5]\d\d|2[2-7]\d\d|6\d{3}|35\d\d)(?:[ -]?\d{4}){3}|3[47]\d\d[ -]?\d{6}[ -]?\d{5})(?:[^\w-]|$)`,
		accept:  func(c candidate) bool { return validLuhn(digits(c.value())) },
	}, {
		id:      "bank-account",
		pattern: `(?i)\b(?:(?:account|acct|routing)\.? (?:number|no\b|#)|bank account|sort code)` + gap + `(\d[\d -]{4,20}\d)\b`,
	}, {
		id:      "chat-account",
		pattern: `(?i)\b(?:discord|telegram|signal|(?:chat|user)[ _-]?id)` + gap + `\b(\d{7,20})\b|\b(\d{8,20})@(?:s\.whatsapp\.net|[cg]\.us)|<@!?(\d{17,20})>`,
	}, {
		id:      "phone-number",
		pattern: `(?i)(?:^|[^\w+])(\+[1-9][\d ().-]{6,18}\d)\b|\b(?:phone|mobile|cell|tel|whatsapp)\b` + gap + `(\(?\d[\d ().-]{6,18}\d)\b|(\(\d{3}\) ?\d{3}-\d{4})\b`,
		accept: func(c candidate) bool {
			n := len(digits(c.value()))
			return 9 <= n && n <= 15 && !isoDate().MatchString(c.value())
		},
	}}
})

var isoDate = lazily(`^\d{4}-\d\d-\d\d\b`)

// accounts tries the account rules on each line that holds enough digits.
func accounts(text string) (found []Match) {
	const fewestDigits = 6
	start := 0
	for line := range strings.Lines(text) {
		if len(digits(line)) >= fewestDigits {
			for _, r := range accountRules() {
				found = r.search(found, text, span{start, start + len(line)})
			}
		}
		start += len(line)
	}
	for i := range found {
		found[i].Kind = Account
	}
	return found
}

func digits(s string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, s)
}

// validIBAN applies ISO 13616's check: with its first four characters moved to
// the end and letters read as 10 to 35, the number leaves 1 when divided by 97.
func validIBAN(iban string) bool {
	rest := 0
	for _, c := range []byte(iban[4:] + iban[:4]) {
		if isDigit(c) {
			rest = (rest*10 + int(c-'0')) % 97
		} else {
			rest = (rest*100 + int(c-'A') + 10) % 97
		}
	}
	return len(iban) >= 15 && rest == 1
}

func validLuhn(number string) bool {
	sum := 0
	for i := range len(number) {
		d := int(number[len(number)-1-i]-'0') << (i % 2)
		sum += d/10 + d%10
	}
	return sum%10 == 0
}
