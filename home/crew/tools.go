package crew

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/mail"
	"clawa/home/room"
	"clawa/home/trust"
)

// Tools returns the acting Clawa's way to reach the rest of the crew, at T1 only.
// Only the main Clawa can start a turn in another, so no two can wait on each other.
func Tools(h *home.Home, r trust.Room) []tool.Tool {
	switch {
	case r.Tier != trust.T1:
		return nil
	case h.Clawa.IsMain():
		return []tool.Tool{askSpecialist{h}}
	}
	return []tool.Tool{noteMain{h}}
}

type letter struct{ Claw, Message string }

func readLetter(call tool.Call) (l letter, err error) {
	if err = json.Unmarshal(call.Arguments, &l); err == nil && strings.TrimSpace(l.Message) == "" {
		err = errors.New("the message is empty")
	}
	return l, err
}

type askSpecialist struct{ home *home.Home }

func (askSpecialist) Spec() tool.Spec {
	return tool.Spec{
		Name:        "message_clawa",
		Description: "Ask a specialist from CLAWAS.md, and wait for the answer. It sees its earlier exchanges with you, but not this conversation.",
		Parameters: []byte(`{"type": "object", "required": ["claw", "message"], "properties": {
			"claw": {"type": "string", "description": "The specialist's id or name."}, "message": {"type": "string"}}}`),
	}
}

func (t askSpecialist) Call(ctx context.Context, call tool.Call) (tool.Result, error) {
	l, err := readLetter(call)
	if err != nil {
		return tool.Result{}, err
	}
	specialist, err := t.home.Reload().As(strings.TrimSpace(l.Claw))
	switch {
	case err != nil:
		return tool.Result{}, err
	case specialist.Clawa.IsMain():
		return tool.Result{}, errors.New("that is you; name a specialist")
	case !specialist.Clawa.Enabled:
		return tool.Result{}, fmt.Errorf("%s is switched off in %s", specialist.Clawa.Name, home.CrewPath)
	}
	reply, err := room.Specialist(ctx, specialist, t.home.Clawa.Name, l.Message)
	return tool.Result{Text: "[" + specialist.Clawa.Name + "] " + reply.Text}, err
}

type noteMain struct{ home *home.Home }

func (noteMain) Spec() tool.Spec {
	return tool.Spec{
		Name:        "message_main_claw",
		Description: "Leave the main Clawa a short note. It reads the note at its next turn, so expect no answer.",
		Parameters:  []byte(`{"type": "object", "required": ["message"], "properties": {"message": {"type": "string"}}}`),
	}
}

func (t noteMain) Call(_ context.Context, call tool.Call) (tool.Result, error) {
	l, err := readLetter(call)
	if err != nil {
		return tool.Result{}, err
	}
	if len([]rune(l.Message)) > mail.MaxText {
		return tool.Result{}, fmt.Errorf("a note holds %d characters; put the rest in a memory page and name it", mail.MaxText)
	}
	db, err := t.home.State()
	if err != nil {
		return tool.Result{}, err
	}
	return tool.Result{Text: "The note is left."}, mail.Leave(db, mail.Note{To: home.MainID, From: t.home.Clawa.ID, Text: l.Message, At: time.Now()})
}
