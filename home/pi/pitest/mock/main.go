// Command mock runs a command, or a shell, where clawa and the real Pi talk to
// a mock provider:
//
//	go run ./home/pi/pitest/mock clawa chat --home DIR
//
// The model says how much it was sent. To make it use a tool, end a message
// with: call NAME {"argument": "value"}. A turn that sends the portrait ends
// with that instead. Requests are saved in ~/requests of a temporary $HOME, which
// is removed at the end.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"clawa/home/pi/pitest"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "mock:", err)
		os.Exit(1)
	}
}

func run(command []string) error {
	if len(command) == 0 {
		command = []string{"sh"}
	}
	dir, err := os.MkdirTemp("", "clawa-mock-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	saved := filepath.Join(dir, "requests")
	if err := os.Mkdir(saved, 0o700); err != nil {
		return err
	}
	p, err := pitest.Start(dir, pitest.Version)
	if err != nil {
		return err
	}
	defer p.Close()

	asksForCall := regexp.MustCompile(`(?m)\bcall (\w+) (\{.*\})$`)
	p.Respond(func(r pitest.Request) pitest.Reply {
		file := filepath.Join(saved, fmt.Sprintf("%03d.json", len(p.Requests())))
		if err := os.WriteFile(file, []byte(r.Body), 0o600); err != nil {
			return pitest.Reply{Status: 400, Text: err.Error()}
		}
		if m := asksForCall.FindStringSubmatch(r.Latest()); m != nil && json.Valid([]byte(m[2])) {
			return pitest.Calling(m[1], json.RawMessage(m[2]))
		}
		return pitest.Reply{Text: fmt.Sprintf("I was sent %d bytes, saved as %s.", len(r.Body), file)}
	})

	cmd := exec.Command("env", command...) // env finds the command on the new PATH
	cmd.Env = append(p.Env, "TERM="+os.Getenv("TERM"), "COLORTERM="+os.Getenv("COLORTERM"))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd.Run()
}
