package trust

import (
	"encoding/json"
	"fmt"
	"slices"
)

const (
	memoryTool  = "clawa_memory"
	historyTool = "clawa_history"
)

// Tools lists every tool that a room below T1 may call, for Pi's allowlist.
// T1 has them all, and no list.
func (r Room) Tools() []string {
	if r.Tier != T2 && r.Tier != T3 {
		return nil
	}
	tools := []string{memoryTool, historyTool}
	for _, tool := range r.Grants.Tools {
		ownRoom := tool == "discord_send" || tool == "discord_history"
		if (ownRoom || r.IsPulse() && Grantable(tool)) && !slices.Contains(tools, tool) {
			tools = append(tools, tool)
		}
	}
	return tools
}

// Grantable reports whether a pulse can be granted a tool. It cannot have
// private memory, or a way to put words into a T1 turn.
func Grantable(tool string) bool {
	switch tool {
	case "", "clawa_recall", "message_clawa", "message_main_claw":
		return false
	}
	// Pi splits its allowlist at commas, so one grant must be one plain name.
	return !slices.ContainsFunc([]byte(tool), func(c byte) bool {
		return c != '_' && c != '-' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z')
	})
}

// Has reports whether the room has a tool at all.
func (r Room) Has(tool string) bool { return r.Tier == T1 || slices.Contains(r.Tools(), tool) }

// Allow is the gate on every tool call. Its error is for the model, and says
// nothing of what the home holds.
func (r Room) Allow(tool string, arguments json.RawMessage) error {
	if !r.Has(tool) {
		return fmt.Errorf("the tool %s is not available in this room", tool)
	}
	if r.Tier == T1 || tool != memoryTool && tool != historyTool {
		return nil
	}
	var call struct{ Action, Scope, Room string }
	if err := json.Unmarshal(arguments, &call); err != nil {
		return fmt.Errorf("%s takes an object whose action, scope and room are text", tool)
	}
	if tool == memoryTool {
		reads := slices.Contains([]string{"list_files_by_prefix", "read_file", "search_contents"}, call.Action)
		if !reads || call.Scope != "" && call.Scope != "memory" {
			return fmt.Errorf("in this room %s can only list, read and search memory", tool)
		}
		return nil
	}
	reads := slices.Contains([]string{"list_chats", "list_windows", "list_items", "search", "read_item"}, call.Action)
	if !reads || call.Scope == "memory" || call.Room != "" {
		return fmt.Errorf("in this room %s can only read the room's own conversation", tool)
	}
	return nil
}
