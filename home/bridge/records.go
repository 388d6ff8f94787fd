package bridge

import (
	"context"
	"fmt"
	"hash/maphash"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"clawa/home/bridge/tool"
	"clawa/home/mail"
	"clawa/home/portrait"
	"clawa/home/prompt"
	"clawa/home/sent"
	"clawa/home/trust"
	"clawa/memory/store"
)

// outside is the origin of versions that were there before a turn began.
const outside = "outside clawa"

// records writes to the home's state in the background and in order, so that
// no request waits for a disk or for a walk of the vault.
type records struct {
	notify func(string)

	mu   sync.Mutex
	last chan struct{} // closed when all that was added so far is done
	kept chan struct{} // the same, for the latest look at the home's files

	// Only jobs touch these, one at a time.
	failure string
	seed    maphash.Seed
	scanned map[uint64]bool
}

func (r *records) add(what string, job func() error) chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	previous, done := r.last, make(chan struct{})
	r.last = done
	go func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		if err := job(); err != nil && err.Error() != r.failure {
			r.failure = err.Error()
			r.notify(fmt.Sprintf("could not %s: %v", what, err))
		}
	}()
	return done
}

func (r *records) wait() { <-r.add("", func() error { return nil }) }

// waitKept returns once the files are safe to overwrite.
func (r *records) waitKept(ctx context.Context) error {
	r.mu.Lock()
	kept := r.kept
	r.mu.Unlock()
	if kept == nil {
		return nil
	}
	select {
	case <-kept:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// keep saves each file's version for Review, taking the baseline the first
// time. Only a T1 turn or a pulse can change files.
func (s *server) keep(origin string) {
	h, room := s.home, s.orders.Room
	if s.orders.System != "" || room.Tier != trust.T1 && !room.IsPulse() {
		return
	}
	done := s.records.add("keep the home's versions for review", func() error {
		ledger, err := h.Ledger()
		if err != nil {
			return err
		}
		return ledger.Keep(origin)
	})
	s.records.mu.Lock()
	defer s.records.mu.Unlock()
	s.records.kept = done
}

func (s *server) deliver(call *prompt.Call) {
	h := s.home
	if len(call.Mail) == 0 {
		return
	}
	<-s.records.add("mark notes as delivered", func() error { // or the next turn could get them again
		db, err := h.State()
		if err != nil {
			return err
		}
		return mail.Delivered(db, call.Mail)
	})
}

// record notes a request that is about to be made. A summary has no turn: it
// holds the conversation without the prompt.
func (s *server) record(ctx context.Context, r *request, t *turn) error {
	if s.orders.Dry {
		return nil
	}
	holds := holdings(r, t)
	if err := s.orders.Announce(ctx, holds, r.facts()); err != nil {
		return err
	}
	h, system := s.home, ""
	if t != nil {
		system = t.prompt
	}
	call := sent.Call{Time: time.Now(), Room: s.orders.Room.Key, Provider: r.Model.Provider, Model: r.Model.ID}
	for _, file := range holds {
		call.Files = append(call.Files, sent.File{Path: file.Path, Version: store.Version(file.Version)})
	}
	s.records.add("record what was sent", func() error {
		return sent.Record(h, call, s.records.unscanned(call.Provider, texts([]string{system}, gjson.Parse(r.Text)))...)
	})
	return nil
}

// holdings lists the files whose text is in a request.
func holdings(r *request, t *turn) (files []tool.File) {
	// Pi leaves pictures out of a summary, and for a model that takes none.
	pictures := t != nil && r.takesImages()
	added := map[tool.File]bool{}
	add := func(file tool.File) {
		if file.Path != "" && file.Version != "" && !added[file] && (pictures || !portrait.IsImage(file.Path)) {
			files, added[file] = append(files, file), true
		}
	}
	if t != nil {
		for _, part := range t.call.Parts {
			if part.Status.InCall() {
				add(tool.File{Path: part.Path, Version: string(part.Version)})
			}
		}
	}
	for _, s := range r.Session.Saved {
		for _, held := range s.Held {
			add(tool.File{Path: held.Path, Version: string(held.Version)})
		}
		for _, file := range s.Files {
			add(file)
		}
	}
	return files
}

// texts appends every string in messages that Pi passes on to the model.
func texts(all []string, messages gjson.Result) []string {
	switch {
	case messages.Type == gjson.String:
		return append(all, messages.Str)
	case messages.Type == gjson.JSON && !messages.Get("excludeFromContext").Bool():
		for _, inner := range messages.ForEach {
			all = texts(all, inner)
		}
	}
	return all
}

// unscanned drops the texts that an earlier request to the provider held.
func (r *records) unscanned(provider string, texts []string) []string {
	if r.scanned == nil {
		r.seed, r.scanned = maphash.MakeSeed(), map[uint64]bool{}
	}
	return slices.DeleteFunc(texts, func(text string) bool {
		key := maphash.Comparable(r.seed, [2]string{provider, text})
		seen := r.scanned[key]
		r.scanned[key] = true
		return seen
	})
}
