package scan

import (
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"strconv"
	"strings"
	"sync"
)

// maxDecodeDepth is how many layers of encoding are looked through.
const maxDecodeDepth = 5

var encodedRow = sync.OnceValue(func() *run { return runOf(16, `+/_-%\`) })

// encodedSecrets finds secrets written in base64, hex, percent or \u escapes.
// Each is decoded in place, since the words before it may be what give it away,
// and the whole encoded row counts as the secret.
func encodedSecrets(text string, depth int) (found []Match) {
	const context = 64
	for from := 0; ; {
		row, ok := encodedRow().next(text, from)
		if !ok {
			return found
		}
		if plain, ok := decode(row.of(text)); ok {
			for row.end < len(text) && text[row.end] == '=' {
				row.end++
			}
			lead := text[max(from, row.start-context):row.start]
			for _, m := range secrets(lead+plain+text[row.end:min(len(text), row.end+1)], depth) {
				if m.End > len(lead) {
					found = append(found, Match{Kind: Secret, Rule: m.Rule, Start: row.start, End: row.end})
				}
			}
		}
		from = row.end
	}
}

// decode returns what row stands for, if that is printable text.
func decode(row string) (string, bool) {
	var plain string
	var err error
	switch {
	case strings.Contains(row, "%"):
		plain, err = url.PathUnescape(row)
	case strings.Contains(row, `\u`):
		plain, err = strconv.Unquote(`"` + row + `"`)
	default:
		var data []byte
		if data, err = hex.DecodeString(row); err != nil {
			encoding := base64.RawStdEncoding
			if strings.ContainsAny(row, "-_") {
				encoding = base64.RawURLEncoding
			}
			data, err = encoding.DecodeString(row)
		}
		plain = string(data)
	}
	unprintable := func(r rune) bool { return r > '~' || r < '\t' }
	return plain, err == nil && !strings.ContainsFunc(plain, unprintable)
}
