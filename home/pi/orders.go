package pi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"

	"clawa/home/bridge/tool"
	"clawa/home/trust"
)

// A headless turn has a private folder, with its orders and a socket on which
// the bridge's child reaches the process that called Run.
const (
	ordersFile = "orders.json"
	socketFile = "caller"
)

// Orders are what the bridge's child needs of a Turn.
type Orders struct {
	Room         trust.Room
	Instructions string
	System       string
	Images       []Image
	Specs        []tool.Spec
	Dry          bool // nothing will be sent, so nothing may be written

	dir string
}

// ChatOrders are those of the owner's terminal.
func ChatOrders() *Orders { return &Orders{Room: trust.Terminal()} }

// ReadOrders reads the orders that Run left in dir.
func ReadOrders(dir string) (*Orders, error) {
	data, err := os.ReadFile(filepath.Join(dir, ordersFile))
	if err != nil {
		return nil, err
	}
	o := &Orders{dir: dir}
	return o, json.Unmarshal(data, o)
}

// Headless reports whether the turn came from Run or DryRun.
func (o *Orders) Headless() bool { return o.dir != "" }

// Tools stands in for the caller's tools.
func (o *Orders) Tools() []tool.Tool {
	var tools []tool.Tool
	for _, spec := range o.Specs {
		tools = append(tools, callersTool{o, spec})
	}
	return tools
}

// Announce tells the caller what a request is about to hold, and the model's
// facts. An error means that the request must not be made.
func (o *Orders) Announce(ctx context.Context, holds []tool.File, model Facts) error {
	if !o.Headless() {
		return nil
	}
	_, err := o.ask(ctx, question{Holds: holds, Model: model})
	return err
}

type callersTool struct {
	orders *Orders
	spec   tool.Spec
}

func (t callersTool) Spec() tool.Spec { return t.spec }

func (t callersTool) Call(ctx context.Context, call tool.Call) (tool.Result, error) {
	return t.orders.ask(ctx, question{Tool: t.spec.Name, Call: call})
}

// A question is a tool call, or else the announcement of a request. Each has a
// connection to itself, and closing that cancels it.
type question struct {
	Tool  string
	Call  tool.Call `json:",omitzero"`
	Holds []tool.File
	Model Facts
}

type answer struct {
	Result tool.Result
	Error  string
}

func (o *Orders) ask(ctx context.Context, q question) (tool.Result, error) {
	gone := errors.New("the program that started this turn has gone")
	conn, err := net.Dial("unix", filepath.Join(o.dir, socketFile))
	if err != nil {
		return tool.Result{}, gone
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	var a answer
	if json.NewEncoder(conn).Encode(q) != nil || json.NewDecoder(conn).Decode(&a) != nil {
		return tool.Result{}, cmp.Or(ctx.Err(), gone)
	}
	if a.Error != "" {
		return tool.Result{}, errors.New(a.Error)
	}
	return a.Result, nil
}

// A caller is Run's end of the socket.
type caller struct {
	turn     Turn
	listener net.Listener
	cancel   context.CancelFunc
	serving  sync.WaitGroup

	mu      sync.Mutex
	calls   int
	refusal error
}

func listen(ctx context.Context, dir string, t Turn, dry bool) (*caller, error) {
	orders := Orders{Room: t.Room, Instructions: t.Instructions, System: t.System, Images: t.Images, Dry: dry}
	for _, offered := range t.Tools {
		orders.Specs = append(orders.Specs, offered.Spec())
	}
	data, err := json.Marshal(orders)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, ordersFile), data, 0o600); err != nil {
		return nil, err
	}
	c := &caller{turn: t}
	if c.listener, err = net.Listen("unix", filepath.Join(dir, socketFile)); err != nil {
		return nil, fmt.Errorf("%w; set TMPDIR to a folder with a short path", err)
	}
	ctx, c.cancel = context.WithCancel(ctx)
	c.serving.Go(func() {
		for {
			conn, err := c.listener.Accept()
			if err != nil {
				return
			}
			c.serving.Go(func() { c.serve(ctx, conn) })
		}
	})
	return c, nil
}

// close waits for tools that are still running, and returns why a request
// was refused, if one was.
func (c *caller) close() error {
	c.listener.Close()
	c.cancel()
	c.serving.Wait()
	return c.refusal
}

func (c *caller) serve(ctx context.Context, conn net.Conn) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { conn.Close() })
	var q question
	if json.NewDecoder(conn).Decode(&q) != nil {
		return
	}
	go func() {
		_, _ = io.Copy(io.Discard, conn) // returns when either end closes
		cancel()
	}()
	result, err := c.answer(ctx, q)
	a := answer{Result: result}
	if err != nil {
		a.Error = err.Error()
	}
	_ = json.NewEncoder(conn).Encode(a) // the child reports a missing answer
}

func (c *caller) answer(ctx context.Context, q question) (tool.Result, error) {
	if q.Tool == "" {
		return tool.Result{}, c.admit(q)
	}
	for _, offered := range c.turn.Tools {
		if offered.Spec().Name == q.Tool {
			q.Call.Confirm = func(context.Context, string, string) bool { return false }
			return offered.Call(ctx, q.Call)
		}
	}
	return tool.Result{}, fmt.Errorf("there is no tool %s", q.Tool)
}

func (c *caller) admit(q question) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	limit := cmp.Or(c.turn.MaxCalls, 100)
	switch c.calls++; {
	case c.refusal != nil:
	case c.calls > limit:
		c.refusal = fmt.Errorf("the model was still working after %d requests", limit)
	case c.turn.measuring:
		c.refusal = measured(q.Model)
	case c.turn.BeforeRequest != nil:
		c.refusal = c.turn.BeforeRequest(q.Holds)
	}
	return c.refusal
}
