// Package vault loads a home's Markdown into a memory.Index, keeps that index
// current, and creates, moves and deletes pages, each as one step that can be
// undone.
package vault

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"clawa/home"
	"clawa/memory"
	"clawa/memory/parallel"
	"clawa/memory/store"
)

// GCPercent is the garbage collector's setting for a program that keeps an index.
// The default would let the heap grow to twice the vault's text, which holds no
// pointers and so costs a collection next to nothing.
const GCPercent = 20

// Load indexes the home's documents, instructions, pages, pulses and notes.
// What cannot be read becomes a finding, and the rest is indexed all the same.
func Load(h *home.Home) (*memory.Index, []home.Finding) {
	ix := Empty(h)
	var attaching sync.WaitGroup
	defer attaching.Wait()
	attaching.Go(func() {
		for _, file := range below(h, h.Vault, attachment) {
			ix.Attach(file)
		}
	})
	files, findings := Pages(h)
	return ix, append(findings, read(h, ix, files)...)
}

// Empty returns an index of no pages, which looks on disk for the other files that links name.
func Empty(h *home.Home) *memory.Index {
	ix := memory.NewIndex(h.Vault, nil)
	ix.Exists = func(file string) bool {
		_, err := os.Stat(h.Store.Abs(file))
		return err == nil
	}
	return ix
}

// Pages lists, in order, the files that Load indexes.
func Pages(h *home.Home) ([]string, []home.Finding) {
	entries, findings := h.Files()
	files := make([]string, 0, len(entries))
	for _, entry := range entries {
		if memory.IsPage(entry.Path) {
			files = append(files, entry.Path)
		}
	}
	return files, findings
}

// Search answers one query from the files as they are now, without an index.
// The findings name what could not be searched.
func Search(ctx context.Context, h *home.Home, query string, opts memory.SearchOptions) ([]memory.Hit, []home.Finding, error) {
	files, findings := Pages(h)
	var mu sync.Mutex
	hits, err := memory.Search(ctx, files, func(file string, buf *[]byte) (string, bool) {
		text, err := h.Store.Borrow(file, buf)
		if !readable(err) && !errors.Is(err, fs.ErrNotExist) {
			mu.Lock()
			defer mu.Unlock()
			findings = append(findings, home.FileFinding(file, err))
		}
		return text, readable(err)
	}, query, opts)
	return hits, findings, err
}

// Refresh brings the index up to date with the given files or folders, which
// may have appeared, changed or gone. It reads nothing else.
func Refresh(h *home.Home, ix *memory.Index, paths []string) []home.Finding {
	var files []string
	folders := map[string]bool{} // or what may have been one
	for _, name := range paths {
		files = append(files, h.Canonical(name))
		if info, err := os.Stat(h.Store.Abs(name)); err != nil && ix.Page(name) == nil || err == nil && info.IsDir() {
			folders[name] = true
		}
	}
	if folders["."] {
		folders[h.Vault] = true // a walk would not enter it if it is a link
	}
	for dir := range folders {
		files = append(files, below(h, dir, func(string) bool { return true })...)
	}
	if len(folders) > 0 {
		files = append(files, held(ix, folders)...)
	}
	slices.Sort(files)
	return read(h, ix, slices.DeleteFunc(slices.Compact(files), func(file string) bool {
		if attachment(file) {
			if info, err := os.Stat(h.Store.Abs(file)); err == nil && !info.IsDir() {
				ix.Attach(file)
			} else {
				ix.Remove(file)
			}
		}
		return !memory.IsPage(file) || h.Kind(file) == home.KindOther || h.Canonical(file) != file
	}))
}

// read puts files in the index as they are on disk now, on every core.
func read(h *home.Home, ix *memory.Index, files []string) (findings []home.Finding) {
	failures := make([]error, len(files))
	parallel.EachWith(len(files), func(buf *[]byte, i int) {
		var text string
		if text, failures[i] = h.Store.Borrow(files[i], buf); readable(failures[i]) {
			ix.Put(files[i], strings.Clone(text)) // It is kept, so it should have no room to spare.
		} else {
			ix.Remove(files[i])
		}
	})
	for i, err := range failures {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			findings = append(findings, home.FileFinding(files[i], err))
		}
	}
	return findings
}

// readable reports whether Store.Text gave a text: a few bad bytes must not hide a page.
func readable(err error) bool {
	_, damaged := errors.AsType[*store.EncodingError](err)
	return err == nil || damaged
}

// below lists the files under a folder that keep accepts, leaving out tools' folders.
func below(h *home.Home, dir string, keep func(file string) bool) (files []string) {
	entries, _ := h.Store.Walk(dir, func(file string, folder bool) bool { // Files reports the folders that cannot be read.
		if name := path.Base(file); folder {
			return home.Within(home.NotesDir, file) || name[0] != '.' && name != "node_modules"
		}
		return keep(file)
	})
	for _, entry := range entries {
		files = append(files, entry.Path)
	}
	return files
}

// held lists what the index has under any of the folders.
func held(ix *memory.Index, folders map[string]bool) []string {
	return slices.DeleteFunc(append(ix.Paths(), ix.Attachments()...), func(file string) bool {
		for end := range len(file) {
			if file[end] == '/' && folders[file[:end]] {
				return false
			}
		}
		return !folders["."]
	})
}

// attachment reports whether a file is one that pages may embed by name, such as an image.
func attachment(file string) bool {
	return home.InVault(file) && !memory.IsPage(file) && !strings.Contains(file, "/.")
}
