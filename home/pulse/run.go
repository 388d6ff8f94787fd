package pulse

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/discord"
	"clawa/home/mail"
	"clawa/home/room"
	"clawa/home/trust"
)

// Turn is what a run at now takes through the door. owner acts as the pulse's Clawa.
func (p Pulse) Turn(owner *home.Home, now time.Time) room.Turn {
	own := p.Room()
	return room.Turn{
		Pulse: &own,
		Message: fmt.Sprintf("Pulse %q, %s. Nobody is here to answer questions; your final message goes to your human later.\n\n%s",
			p.Title, now.Format("Monday 2 January 2006, 15:04 MST"), p.Body),
		Tools: func(r trust.Room, since time.Time) []tool.Tool { return discord.Tools(owner, r, since) },
	}
}

// Run runs a pulse now, whatever its schedule, and leaves the outcome for the
// owner's next T1 turn.
func Run(ctx context.Context, h *home.Home, p Pulse) (result string, err error) {
	if err := p.Runnable(h); err != nil {
		return "", err
	}
	db, err := h.State()
	if err != nil {
		return "", err
	}
	owner, err := h.As(p.Clawa.ID)
	if err != nil {
		return "", err
	}
	began := time.Now()
	reply, failure := room.Ask(ctx, owner, p.Turn(owner, began))
	result = strings.TrimSpace(reply.Text)
	note := result
	if failure != nil {
		if ctx.Err() != nil {
			failure = errors.New("it was stopped before it finished")
		}
		result = room.Outgoing(h, failure.Error())
		note = "This run failed: " + result
	}
	_, err = db.Exec(`INSERT OR REPLACE INTO pulse_runs VALUES (?, ?, ?, ?)`, p.Key(), began.UnixMilli(), failure != nil, result)
	if err == nil && note != "" {
		err = mail.Leave(db, mail.Note{To: home.MainID, From: p.Room().Key, Text: note, At: began})
	}
	if failure != nil {
		return "", fmt.Errorf("pulse %s: %w", p.Key(), failure)
	}
	return result, err
}

// Runnable says why the pulse cannot run, if it cannot.
func (p Pulse) Runnable(h *home.Home) error {
	fault, _ := p.Fault()
	switch status := p.Status(); {
	case h.Runtime != home.RuntimeClawa:
		return errors.New("pi-clawa runs this home's pulses; `clawa adopt` takes them over")
	case status == Invalid:
		return fmt.Errorf("%s:%d: %s; %s", p.Path, fault.Line, fault.Message, fault.Fix)
	case status == Off:
		return fmt.Errorf("%s is off; set enabled: true", p.Path)
	case status == Held:
		return heldError(p.Path)
	}
	return nil
}

// heldError is a refusal that reads as well in a list as after a command.
type heldError string

func (path heldError) Error() string { return string(path) + " is held until you accept it in Review" }
func (heldError) Unwrap() error      { return home.ErrRefused }
