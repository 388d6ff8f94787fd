package touched

import (
	"path/filepath"
	"testing"
)

func FuzzShell(f *testing.F) {
	for _, command := range []string{"cd a && ls b", "cat <<E\n$x\nE", "sh -c 'git -C'", "for f in a/{1..999999999}; do cat ${f:-~}; done >&2", "cat $(ls) <(x) $((1/0))"} {
		f.Add(command, "a/b:1:x")
	}
	f.Fuzz(func(t *testing.T, command, output string) {
		for _, name := range shell(command, output, "/home") {
			if !filepath.IsAbs(name) {
				t.Errorf("%q is not absolute", name)
			}
		}
	})
}
