package pitest

import (
	"os/exec"
	"strings"
	"testing"
)

func TestPiCompletesAToolCallOnEveryAPI(t *testing.T) {
	p := New(t)
	for _, api := range APIs() {
		p.Speak(t, api)
		p.Script(Calling("bash", object{"command": "echo $((6*7))"}), Reply{Text: "done"})
		cmd := exec.Command("env", "pi", "-p", "--no-session", "hello")
		cmd.Env, cmd.Dir = p.Env, t.TempDir()
		out, err := cmd.CombinedOutput()
		if err != nil || string(out) != "done\n" {
			t.Fatalf("%s: %v\n%s", api, err, out)
		}
		if last := p.Last(); last.API != api || !strings.Contains(last.Latest(), "\n42\n") {
			t.Errorf("%s: the result did not come back: %s", api, last.Latest())
		}
	}
}
