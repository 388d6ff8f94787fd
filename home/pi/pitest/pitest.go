// Package pitest runs the real Pi in tests, in a clean environment, against a
// scripted provider on loopback. To try the same by hand, run the command in
// the folder mock.
package pitest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// An API is a wire protocol that the provider speaks. Each is also the name of
// a provider in Pi, with the models Model and TextModel.
type API string

// The APIs, by Pi's names.
const (
	Completions API = "openai-completions"
	Anthropic   API = "anthropic-messages"
	Responses   API = "openai-responses"
)

// The provider's models.
const (
	Model     = "mock"      // the default; takes images
	TextModel = "mock-text" // takes none

	ContextWindow = 200_000
)

// APIs lists every API.
func APIs() []API { return []API{Completions, Anthropic, Responses} }

// A Pi is an installed Pi whose only provider is ours.
type Pi struct {
	*Provider

	Env      []string // the whole environment to run Pi or clawa in
	Clawa    string   // this checkout's binary, which is also on PATH
	UserHome string   // $HOME
	AgentDir string   // Pi's global folder

	settings map[string]any
}

// New prepares the pinned Pi, speaking Completions, and leaves the process's
// own environment alone. Without npm it skips the test, or fails it under CI.
func New(t testing.TB) *Pi { return NewVersion(t, Version) }

// NewVersion is New for another release of Pi.
func NewVersion(t testing.TB, version string) *Pi {
	t.Helper()
	p, err := Start(t.TempDir(), version)
	if errors.Is(err, ErrNoNPM) && os.Getenv("CI") != "true" {
		fmt.Fprintf(os.Stderr, "SKIPPED %s: %v\n", t.Name(), err)
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

// Use is New for a test that calls pi.Run itself: the process's environment
// is Env until the test ends. Call it once in a test, which cannot be parallel.
func Use(t testing.TB) *Pi {
	t.Helper()
	p := New(t)
	for _, pair := range os.Environ() {
		name, _, _ := strings.Cut(pair, "=")
		t.Setenv(name, "") // so that it is restored
		_ = os.Unsetenv(name)
	}
	for _, pair := range p.Env {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
	return p
}

// Start prepares a Pi with userHome as its $HOME. The caller closes it.
func Start(userHome, version string) (*Pi, error) {
	bin, err := Install(version)
	if err != nil {
		return nil, err
	}
	clawa, err := build()
	if err != nil {
		return nil, err
	}
	p := &Pi{Provider: newProvider(), Clawa: clawa, UserHome: userHome, AgentDir: filepath.Join(userHome, ".pi", "agent")}
	p.Env = []string{
		"HOME=" + userHome,
		"PATH=" + strings.Join([]string{bin, filepath.Dir(clawa), os.Getenv("PATH")}, string(os.PathListSeparator)),
		"CLAWA_BIN=" + clawa,
		"PI_OFFLINE=1",
		"LANG=C.UTF-8",
	}
	p.settings = map[string]any{
		"defaultProvider": Completions,
		"defaultModel":    Model,
		"retry":           map[string]any{"baseDelayMs": 1},
	}
	if err := errors.Join(p.write("models.json", p.models()), p.write("settings.json", p.settings)); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Set changes one of Pi's global settings.
func (p *Pi) Set(t testing.TB, key string, value any) {
	t.Helper()
	p.settings[key] = value
	if err := p.write("settings.json", p.settings); err != nil {
		t.Fatal(err)
	}
}

// Speak makes api the one that new conversations use.
func (p *Pi) Speak(t testing.TB, api API) {
	t.Helper()
	p.Set(t, "defaultProvider", api)
}

func (p *Pi) models() object {
	providers := object{}
	for _, api := range APIs() {
		model := func(id string, input ...string) object {
			// With this flag Pi sends old versions of the prompt again, unless prevented.
			compat := object{"supportsMidConvoSystemMessages": true}
			return object{"id": id, "input": input, "contextWindow": ContextWindow, "maxTokens": 8192, "compat": compat}
		}
		providers[string(api)] = object{
			"api": api, "baseUrl": p.URL + "/" + string(api), "apiKey": "mock",
			"models": []object{model(Model, "text", "image"), model(TextModel, "text")},
		}
	}
	return object{"providers": providers}
}

func (p *Pi) write(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(p.AgentDir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(p.AgentDir, name), data, 0o600)
}
