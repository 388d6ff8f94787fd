// Package bridge is the process behind the extension that clawa loads into Pi.
// It answers Pi's hooks: what each turn is sent, which tools may run, and what
// is recorded. The extension sends nothing unless it has an answer.
package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/pi"
	"clawa/home/portrait"
	"clawa/memory/plain"
)

// Options say what a Pi is offered.
type Options struct {
	Home   *home.Home
	Orders *pi.Orders
	// Tools are offered if the room has them. A turn with its own prompt gets
	// only the tools in its orders.
	Tools []tool.Tool
	// Commands are offered only in a chat: elsewhere a message is only text.
	Commands []Command
	// News runs for as long as a chat does, and tells the owner what it likes.
	News func(ctx context.Context, tell func(text string, bad bool))
}

type server struct {
	orders   *pi.Orders
	tools    []tool.Tool
	commands []Command
	records  *records
	started  func() // Pi can show notices from now on

	// These belong to the hooks that run in order.
	home     *home.Home
	turn     *turn
	shown    []string // the notices of the last turn
	session  heldSession
	portrait portrait.Memo
	// usedTools is whether the agent can have changed a file since the last turn ended.
	usedTools bool

	running sync.WaitGroup
	mu      sync.Mutex
	out     *json.Encoder
	cancels map[int]context.CancelFunc
	answers map[int]chan bool
	asked   int
}

// Serve answers the extension until it closes in, then finishes its records.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	s := &server{
		orders: opts.Orders, home: opts.Home, out: json.NewEncoder(out),
		cancels: map[int]context.CancelFunc{}, answers: map[int]chan bool{},
	}
	s.offer(opts)
	s.records = &records{notify: s.notify}
	defer s.records.wait()
	defer s.running.Wait()
	defer s.session.release()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.started = sync.OnceFunc(func() {
		if opts.News != nil && !opts.Orders.Headless() {
			s.running.Go(func() { opts.News(ctx, s.tell) })
		}
	})

	s.rehearse()
	requests := json.NewDecoder(in)
	for {
		r := new(request)
		if err := requests.Decode(r); errors.Is(err, io.EOF) {
			s.end()
			return nil
		} else if err != nil {
			return fmt.Errorf("unreadable message from Pi: %w", err)
		}
		s.dispatch(ctx, r)
	}
}

// dispatch answers quick hooks in order, and slow ones beside them.
func (s *server) dispatch(ctx context.Context, r *request) {
	s.session.hold(r.Session.File)
	s.started()
	var result any = object{}
	var err error
	switch r.Hook {
	case "ping":
	case "start":
		result = s.start()
	case "turn":
		result, err = s.prepare(r)
	case "begin":
		result, err = s.begin(r)
	case "model":
		result = object{"entries": object{pi.FactsEntry: r.facts()}}
	case "request":
		err = s.request(ctx, r)
	case "summary":
		result, err = s.summary(ctx, r)
	case "warm":
		result, err = s.warm(ctx, r)
	case "result":
		result, err = s.result(r)
	case "allow":
		h := s.home
		s.usedTools = true
		s.slowly(ctx, r, func(ctx context.Context, r *request) object { return s.allow(ctx, h, r) })
		return
	case "tool":
		s.slowly(ctx, r, s.call)
		return
	case "command":
		s.slowly(ctx, r, s.command)
		return
	case "end":
		s.end()
		return
	case "cancel", "confirmed":
		s.interrupt(r)
		return
	default:
		err = errors.New("clawa was updated while this chat was open; quit, and start it again")
	}
	if err != nil {
		s.send(line{ID: r.ID, Error: plain.Line(err.Error())})
		return
	}
	s.send(line{ID: r.ID, Result: result})
}

func (s *server) slowly(ctx context.Context, r *request, answer func(context.Context, *request) object) {
	ctx, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	s.cancels[r.ID] = cancel
	s.mu.Unlock()
	s.running.Go(func() {
		defer cancel()
		s.send(line{ID: r.ID, Result: answer(ctx, r)})
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.cancels, r.ID)
	})
}

// interrupt passes word from the owner to a slow hook.
func (s *server) interrupt(r *request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel, ok := s.cancels[r.ID]; ok && r.Hook == "cancel" {
		cancel()
	}
	if answer, ok := s.answers[r.ID]; ok && r.Hook == "confirmed" {
		delete(s.answers, r.ID)
		answer <- r.Yes
	}
}

func (s *server) confirm(ctx context.Context, ask, text string) bool {
	answer := make(chan bool, 1)
	s.mu.Lock()
	s.asked++
	id := s.asked
	s.answers[id] = answer
	s.mu.Unlock()
	s.send(line{Confirm: &question{id, plain.Line(ask), plain.Text(text)}})
	select {
	case yes := <-answer:
		return yes
	case <-ctx.Done():
		return false
	}
}

func (s *server) notify(text string) { s.tell(text, true) }

func (s *server) tell(text string, bad bool) {
	level := "info"
	if bad {
		level = "warning"
	}
	s.send(line{Notice: plain.Line(text), Level: level})
}

func (s *server) send(l line) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.out.Encode(l) // if Pi has gone, the records are still to be finished
}

// A heldSession keeps other chats off the session that this Pi has open.
type heldSession struct {
	file string
	lock io.Closer
}

// hold is tried until it works, since the file appears with the first message.
func (h *heldSession) hold(file string) {
	if file == "" || file == h.file {
		return
	}
	if lock, err := pi.Hold(file); err == nil {
		h.release()
		h.file, h.lock = file, lock
	}
}

func (h *heldSession) release() {
	if h.lock != nil {
		h.lock.Close()
	}
}
