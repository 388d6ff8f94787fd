package remember

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/desk"
	"clawa/home/pi"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/memory/review"
	"clawa/memory/state"
)

const (
	// minWindow leaves room for the prompt, some conversation and a page or two.
	minWindow = 6000
	// maxSteps is how many of a job's steps are kept for the owner to watch.
	maxSteps = 12
)

// A run is one attempt at a job.
type run struct {
	home  *home.Home // acting as the conversation's Clawa
	db    *state.DB
	job   *Job
	draft *draft
}

// consolidate runs a job and fills in its outcome. Nothing is proposed unless
// every part of the conversation was taken.
func consolidate(ctx context.Context, h *home.Home, db *state.DB, job *Job) error {
	h, err := h.As(job.Clawa)
	if err != nil {
		return err
	}
	ledger, err := h.Ledger()
	if err != nil {
		return err
	}
	origin := review.Proposal{Job: job.ID, Session: job.Session, Title: job.Title, Room: job.Room, Tier: job.Tier}
	// With no edits this only asks: an attempt may have died just after proposing.
	if job.Proposal, err = ledger.Propose(origin); err != nil {
		return err
	}
	if job.Proposal == 0 {
		r := &run{home: h, db: db, job: job}
		if r.draft, err = newDraft(h, ledger, job.Room); err != nil {
			return err
		}
		if err := r.converse(ctx); err != nil {
			return err
		}
		edits := r.draft.edits()
		job.Files = len(edits)
		if err := save(db, job); err != nil {
			return err
		}
		if job.Proposal, err = ledger.Propose(origin, edits...); err != nil {
			return err
		}
	}
	if job.Proposal == 0 || !h.Settings().ApplyUnflagged {
		return nil
	}
	applied, err := desk.Release(h, job.Proposal)
	if err != nil {
		return fmt.Errorf("its proposal is waiting, but could not be applied: %w", err)
	}
	job.Applied = len(applied)
	return nil
}

// converse takes the conversation to the model, a part to each fresh session.
func (r *run) converse(ctx context.Context) error {
	talk, err := readConversation(r.home, r.db, *r.job)
	if err != nil {
		return err
	}
	turn, window, err := r.findModel(ctx, talk.address)
	if err != nil {
		return err
	}
	// The rest of the window is for the prompt, the files read and those written back.
	parts := talk.parts(window * 2 / 5)
	r.job.Parts = len(parts)
	var notes []string
	for i, part := range parts {
		r.job.Part = i + 1
		r.step("reading the conversation")
		files := newMemoryFile(r.draft, window, r.step)
		if turn.System, err = instructions(r.draft, *r.job); err != nil {
			return err
		}
		turn.Message, turn.Tools = talk.render(part, i, len(parts)), []tool.Tool{files}
		turn.BeforeRequest = func([]tool.File) error { return files.runaway() }
		turn.OnEvent = func(e pi.Event) {
			if e.Kind == pi.Retrying {
				files.report("the provider failed; trying again")
			}
		}
		reply, err := pi.Run(ctx, r.home, turn)
		if err != nil {
			return err
		}
		notes = append(notes, strings.TrimSpace(reply.Text))
	}
	r.job.Result = pi.Shorten(r.draft.scanner.Mask(strings.Join(slices.Compact(notes), " ")), 1000)
	return nil
}

// findModel returns a turn that reaches the conversation's model, and the
// model's window. The owner's extensions are loaded only if it takes that: one
// may supply the model, or send its requests to the address that the chat used.
func (r *run) findModel(ctx context.Context, address string) (turn pi.Turn, window int, err error) {
	turn = pi.Turn{
		Room: trust.Room{Key: "consolidator", Tier: trust.T1}, System: "Not yet written.",
		Model: r.job.Model, Thinking: r.job.thinking, Extra: r.job.extensions,
	}
	if setting := os.Getenv("CLAWA_REMEMBER_TIMEOUT"); setting != "" {
		if turn.Timeout, err = time.ParseDuration(setting); err != nil || turn.Timeout <= 0 {
			return turn, 0, errors.New("CLAWA_REMEMBER_TIMEOUT is not a length of time; write it like 30m")
		}
	}
	model, err := pi.Measure(ctx, r.home, turn)
	missing := errors.Is(err, pi.ErrUnknownModel) || errors.Is(err, pi.ErrNoLogin)
	elsewhere := err == nil && address != "" && model.Address != address
	if (missing || elsewhere) && r.home.Runtime == home.RuntimeClawa {
		turn.Extensions = true
		model, err = pi.Measure(ctx, r.home, turn)
	}
	window = model.Window
	if errors.Is(err, pi.ErrUnknownModel) {
		err = fmt.Errorf("the model %s is not one that Pi knows; name another with `clawa remember --model`", path.Join(turn.Model.Provider, turn.Model.ID))
	}
	if err == nil && window < minWindow {
		err = fmt.Errorf("the model holds %s tokens, and remembering needs %s", plain.Number(window), plain.Number(minWindow))
	}
	return turn, window, err
}

// step shows the owner what the job is doing.
func (r *run) step(what string) {
	steps := append(r.job.Steps, pi.Shorten(r.draft.scanner.Mask(what), 160))
	r.job.Steps = steps[max(0, len(steps)-maxSteps):]
	_ = save(r.db, r.job) // if the database stays unwritable, the outcome says so
}
