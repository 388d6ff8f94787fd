// Package seeded runs property tests that give the same result every time.
// Only tests import it.
package seeded

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check tests a property from a fixed seed, unless -rapid.seed names another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		// Fail files would litter the tree, and the seed already repeats a failure.
		for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}
