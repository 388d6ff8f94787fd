package pitest

import "testing"

// Clawa returns this checkout's binary, built as a release is, for a test that needs no Pi.
func Clawa(t testing.TB) string {
	t.Helper()
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}
