// Package scantest makes fake secrets for tests. They are assembled at run time,
// so that no scanner takes this repository for a leak.
package scantest

import (
	"encoding/base64"
	"math/rand/v2"
	"strings"
)

// Fake is one made-up secret.
type Fake struct {
	Rule  string // the rule that finds it
	Value string // a part of it, on one line, that must never be seen
	Text  string // how someone might write it down; no final line break
}

// Fakes returns secrets of more than twenty kinds. The same seed gives the same
// values.
func Fakes(seed uint64) []Fake {
	const (
		digits = "0123456789"
		hex    = digits + "abcdef"
		lower  = "abcdefghijklmnopqrstuvwxyz"
		upper  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
		alnum  = digits + lower + upper
	)
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(alphabet string, n int) string {
		// Drawing without repeats keeps the entropy above every rule's threshold.
		var out []byte
		for len(out) < n {
			for _, i := range random.Perm(len(alphabet)) {
				out = append(out, alphabet[i])
			}
		}
		return string(out[:n])
	}
	encode := func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }
	fake := func(rule, sentence, value string) Fake {
		return Fake{rule, value, strings.Replace(sentence, "%", value, 1)}
	}
	code := func() string { return pick(digits, 2) + pick(lower, 3) + "-" + pick(lower, 3) + pick(digits, 2) }
	fence := func(edge string) string { return "-----" + edge + " OPENSSH PRIVATE KEY-----" }
	return []Fake{
		fake("github-pat", "Push with %.", "ghp_"+pick(alnum, 36)),
		fake("github-fine-grained-pat", "CI uses `%`", "github_pat_"+pick(alnum, 82)),
		fake("gitlab-pat", "- GitLab: %", "glpat-"+pick(alnum, 20)),
		fake("aws-access-token", "AWS (%) is for backups", "AKIA"+pick(upper+"234567", 16)),
		fake("gcp-api-key", "Maps: **%**", "AIza"+pick(alnum, 35)),
		fake("anthropic-api-key", "Claude runs on %, billed monthly", "sk-ant-"+"api03-"+pick(alnum, 93)+"AA"),
		fake("openai-api-key", "OpenAI %", "sk-"+pick(alnum, 20)+"T3Blbk"+"FJ"+pick(alnum, 20)),
		fake("stripe-access-token", "| Stripe | % |", "sk_"+"live_"+pick(alnum, 24)),
		fake("slack-bot-token", "Slack bot %", "xoxb-"+pick(digits, 11)+"-"+pick(digits, 12)+"-"+pick(alnum, 24)),
		fake("npm-access-token", "Publish with %", "npm_"+pick(alnum, 36)),
		fake("huggingface-access-token", "Models: %", "hf_"+pick(lower+upper, 34)),
		fake("sendgrid-api-token", "Mail goes through %", "SG."+pick(alnum, 22)+"."+pick(alnum, 43)),
		fake("jwt", "Session %", encode(`{"alg":"HS256","typ":"JWT"}`)+"."+encode(`{"sub":"`+pick(alnum, 12)+`"}`)+"."+pick(alnum, 43)),
		fake("private-key", fence("BEGIN")+"\n%\n"+pick(alnum, 64)+"\n"+fence("END"), pick(alnum, 70)),
		fake("generic-api-key", `weather_api_key = "%"`, pick(digits, 4)+"qZ"+pick(digits, 6)+"jX"+pick(digits, 4)+"vQ"),
		fake("labelled-secret", "**API key:** %", pick(hex, 32)),
		fake("discord-bot-token", "The bot logs in with %", encode("1"+pick(digits, 18))+"."+pick(alnum, 6)+"."+pick(alnum, 38)),
		fake("telegram-bot-token", "Telegram bot %", pick(digits, 10)+":AA"+pick(alnum, 33)),
		fake("url-password", "Database: postgres://app:%@db.invalid/app", pick(lower, 8)+pick(digits, 4)),
		fake("password", "The wifi password is %.", pick(upper, 1)+pick(lower, 7)+"!"+pick(digits, 3)),
		fake("pin", "My card PIN is %", pick(digits, 8)),
		fake("recovery-codes", "Recovery codes:\n\n- %\n- "+code()+"\n- "+code()+"\n- "+code(), code()),
	}
}

// Page writes every fake down, after a token in each place that Markdown has for one.
func Page(fakes []Fake) string {
	token := fakes[0].Value
	page := "---\ntitle: Keys " + token + "\ntags: [" + token + "]\n---\n# Keys " + token + "\n\n" +
		"[" + token + "](https://git.invalid/?t=" + token + ") [[" + token + "]] [[index]] <!-- " + token + " -->\n"
	for _, f := range fakes {
		page += "\nZebra note: " + f.Rule + "\n" + f.Text + "\n"
	}
	return page + "\nThe end.\n"
}

// Shown returns the rule of each fake of which text shows even a part.
func Shown(fakes []Fake, text string) (rules []string) {
	const telling = 8
	text = strings.ToLower(text)
	for _, f := range fakes {
		for value := strings.ToLower(f.Value); len(value) >= telling; value = value[1:] {
			if strings.Contains(text, value[:telling]) {
				rules = append(rules, f.Rule)
				break
			}
		}
	}
	return rules
}
