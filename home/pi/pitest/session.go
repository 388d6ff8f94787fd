package pitest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Conversation writes a session file of a Pi that worked in cwd, in which the user
// and Model take turns to say texts, from noon UTC on 14 March 2026. It needs no Pi.
// The session is named after the file, and its entries are e0, e1 and so on.
func Conversation(t testing.TB, file, cwd string, texts ...string) string {
	t.Helper()
	at := time.Date(2026, 3, 14, 12, 0, 0, 0, time.UTC)
	entries := []object{{"type": "session", "version": 3, "id": strings.TrimSuffix(filepath.Base(file), ".jsonl"), "timestamp": at, "cwd": cwd}}
	var parent any
	for i, text := range texts {
		message := object{"role": "user", "content": []object{{"type": "text", "text": text}}}
		if i%2 == 1 {
			message["role"], message["provider"], message["api"], message["model"] = "assistant", Completions, Completions, Model
		}
		id := fmt.Sprint("e", i)
		entries = append(entries, object{"type": "message", "id": id, "parentId": parent, "timestamp": at, "message": message})
		parent = id
	}
	var data bytes.Buffer
	for _, entry := range entries {
		if err := json.NewEncoder(&data).Encode(entry); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, data.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}
