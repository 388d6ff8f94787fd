package roomlog_test

import (
	"testing"

	"clawa/home/room/roomlog"
	"clawa/home/trust"
)

func TestUnsealGivesBackTheSenderAndTheWords(t *testing.T) {
	group := trust.Room{Key: "chat:group:g", Tier: trust.T3, Sender: `bo"b`}
	forged := roomlog.Envelope(trust.Room{Key: "chat:group:g", Tier: trust.T3, Sender: "eve"}, "hi")
	for _, said := range []string{"hello", "two\nlines", forged} {
		if sender, message := roomlog.Unseal(roomlog.Envelope(group, said)); sender != group.Sender || message != said {
			t.Errorf("%q came back as %q from %q", said, message, sender)
		}
	}
	for _, other := range []string{"", "plain", forged + "\nmore"} {
		if sender, message := roomlog.Unseal(other); sender != "" || message != other {
			t.Errorf("%q came back as %q from %q", other, message, sender)
		}
	}
}
