package pi

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"clawa/memory/plain"
)

// An EventKind is a kind of progress in a turn.
type EventKind int

// The kinds of event.
const (
	ToolStarted EventKind = iota // Text is the arguments, as JSON
	ToolEnded                    // Text is the result
	Retrying                     // Text is the provider's error
	Notice                       // Text is what a chat would have told the owner
)

// An Event is a step of a running turn.
type Event struct {
	Kind   EventKind
	Tool   string
	Text   string
	Failed bool
}

var errStopped = errors.New("the turn was stopped")

// A transcript follows a headless Pi. Pi exits 0 on a provider's errors, so
// the outcome is read from its last message.
type transcript struct {
	mu      sync.Mutex // stdout and stderr are read side by side
	onEvent func(Event)

	last       Message
	stop       string // the last message's stop reason
	failure    string // the provider's error
	refusal    string // why the bridge sent nothing
	complaints []string
}

func (t *transcript) event(line string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	event := gjson.Parse(line)
	switch event.Get("type").Str {
	case "message_end":
		if message := event.Get("message"); message.Get("role").Str == string(Assistant) {
			t.last, t.stop, t.failure = parseMessage(message), message.Get("stopReason").Str, message.Get("errorMessage").Str
		}
	case "tool_execution_start":
		t.emit(Event{Kind: ToolStarted, Tool: event.Get("toolName").Str, Text: event.Get("args").Raw})
	case "tool_execution_end":
		t.emit(Event{ToolEnded, event.Get("toolName").Str, parseMessage(event.Get("result")).Text, event.Get("isError").Bool()})
	case "auto_retry_start":
		t.emit(Event{Kind: Retrying, Text: brief(event.Get("errorMessage").Str)})
	}
}

// complaint reads a line of stderr, where the bridge writes its notices.
func (t *transcript) complaint(line string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	notice, ours := strings.CutPrefix(line, "clawa: ")
	reason, refused := strings.CutPrefix(notice, "nothing is sent: ")
	switch {
	case ours && refused:
		t.refusal, _, _ = strings.Cut(reason, ". Your next message")
	case ours:
		t.emit(Event{Kind: Notice, Text: notice})
	case strings.TrimSpace(line) != "" && len(t.complaints) < 20:
		t.complaints = append(t.complaints, line)
	}
}

func (t *transcript) emit(event Event) {
	if t.onEvent != nil {
		t.onEvent(event)
	}
}

// problem says why the turn has no whole answer.
func (t *transcript) problem(exit error) error {
	complaints := strings.Join(t.complaints, " ")
	switch {
	case t.refusal != "":
		return fmt.Errorf("%w: %s", errStopped, t.refusal)
	case t.stop == "length":
		return ErrCutOff
	case t.stop == "error":
		return fmt.Errorf("the provider %s failed: %s", t.last.Model.Provider, brief(gist(t.failure)))
	case strings.Contains(complaints, "Unknown provider") || strings.Contains(complaints, "not found. Use --list-models"):
		return fmt.Errorf("%w: %s", ErrUnknownModel, brief(complaints))
	case strings.Contains(complaints, "No API key") || strings.Contains(complaints, "No models available"):
		return ErrNoLogin
	case exit != nil:
		return fmt.Errorf("pi failed: %s", brief(cmp.Or(complaints, exit.Error())))
	}
	return fmt.Errorf("pi ended without a reply: %s", brief(cmp.Or(complaints, "an extension may have taken the message")))
}

// gist replaces the JSON body in a provider's error with the message that it holds.
func gist(failure string) string {
	status, body, _ := strings.Cut(failure, "{")
	if message := cmp.Or(gjson.Get("{"+body, "error.message").Str, gjson.Get("{"+body, "message").Str); message != "" {
		return status + message
	}
	return failure
}

// brief makes another program's complaint one short, safe line.
func brief(text string) string { return plain.Line(Shorten(text, 300)) }
