package preview

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"clawa/memory/scan"
)

const bullets = "••••••••"

// hideSecrets puts bullets for the secrets in a request's body, and counts them.
// Each string is scanned as the model reads it, without JSON's escapes, and only
// one that holds a secret is rewritten.
func hideSecrets(scanner *scan.Scanner, body string) (shown string, count int) {
	if !gjson.Valid(body) {
		return hide(scanner, body, 0)
	}
	var out strings.Builder
	copied := 0
	// In a tool's arguments the key may be all that marks a value as a secret.
	// Elsewhere keys are the API's, and prompt_cache_key is no secret.
	var walk func(key string, value gjson.Result, inArguments bool)
	walk = func(key string, value gjson.Result, inArguments bool) {
		if value.Type == gjson.JSON {
			for name, member := range value.ForEach {
				walk(name.Str, member, inArguments || value.IsObject() && (key == "input" || key == "args"))
			}
			return
		}
		if value.Type != gjson.String || !inArguments && encoded(key, value.Str) {
			return
		}
		label := ""
		if inArguments {
			label = `"` + key + `": "`
		}
		if text, n := hide(scanner, label+value.Str+`"`, len(label)); n > 0 {
			out.WriteString(body[copied:value.Index] + quote(strings.TrimSuffix(text, `"`)))
			copied, count = value.Index+len(value.Raw), count+n
		}
	}
	walk("", gjson.Parse(body), false)
	return out.String() + body[copied:], count
}

// encoded reports whether a member is an image's data, or a provider's own seal.
func encoded(key, value string) bool {
	switch key {
	case "data", "signature", "encrypted_content", "thoughtSignature":
		return true
	case "url", "image_url":
		return strings.HasPrefix(value, "data:")
	}
	return false
}

// hide returns text[from:] with bullets for its secrets, and their number.
func hide(scanner *scan.Scanner, text string, from int) (string, int) {
	var out strings.Builder
	n := 0
	for _, m := range scanner.Secrets(text) {
		if m.End > from {
			out.WriteString(text[from:max(m.Start, from)] + bullets)
			from, n = m.End, n+1
		}
	}
	return out.String() + text[from:], n
}

func quote(text string) string {
	var out strings.Builder
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(text) // A string always encodes.
	return strings.TrimSuffix(out.String(), "\n")
}
