package portrait

import (
	"bytes"
	"fmt"
	"image"
	"os"

	"clawa/home"
	"clawa/memory/store"
)

// Each Clawa has one cache file: the version of its portrait, then the bounded
// copy. With no copy it records that this version does not decode, so that the
// preview, which never decodes a large image, agrees with the turn that did.
func (p *Portrait) cachePath() string {
	return home.StateDir + "/cache/portrait-" + p.home.Clawa.ID
}

// Encoded returns the bounded copy and its MIME type, making it if need be.
// With keep, the copy is cached in the home for later turns.
func (p *Portrait) Encoded(keep bool) (mime string, data []byte, err error) {
	if p.sendable == nil {
		data, err := p.bound()
		if keep {
			p.remember(data)
		}
		if err != nil {
			return "", nil, fmt.Errorf("%s is not sent: %w", p.Path, errDamaged)
		}
		p.sendable, p.Bounded.Bytes = data, len(data)
	}
	_, format, err := image.DecodeConfig(bytes.NewReader(p.sendable))
	return "image/" + format, p.sendable, err
}

// recall takes the bounded copy from the cache, if a whole one is there.
func (p *Portrait) recall() error {
	cached, _ := store.ReadFile(p.home.Store.Abs(p.cachePath())) // A miss only costs time.
	data, current := bytes.CutPrefix(cached, []byte(p.Version))
	if current && len(data) == 0 {
		return errDamaged
	}
	if cached := (Portrait{data: data}); current && cached.inspect() == nil && !cached.Oversized() {
		p.sendable, p.Bounded = data, cached.Size
	}
	return nil
}

// remember ignores failure: a read-only home still gets its portrait.
func (p *Portrait) remember(data []byte) {
	if p.home.MakeStateDir() != nil {
		return
	}
	_ = os.Remove(p.home.Store.Abs(p.cachePath()))
	_ = p.home.Store.Write(store.Change{Path: p.cachePath(), Data: append([]byte(p.Version), data...), Mode: 0o600})
}
