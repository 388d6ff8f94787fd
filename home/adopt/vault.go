package adopt

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"clawa/home"
	"clawa/memory/plain"
	"clawa/memory/store"
)

const (
	gitignore = ".gitignore"
	oldPrefix = home.OldVaultDir + "/"
	newPrefix = home.MemoryDir + "/"
)

// moveVault plans to move vault/ into memory/.
func (p *Plan) moveVault() error {
	info, err := os.Lstat(p.home.Store.Abs(home.OldVaultDir))
	if err != nil {
		return nil
	}
	if !info.IsDir() {
		p.Notes = append(p.Notes, "vault is not a plain folder, so it stays where it is.")
		return nil
	}
	names, err := p.filesIn(home.OldVaultDir)
	if err != nil || len(names) == 0 {
		return err
	}
	shared, err := p.move(names, home.OldVaultDir, home.MemoryDir, nil)
	if err != nil {
		return err
	}
	p.record.Moved, p.record.Shared, p.record.Whole = names, shared, p.home.Vault == home.OldVaultDir
	p.noteMentions()
	return p.edit(gitignore, "ignore in memory/ what was ignored in vault/", func(text string) (string, error) {
		var out strings.Builder
		for line := range strings.Lines(text) {
			rule := strings.TrimLeft(line, "!*/")
			if strings.HasPrefix(rule, oldPrefix) || strings.TrimSpace(rule) == home.OldVaultDir {
				out.WriteString(strings.TrimSuffix(strings.Replace(line, home.OldVaultDir, home.MemoryDir, 1), "\n") + "\n")
			}
			out.WriteString(line)
		}
		return out.String(), nil
	})
}

// returnVault plans to move back what was moved. If that was all of memory/,
// newer pages go too: left behind, they would hide the vault.
func (p *Plan) returnVault() error {
	if len(p.record.Moved) == 0 {
		return nil
	}
	names, err := p.filesIn(home.MemoryDir)
	if err != nil {
		return err
	}
	if !p.record.Whole {
		names = slices.DeleteFunc(names, func(name string) bool {
			_, moved := slices.BinarySearch(p.record.Moved, name)
			return !moved
		})
	}
	_, err = p.move(names, home.MemoryDir, home.OldVaultDir, p.record.Shared)
	return err
}

// filesIn lists a folder's files, sorted, by their paths within it.
func (p *Plan) filesIn(dir string) (names []string, err error) {
	entries, failures := p.home.Store.Walk(dir, func(string, bool) bool { return true })
	if len(failures) > 0 {
		return nil, failures[0]
	}
	for _, entry := range entries {
		if entry.Link {
			return nil, fmt.Errorf("%s is a link, which moving could break; move or remove it yourself, and run this again", entry.Path)
		}
		names = append(names, strings.TrimPrefix(entry.Path, dir+"/"))
	}
	return names, nil
}

// move plans to move files between folders, leaving a copy of those in keep,
// which is sorted. It returns the ones that are in both already.
func (p *Plan) move(names []string, from, to string, keep []string) (shared []string, err error) {
	var clashes []string
	for _, name := range names {
		old, next := path.Join(from, name), path.Join(to, name)
		source, err := p.home.Store.Read(old)
		if err != nil {
			return nil, err
		}
		info, err := os.Stat(p.home.Store.Abs(old))
		if err != nil {
			return nil, err
		}
		switch target, err := p.home.Store.Read(next); {
		case err != nil:
			return nil, err
		case !target.Exists():
			p.changes = append(p.changes, store.Change{Path: next, Data: source.Data, Mode: info.Mode().Perm()})
		case target.Version == source.Version:
			shared = append(shared, name)
		default:
			clashes = append(clashes, name)
		}
		if _, stays := slices.BinarySearch(keep, name); !stays {
			p.changes = append(p.changes, store.Change{Path: old, Expect: source.Version, Remove: true})
		}
	}
	if len(clashes) > 0 {
		return nil, fmt.Errorf("%s/ and %s/ each have a different %s; nothing was changed: join or rename them, and run this again", from, to, list(clashes))
	}
	p.emptied = from
	p.Steps = append(p.Steps, Step{from + "/", fmt.Sprintf("move %s to %s/", plain.Count(len(names), "file"), to)})
	return shared, nil
}

// noteMentions names the documents and instructions that speak of vault/.
// They are the owner's words, so they are not rewritten.
func (p *Plan) noteMentions() {
	var paths []string
	files, _ := p.home.Files()
	for _, entry := range files {
		if kind := p.home.Kind(entry.Path); kind == home.KindPage || kind == home.KindNote {
			continue
		}
		if text, _ := p.home.Store.Text(entry.Path); strings.Contains(text, oldPrefix) {
			paths = append(paths, entry.Path)
		}
	}
	if len(paths) > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("Afterwards, change %s to %s in %s.", oldPrefix, newPrefix, list(paths)))
	}
}

// removeEmpty removes the folders under and including dir that hold no file.
func removeEmpty(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.IsDir() {
			removeEmpty(filepath.Join(dir, entry.Name()))
		}
	}
	_ = syscall.Rmdir(dir) // which leaves a link, and a folder with something in it
}
