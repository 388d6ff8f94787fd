package pi

import (
	"slices"
	"strings"
)

// leastCost is the bytes that an entry counts for however short it is.
const leastCost = 512

// Omitted counts the messages that Recent left unread, and their bytes in the file.
type Omitted struct{ Messages, Bytes int }

// Recent is the last Branch without its oldest messages, if they take it past
// limit bytes. Messages with images do not count towards that. It spares a
// preview from decoding far more than any model could be sent.
func (s *Session) Recent(limit int) (*Branch, Omitted, error) {
	var omitted Omitted
	b, err := s.branch("", func(context []*entry, kept int) ([]*entry, int) {
		to := len(context)
		for i, e := range slices.Backward(context) {
			if limit < 0 && e.kind == "message" && e.role != system {
				omitted.Messages, omitted.Bytes = omitted.Messages+1, omitted.Bytes+len(e.raw)
				if i < kept {
					kept--
				}
				continue
			}
			if !strings.Contains(e.raw, `"type":"image"`) {
				limit -= max(len(e.raw), leastCost)
			}
			to--
			context[to] = e
		}
		return context[to:], kept
	})
	return b, omitted, err
}
