package bridge

import (
	"encoding/json"
	"fmt"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/prompt/touched"
	"clawa/memory/scan"
	"clawa/memory/store"
)

// filesShown returns the files of the home whose text one of Pi's tools put in
// the conversation. Our own tools report theirs.
func filesShown(h *home.Home, call touched.Call) (files []tool.File) {
	var names []string
	if call.Tool == "read" || call.Tool == "write" {
		names = call.Paths()
	} else {
		names = call.Printed(func(name string) (text string) {
			if path, inside := inHome(h, name); inside && h.Kind(path) != home.KindOther {
				text, _ = h.Store.Text(path)
			}
			return text
		})
	}
	for _, name := range names {
		if path, inside := inHome(h, name); inside {
			if file, err := h.Store.Read(path); err == nil && file.Exists() {
				files = append(files, tool.File{Path: h.Canonical(path), Version: string(file.Version)})
			}
		}
	}
	return files
}

// unmasked returns the arguments for one of Pi's writing tools with the secrets
// back in place of their masks, or nil if there are none. The documents reach the
// model masked, and only these tools can change them. Pi keeps the model's own
// arguments in the conversation.
func unmasked(h *home.Home, call touched.Call) (object, error) {
	if call.Tool != "write" && call.Tool != "edit" || !scan.HoldsMask(string(call.Input)) {
		return nil, nil
	}
	var input struct {
		Content string
		Edits   []map[string]string
	}
	if err := json.Unmarshal(call.Input, &input); err != nil {
		return nil, err
	}
	path, inside := inHome(h, call.Paths()[0])
	if !inside {
		return nil, nil
	}
	original, _ := h.Store.Text(path) // a new file has no secret to give back
	var failure error
	restore := func(text string) string {
		restored, err := h.Scanner().Unmask(text, original)
		if err != nil {
			failure = fmt.Errorf("%s was not changed: %w", path, err)
		}
		return restored
	}
	if call.Tool == "write" {
		content := restore(input.Content)
		return object{"content": content}, failure
	}
	for _, edit := range input.Edits {
		edit["oldText"], edit["newText"] = restore(edit["oldText"]), restore(edit["newText"])
	}
	return object{"edits": input.Edits}, failure
}

// inHome gives an absolute name, or else what it links to, from the home's root.
func inHome(h *home.Home, name string) (path string, inside bool) {
	if path, inside = h.Store.Rel(name); inside {
		return path, true
	}
	if real, err := store.Resolve(name); err == nil {
		return h.Store.Rel(real)
	}
	return "", false
}
