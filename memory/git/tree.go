package git

import (
	"bytes"
	"fmt"
	"strings"
)

// A Blob is a file as git holds it. The zero Blob is no file.
type Blob struct{ Mode, ID string }

// Regular reports whether the blob is a file, and not a link or a submodule.
func (b Blob) Regular() bool { return strings.HasPrefix(b.Mode, "100") }

// Tree returns the folder's files in a commit. The commit "" has none.
func (r *Repo) Tree(commit string) (map[string]Blob, error) {
	if commit == "" {
		return nil, nil
	}
	return r.blobs(2, "ls-tree", "-r", "-z", commit)
}

// blobs parses a listing whose records are a mode, other fields with the id at
// idField, a tab and a path.
func (r *Repo) blobs(idField int, args ...string) (map[string]Blob, error) {
	records, err := r.List(nil, args...)
	blobs := make(map[string]Blob, len(records))
	for _, record := range records {
		about, path, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(about); len(fields) > idField {
			blobs[path] = Blob{fields[0], fields[idField]}
		}
	}
	return blobs, err
}

// Checkout returns a blob as git would write it to path, through its filters.
// Where git treats both line endings as the same file, like's are used.
func (r *Repo) Checkout(path string, blob Blob, like []byte) ([]byte, error) {
	data, err := r.Run(nil, "cat-file", "--filters", "--path="+r.prefix+path, blob.ID)
	if err != nil {
		return nil, err
	}
	lf, crlf := []byte("\n"), []byte("\r\n")
	if len(like) == 0 || bytes.Contains(data, crlf) == bytes.Contains(like, crlf) {
		return data, nil
	}
	other := bytes.ReplaceAll(data, crlf, lf)
	if bytes.Contains(like, crlf) {
		other = bytes.ReplaceAll(other, lf, crlf)
	}
	if id, err := r.hash(path, other); err != nil || id != blob.ID {
		return data, err
	}
	return other, nil
}

// Store passes data through path's filters into the object database.
func (r *Repo) Store(path string, data []byte) (id string, err error) {
	return r.hash(path, data, "-w")
}

func (r *Repo) hash(path string, data []byte, flags ...string) (string, error) {
	out, err := r.Run(data, append([]string{"hash-object", "--stdin", "--path=" + path}, flags...)...)
	return strings.TrimSpace(string(out)), err
}

// Modified returns those of the paths whose files, through git's filters, are
// not what the tree holds. It neither trusts nor touches the index.
func (r *Repo) Modified(tree map[string]Blob, paths []string) ([]string, error) {
	var names bytes.Buffer
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for _, path := range paths {
		// Unlike --path, these names start at the top of the repository.
		names.WriteString(`"` + quote.Replace(r.prefix+path) + "\"\n")
	}
	out, err := r.Run(names.Bytes(), "hash-object", "--stdin-paths")
	if err != nil {
		return nil, err
	}
	ids := strings.Fields(string(out))
	if len(ids) != len(paths) {
		return nil, fmt.Errorf("git hash-object gave %d answers for %d files", len(ids), len(paths))
	}
	var modified []string
	for i, path := range paths {
		if ids[i] != tree[path].ID {
			modified = append(modified, path)
		}
	}
	return modified, nil
}
