// Package jsonc reads JSON with comments and trailing commas, and edits it in
// place, so that the owner's comments and layout survive.
package jsonc

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

// Error is a mistake in the text. It never quotes the text, which may hold a secret.
type Error struct {
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Decode fills v from text as encoding/json would. Blank text leaves v alone.
func Decode(text string, v any) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	root, err := parse(text)
	if err != nil {
		return err
	}
	root.Standardize() // Blanks out comments, so offsets still match the text.
	err = json.Unmarshal(root.Pack(), v)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line := 1 + strings.Count(text[:min(int(wrong.Offset), len(text))], "\n")
		kind, _, _ := strings.Cut(wrong.Value, " ")
		if wrong.Field == "" {
			return &Error{line, "expected an object, found a JSON " + kind}
		}
		return &Error{line, fmt.Sprintf("%q cannot be a JSON %s", wrong.Field, kind)}
	}
	return err
}

// maxDepth keeps the recursive parser off the end of its stack.
const maxDepth = 10_000

func parse(text string) (hujson.Value, error) {
	if strings.Count(text, "{")+strings.Count(text, "[") > maxDepth {
		return hujson.Value{}, &Error{1, fmt.Sprintf("holds more than %d objects and lists", maxDepth)}
	}
	// A last line that is a comment needs its newline.
	root, err := hujson.Parse([]byte(text + "\n"))
	if err == nil {
		return root, nil
	}
	var line, column int
	if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column); scanErr != nil {
		return root, err
	}
	return root, &Error{line, fmt.Sprintf("not valid JSON at column %d; look for a missing comma, quote or bracket", column)}
}
