package scan

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/zricethezav/gitleaks/v8/config"
)

// Only the text of gitleaks' configuration is used: its own loader compiles
// every rule at once, and its detector runs a rule over the whole text.

const (
	genericRule = "generic-api-key"

	// namePrefix opens most patterns. It cannot change which secret is found, and
	// is what makes them slow.
	namePrefix = `[\w.-]{0,50}?`
	// codeEnding is what may follow a secret in source code. In prose, so may a
	// comma, a bracket or an asterisk.
	codeEnding  = `(?:[\x60'"\s;]|\\[nr]|$)`
	proseEnding = `(?:\W|$)`
)

type gitleaksRule struct {
	ID, Regex, Path string
	Keywords        []string
	Entropy         float64
	SecretGroup     int
	Allowlists      []*allowlist
}

// allowlist names what gitleaks holds to be no secret.
type allowlist struct {
	Condition, RegexTarget string
	Regexes, Stopwords     []string

	compiled func() *regexp.Regexp
}

func gitleaksRules() []*rule {
	var file struct {
		Allowlist allowlist
		Rules     []gitleaksRule
	}
	if err := toml.Unmarshal([]byte(config.DefaultConfig), &file); err != nil {
		panic("scan: the gitleaks rules built into this program do not parse: " + err.Error())
	}
	file.Allowlist.prepare()
	rules := make([]*rule, 0, len(file.Rules))
	for _, g := range file.Rules {
		// A rule with a path is for one type of file, and none is for Markdown.
		if g.Path == "" {
			rules = append(rules, g.rule(&file.Allowlist))
		}
	}
	return rules
}

func (g gitleaksRule) rule(global *allowlist) *rule {
	// An "AND" list holds only for certain types of file.
	lists := slices.DeleteFunc(g.Allowlists, func(a *allowlist) bool { return a.Condition == "AND" })
	for _, a := range lists {
		a.prepare()
	}
	lists = append(lists, global)
	r := &rule{id: g.ID, keywords: g.Keywords, group: g.SecretGroup, pattern: strings.ReplaceAll(g.Regex, namePrefix, "")}
	r.accept = func(c candidate) bool {
		if g.ID == genericRule && (recordKey(c) || address(c)) {
			return false
		}
		return entropy(c.value()) > g.Entropy && !slices.ContainsFunc(lists, func(a *allowlist) bool { return a.allows(c) })
	}
	if g.ID == genericRule {
		r.after, r.gate = 48, assignsValue
		return r
	}
	r.pattern = strings.ReplaceAll(r.pattern, codeEnding, proseEnding)
	if strings.Contains(g.Regex, namePrefix) {
		r.before, r.after = 64, 80 // "name = value", with the keyword in either
	}
	switch g.ID {
	case "curl-auth-header", "curl-auth-user":
		r.after, r.gate = 2048, curlHasCredentials
	case "private-key":
		r.after = 32 << 10
	case "sourcegraph-access-token":
		// Any commit hash matches, so this one must stay close.
		r.before, r.after = 200, 200
	case "airtable-personnal-access-token", "facebook-access-token":
		// The keyword is the vendor's name, which may be a heading far above.
		r.before, r.after = math.MaxInt32, math.MaxInt32
	case "jwt-base64", "microsoft-teams-webhook":
		// Their groups are parts of the secret, and all of it must be masked.
		r.pattern, r.group, r.after = "("+r.pattern+")", 1, 4096
	}
	return r
}

// assignsValue is the generic rule's gate: its keywords are everyday words, but
// few are followed by an operator and then a value that is more than a name.
func assignsValue(rest string) bool {
	const longestName, shortestValue = len("credential") + 20, 10
	i := 0
	for i < min(len(rest), longestName) && (isName(rest[i]) || rest[i] == ' ' || rest[i] == '\t') {
		i++
	}
	operator := strings.TrimLeft(rest[i:min(len(rest), i+256)], " \t\r\n\f'\"")
	value := strings.TrimLeft(operator, "=>:|?,")
	if len(value) == len(operator) {
		return false
	}
	value = strings.TrimLeft(value, " \t\r\n\f'\"`=")
	n := 0
	for n < len(value) && (isName(value[n]) || strings.IndexByte("=+/", value[n]) >= 0) {
		n++
	}
	return n >= shortestValue && strings.ContainsAny(value[:n], "0123456789=+/")
}

func curlHasCredentials(rest string) bool {
	rest = rest[:min(len(rest), 2048)]
	return slices.ContainsFunc([]string{"-H", "--header", "-u"}, func(flag string) bool { return strings.Contains(rest, flag) })
}

func (a *allowlist) prepare() {
	a.compiled = lazily("(?:" + strings.Join(a.Regexes, ")|(?:") + ")")
}

func (a *allowlist) allows(c candidate) bool {
	lower := strings.ToLower(c.value())
	if slices.ContainsFunc(a.Stopwords, func(word string) bool { return strings.Contains(lower, word) }) {
		return true
	}
	target := c.secret
	switch a.RegexTarget {
	case "match":
		// Put back what namePrefix would have matched.
		target = c.match
		for target.start > max(0, c.match.start-50) && isName(c.text[target.start-1]) {
			target.start--
		}
	case "line":
		// These would let words written beside a secret hide it.
		return false
	}
	return len(a.Regexes) > 0 && a.compiled().MatchString(target.of(c.text))
}
