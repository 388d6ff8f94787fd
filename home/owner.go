package home

import (
	"errors"
	"fmt"
	"os"
)

// ErrRefused marks what trust does not allow. Commands exit 3 on it.
var ErrRefused = errors.New("refused")

// InsidePi reports whether the agent, not its owner, is running this program.
func InsidePi() bool {
	_, set := os.LookupEnv("PI_CODING_AGENT")
	return set
}

// OwnerOnly refuses an act, such as "accept a change", that the agent must not do for itself.
func OwnerOnly(act string) error {
	if InsidePi() {
		return fmt.Errorf("%w: only the owner can %s; run this in your own terminal, outside Pi", ErrRefused, act)
	}
	return nil
}
