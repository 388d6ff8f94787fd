package bridge

import (
	"context"
	"errors"
	"slices"

	"clawa/home/pi"
	"clawa/home/prompt"
	"clawa/home/trust"
)

// A turn runs from the owner's message to the model's last word.
type turn struct {
	asked     prompt.Request
	call      *prompt.Call
	prompt    string        // as Pi rendered it
	nested    []prompt.Held // added to results that may not be in the context yet
	requested bool
	over      bool
}

var errNoTurn = errors.New("this request did not start with a message that clawa could prepare")

// rehearse does a turn's slow work while Pi is still starting: the scanner's
// rules, the state and the portrait are then ready for the real one.
func (s *server) rehearse() {
	if s.orders.Room.Tier == trust.T1 {
		live := &prompt.Turn{Images: true, Dry: s.orders.Dry, Portrait: &s.portrait}
		_, _ = s.assemble(prompt.Request{Room: s.orders.Room, Turn: live}) // the real one reports what fails
	}
}

// prepare assembles the call from the home as it is now.
func (s *server) prepare(r *request) (object, error) {
	s.turn = nil
	s.home = s.home.Reload()
	if slices.Contains(r.Commands, "claw") { // loaded in a way that no settings file shows
		return nil, pi.ErrPiClawa
	}
	live := &prompt.Turn{ContextFiles: r.Options.ContextFiles, Images: r.takesImages(), Held: r.held(), Dry: s.orders.Dry, Portrait: &s.portrait}
	live.NoInstructions = slices.Contains(r.Argv, "-nc") || slices.Contains(r.Argv, "--no-context-files")
	// Otherwise these are files as they were when Pi started, and are read again.
	if slices.Contains(r.Argv, "--system-prompt") {
		live.CustomPrompt = r.Options.CustomPrompt
	}
	if slices.Contains(r.Argv, "--append-system-prompt") {
		live.AppendPrompt = r.Options.AppendSystemPrompt
	}
	t := &turn{asked: prompt.Request{Room: s.orders.Room, Instructions: s.orders.Instructions, Turn: live}}
	var err error
	if t.call, err = s.assemble(t.asked); err != nil {
		return nil, err
	}
	s.turn = t
	return s.apply(t.call, r.takesImages()), nil
}

func (s *server) assemble(asked prompt.Request) (*prompt.Call, error) {
	if s.orders.System != "" {
		return &prompt.Call{System: s.orders.System}, nil
	}
	return prompt.Assemble(s.home, asked)
}

// apply words a call as Pi takes it.
func (s *server) apply(call *prompt.Call, images bool) object {
	answer := object{}
	if message := s.message(call.Message, images); message != nil {
		answer["message"] = message
	}
	if call.System != "" {
		answer["systemPrompt"] = call.System
		return answer
	}
	files := append([]prompt.ContextFile{}, call.ContextFiles...) // never null
	answer["options"], answer["sections"] = options{files, call.CustomPrompt, call.AppendPrompt}, call.Sections
	return answer
}

// message is the hidden one that follows the owner's, if there is anything for it.
func (s *server) message(ours *prompt.Message, images bool) object {
	var content []object
	var details saved
	text := func(text string) { content = append(content, object{"type": "text", "text": text}) }
	image := func(mime, data string) {
		content = append(content, object{"type": "image", "mimeType": mime, "data": data})
	}
	if ours != nil {
		text(ours.Text)
		if ours.Image != nil {
			image(ours.Image.MIME, ours.Image.Data)
		}
		details.Held = ours.Held
	}
	if images && len(s.orders.Images) > 0 {
		text("Attached to the last message:")
		for _, attached := range s.orders.Images {
			image(attached.MIME, attached.Data)
		}
	}
	if content == nil {
		return nil
	}
	return object{"customType": prompt.MessageType, "display": false, "content": content, "details": details}
}

// begin sees the prompt after every extension has had it. The entries that it
// saves in the session tell the preview what only a running Pi knows.
func (s *server) begin(r *request) (object, error) {
	if s.turn == nil || s.turn.over {
		return nil, errNoTurn
	}
	s.turn.prompt = r.Text
	if s.orders.System != "" {
		return object{}, nil
	}
	notices := s.turn.call.Notices
	notice, hidden := s.turn.call.Overridden(r.Text)
	if hidden {
		notices = append(slices.Clone(notices), notice)
	}
	for _, notice := range notices {
		if !slices.Contains(s.shown, notice) {
			s.notify(notice)
		}
	}
	s.shown = notices
	return object{"entries": object{
		pi.FactsEntry:    r.facts(),
		"clawa-override": object{"hidden": hidden},
	}}, nil
}

// request is the last word before each call to the model.
func (s *server) request(ctx context.Context, r *request) error {
	t := s.turn
	if t == nil || t.over {
		return errNoTurn
	}
	if err := s.record(ctx, r, t); err != nil {
		return err
	}
	t.nested = nil // they are in the context now, until a compaction takes them
	if first := !t.requested; first && !s.orders.Dry {
		t.requested = true
		s.deliver(t.call)
		s.keep(outside) // while the model thinks; tools wait for it
	}
	return nil
}

// summary lets Pi compact, except in a turn with its own prompt: that one was
// given a text to read whole.
func (s *server) summary(ctx context.Context, r *request) (object, error) {
	if s.orders.System != "" {
		return object{"stop": true}, nil
	}
	return object{"stop": false}, s.record(ctx, r, nil)
}

// warm lets Pi refresh the provider's cache, which repeats the last request,
// unless that holds text that the home no longer does.
func (s *server) warm(ctx context.Context, r *request) (object, error) {
	if s.turn == nil {
		return object{"stop": true}, nil
	}
	s.home = s.home.Reload()
	if now, err := s.assemble(s.turn.asked); err != nil || !now.SamePrompt(s.turn.call) {
		return object{"stop": true}, nil
	}
	return object{"stop": false}, s.record(ctx, r, s.turn)
}

func (s *server) end() {
	if t := s.turn; t != nil && !t.over {
		t.over = true
		if s.usedTools { // otherwise the look that the turn began with has seen all
			s.keep(s.home.Clawa.Name + " in " + s.orders.Room.Key)
		}
		s.usedTools = false
	}
}
