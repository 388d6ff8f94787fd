package portrait

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"clawa/memory/store"
)

// Named reports whether file has the name of some Clawa's portrait.
func Named(file string) bool {
	ext, named := strings.CutPrefix(strings.ToLower(path.Base(file)), "clawa")
	return named && slices.Contains(extensions(), ext)
}

// Bring makes a portrait of any picture, for a home that is yet to be created.
// Its Path is the name under which to save data, the bounded copy.
func Bring(file string) (p *Portrait, data []byte, err error) {
	p = &Portrait{Path: file}
	if p.data, err = store.ReadFile(file); err != nil {
		return nil, nil, err
	}
	if err := p.inspect(); err != nil {
		return nil, nil, fmt.Errorf("%s cannot be used: %w", path.Base(file), err)
	}
	mime, data, err := p.Encoded(false)
	p.Path = "CLAWA." + strings.Replace(path.Base(mime), "jpeg", "jpg", 1)
	return p, data, err
}

// Bound checks any image as a portrait is checked, and returns the copy that a
// provider may be sent: upright, without metadata and within the bounds.
func Bound(data []byte) (mime string, bounded []byte, err error) {
	p := &Portrait{Path: "the image", data: data}
	if err := p.inspect(); err != nil {
		return "", nil, err
	}
	return p.Encoded(false)
}
