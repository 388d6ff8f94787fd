// Package tools gives the model its memory: clawa_memory, clawa_history and
// clawa_recall. Each is made for one room and keeps to what that room may see,
// whatever the gate in front of it lets through.
package tools

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/tools/shelf"
	"clawa/home/trust"
)

// deadline is how long a call may take before the turn goes on without it.
const deadline = 10 * time.Second

// New returns the memory tools that a room has.
func New(h *home.Home, room trust.Room) []tool.Tool {
	private := room.Tier == trust.T1
	return slices.DeleteFunc([]tool.Tool{
		memoryTool{h, room, deadline, memorySpec(private), useMemory},
		memoryTool{h, room, deadline, historySpec(private), useHistory},
		memoryTool{h, room, deadline, recallSpec(), useRecall},
	}, func(t tool.Tool) bool { return !room.Has(t.Spec().Name) })
}

type memoryTool struct {
	home     *home.Home
	room     trust.Room
	deadline time.Duration
	spec     tool.Spec
	use      func(context.Context, *request) (any, error)
}

// request is one call, and what it has used.
type request struct {
	tool.Call
	home  *home.Home
	room  trust.Room
	shelf shelf.Shelf
}

func (r *request) private() bool { return r.room.Tier == trust.T1 }

func (t memoryTool) Spec() tool.Spec { return t.spec }

// Call works on another goroutine, because a lock or a dead disk heeds no context.
func (t memoryTool) Call(ctx context.Context, call tool.Call) (tool.Result, error) {
	late := fmt.Errorf("%s did not answer within %v, so go on without it; if this was a write, read the file before repeating it", t.spec.Name, t.deadline)
	ctx, cancel := context.WithTimeoutCause(ctx, t.deadline, late)
	defer cancel()
	var result tool.Result
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = t.answer(ctx, call)
		done <- err
	}()
	select {
	case err := <-done:
		if err == nil || ctx.Err() == nil {
			return result, err
		}
	case <-ctx.Done():
	}
	return tool.Result{}, context.Cause(ctx)
}

func (t memoryTool) answer(ctx context.Context, call tool.Call) (tool.Result, error) {
	r := &request{Call: call, home: t.home.Reload(), room: t.room}
	if !r.private() || r.home.Settings().Masking {
		r.shelf.Scanner = r.home.Scanner()
	}
	answer, err := t.use(ctx, r)
	if err != nil {
		return tool.Result{}, err
	}
	text, ok := answer.(string)
	if !ok {
		text = encode(answer)
	}
	return tool.Result{Text: text, Holds: r.shelf.Holds}, nil
}

type object = map[string]any

func encode(v any) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // our own answers, which hold only text, numbers and times
	return strings.TrimSuffix(out.String(), "\n")
}

// decode reads the arguments into a struct.
func (r *request) decode(arguments any) error {
	err := json.Unmarshal(r.Arguments, arguments)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("%s cannot be a JSON %s", wrong.Field, wrong.Value)
	} else if err != nil {
		return errors.New("the arguments must be one JSON object, as the tool's schema describes")
	}
	return nil
}

// bounded is a model's count, with a default for none and a ceiling.
func bounded(n, otherwise, most int) int {
	if n <= 0 {
		return otherwise
	}
	return min(n, most)
}

// paged cuts out the items asked for, and fewer if they would overfill a result.
// It returns the offset at which to go on, or 0 at the end.
func paged[T any](items []T, offset, limit int) (page []T, next int) {
	page = []T{}
	size := 0
	for i := max(0, offset); i < len(items); i++ {
		if size += len(encode(items[i])); len(page) == limit || size > shelf.ResultBytes && len(page) > 0 {
			return page, i
		}
		page = append(page, items[i])
	}
	return page, 0
}

// listing is the answer that holds a page of items.
func listing[T any](name string, page []T, total, next int) object {
	answer := object{name: page, "total": total}
	if next > 0 {
		answer["next_offset"] = next
	}
	return answer
}
