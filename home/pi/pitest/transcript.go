package pitest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// WriteSession saves a conversation as Pi would, for a test that only reads
// one, and returns file. The user says the first text, and then they take turns.
// The entries' ids are e0, e1 and so on.
func WriteSession(t testing.TB, file, id string, texts ...string) string {
	t.Helper()
	type object = map[string]any
	now := time.Now().UTC()
	entries := []object{{"type": "session", "version": 3, "id": id, "timestamp": now}}
	var parent any
	for i, text := range texts {
		message := object{"role": []string{"user", "assistant"}[i%2], "content": []object{{"type": "text", "text": text}}, "timestamp": now.UnixMilli()}
		entries = append(entries, object{"type": "message", "id": fmt.Sprint("e", i), "parentId": parent, "timestamp": now, "message": message})
		parent = fmt.Sprint("e", i)
	}
	var lines bytes.Buffer
	for _, entry := range entries {
		if err := json.NewEncoder(&lines).Encode(entry); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, lines.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}
