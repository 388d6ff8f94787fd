package bridge

import (
	"context"
	"fmt"
	"slices"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/prompt"
	"clawa/home/trust"
)

// offer settles what this Pi gets. The caller's tools come first, and win over
// one of the same name.
func (s *server) offer(opts Options) {
	s.tools = opts.Orders.Tools()
	if opts.Orders.System == "" {
		for _, t := range opts.Tools {
			if s.tool(t.Spec().Name) == nil {
				s.tools = append(s.tools, t)
			}
		}
		s.tools = slices.DeleteFunc(s.tools, func(t tool.Tool) bool { return !opts.Orders.Room.Has(t.Spec().Name) })
	}
	if !opts.Orders.Headless() {
		s.commands = opts.Commands
	}
}

func (s *server) start() object {
	specs := []tool.Spec{}
	for _, t := range s.tools {
		specs = append(specs, t.Spec())
	}
	return object{"tools": specs, "commands": s.commands}
}

func (s *server) tool(name string) tool.Tool {
	if i := slices.IndexFunc(s.tools, func(t tool.Tool) bool { return t.Spec().Name == name }); i >= 0 {
		return s.tools[i]
	}
	return nil
}

// gate judges every tool call: Pi's, another extension's or ours.
func (s *server) gate(r *request) error {
	if s.orders.System == "" {
		return s.orders.Room.Allow(r.Name, r.Input)
	}
	if s.tool(r.Name) == nil {
		return fmt.Errorf("the tool %s is not available here", r.Name)
	}
	return nil
}

func (s *server) allow(ctx context.Context, h *home.Home, r *request) object {
	var input object
	err := s.gate(r)
	if err == nil {
		// A write before the baseline would count as reviewed.
		err = s.records.waitKept(ctx)
	}
	if err == nil {
		input, err = unmasked(h, r.call())
	}
	if err != nil {
		return object{"reason": err.Error()}
	}
	return object{"input": input}
}

func (s *server) call(ctx context.Context, r *request) object {
	result, err := s.run(ctx, r)
	if err != nil {
		return object{"text": err.Error(), "failed": true}
	}
	return object{"text": result.Text, "details": saved{Files: result.Holds}}
}

func (s *server) run(ctx context.Context, r *request) (tool.Result, error) {
	// Again, because a later extension may have changed the arguments.
	if err := s.gate(r); err != nil {
		return tool.Result{}, err
	}
	t := s.tool(r.Name)
	if t == nil {
		return tool.Result{}, fmt.Errorf("there is no tool %s", r.Name)
	}
	return t.Call(ctx, tool.Call{Arguments: r.Input, SessionID: r.Session.ID, SessionFile: r.Session.File, Confirm: s.confirm})
}

// result notes which files one of Pi's tools showed the model, and adds the
// instructions of the folders that a tool touched.
func (s *server) result(r *request) (object, error) {
	if s.turn == nil {
		return nil, errNoTurn
	}
	var details saved
	// A command that fails may have printed a file first.
	if s.tool(r.Name) == nil && (!r.Failed || r.Name == "bash") {
		details.Files = filesShown(s.home, r.call())
	}
	var text string
	if s.orders.Room.Tier == trust.T1 && s.orders.System == "" && !r.Failed && !s.turn.asked.Turn.NoInstructions {
		text, details.Held = prompt.Nested(s.home, r.call(), append(r.held(), s.turn.nested...))
		s.turn.nested = append(s.turn.nested, details.Held...)
	}
	if details.Files == nil && details.Held == nil {
		return object{}, nil
	}
	return object{"text": text, "details": details}, nil
}
