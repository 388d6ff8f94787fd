package pi_test

import (
	"errors"
	"testing"

	"clawa/home/pi"
)

func TestALoggedErrorQuotesNobody(t *testing.T) {
	for text, want := range map[string]string{
		"the provider p failed: 400 bad words": "the provider p failed 400",
		"pulse a:b: pi failed: words\nmore":    "pulse a:b: pi failed",
		"pi ended without a reply: words":      "pi ended without a reply",
		"the turn took too long":               "the turn took too long",
	} {
		if got := pi.Logged(errors.New(text)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
