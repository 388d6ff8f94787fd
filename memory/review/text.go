package review

import (
	"bytes"

	"clawa/memory/diff"
	"clawa/memory/store"
)

func fileOf(data []byte) store.File {
	return store.File{Data: data, Version: store.VersionOf(data)}
}

// textOf decodes a file for comparing by line. Bytes that are not UTF-8 stay as
// they are, so that writing some of the lines back loses nothing.
func textOf(file store.File) (text string, isText bool) {
	if text, err := store.Decode(file.Data); err == nil {
		return text, true
	}
	return string(file.Data), bytes.IndexByte(file.Data, 0) < 0
}

// encode is the inverse of textOf. If one of the candidates has this text, it
// is the answer, so that going all the way to one side gives its very bytes,
// or its absence. Otherwise the text is encoded like the first that exists.
func encode(text string, candidates ...store.File) store.File {
	var like []byte
	for _, file := range candidates {
		if same, _ := textOf(file); same == text {
			return file
		}
		if like == nil {
			like = file.Data
		}
	}
	return fileOf(store.Encode(text, like))
}

// merge joins the edits that current and wanted each made to base. Where they
// conflict the result has wanted's lines, and clash has both sides'.
func merge(base, current, wanted store.File) (merged store.File, clash []string) {
	switch {
	case current.Version == base.Version || current.Version == wanted.Version:
		return wanted, nil
	case wanted.Version == base.Version:
		return current, nil
	}
	was, _ := textOf(base)
	a, aIsText := textOf(current)
	b, bIsText := textOf(wanted)
	if !aIsText || !bIsText || !current.Exists() || !wanted.Exists() {
		return wanted, append(append(diff.Split(a), diff.Split(b)...), "")
	}
	text, _ := diff.Resolve(was, a, b, func(c diff.Conflict) []string {
		clash = append(append(clash, c.A...), c.B...)
		return c.B
	})
	return encode(text, current), clash
}

// carry makes in target the edit that turned before into after, and nothing more.
func carry(before, after, target store.File) store.File {
	was, wasText := textOf(before)
	now, isText := textOf(after)
	if before.Version == target.Version || !before.Exists() || !after.Exists() || !wasText || !isText {
		return after
	}
	text, _ := textOf(target)
	return encode(diff.Carry(was, now, text), after, target)
}
