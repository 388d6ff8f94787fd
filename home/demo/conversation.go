package demo

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"clawa/home"
	"clawa/memory/store"
)

const conversationTitle = "Lisbon trip"

// converse writes one past conversation, in Pi's format, and returns its file.
// It goes in the home's own folder of sessions, so nothing is left outside.
func converse(h *home.Home, when time.Time) (string, error) {
	type entry = map[string]any
	stamp := when.UTC().Format(time.RFC3339)
	entries := []entry{{"type": "session_info", "name": conversationTitle}}
	for i, text := range []string{
		"I've decided I'm not flying to Lisbon. Is the train mad?",
		"Slow, not mad: two days, with a night in Madrid. You would arrive with a book finished.",
		"Good. Trains from now on, a sleeper if there is one. Leave on the 12th of April. And give me twenty words a week, ten is too easy.",
		"The 12th it is. I will have Quill check the times in February. Your first new word is lombada.",
	} {
		message := entry{"role": "user", "content": []entry{{"type": "text", "text": text}}, "timestamp": when.UnixMilli()}
		if i%2 == 1 {
			message["role"], message["provider"], message["model"], message["stopReason"] = "assistant", "demo", "fiction", "stop"
		}
		entries = append(entries, entry{"type": "message", "message": message})
	}
	var parent any
	for i, e := range entries {
		e["id"], e["parentId"], e["timestamp"] = fmt.Sprintf("%08x", i+1), parent, stamp
		parent = e["id"]
	}
	var out bytes.Buffer
	for _, e := range append([]entry{{"type": "session", "version": 3, "id": "demo", "timestamp": stamp, "cwd": h.Root}}, entries...) {
		if err := json.NewEncoder(&out).Encode(e); err != nil {
			return "", err
		}
	}
	const file = ".pi/sessions/demo.jsonl"
	return h.Store.Abs(file), h.Store.Write(store.Change{Path: file, Data: out.Bytes(), Mode: 0o600})
}
