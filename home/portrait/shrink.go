package portrait

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"clawa/home"
	"clawa/memory/store"
)

// Shrink rewrites the portrait within the bounds, upright and without its
// metadata, as one step that can be undone, and returns it as it then is. A PNG
// or JPEG keeps its name; a WebP or GIF becomes a PNG, which we can write well.
func Shrink(h *home.Home) (*Portrait, error) {
	p, _ := Load(h)
	if p == nil {
		return nil, errors.New("there is no portrait to shrink; see `clawa check`")
	}
	if _, inside := h.Store.Real(p.Path); !inside {
		return nil, fmt.Errorf("%s: a link to a file outside the home; put a copy in its place first", p.Path)
	}
	img, err := p.scaled()
	if err != nil {
		return nil, fmt.Errorf("%s: %w; replace the file", p.Path, errDamaged)
	}
	encode := asSmallPNG
	if formatOf(p.Path) == "jpeg" {
		encode = asJPEG
	}
	data, err := encode(img)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.Path, err)
	}
	changes := []store.Change{{Path: p.Path, Expect: p.Version, Data: data}}
	if format := formatOf(p.Path); format != "png" && format != "jpeg" {
		renamed := strings.TrimSuffix(p.Path, path.Ext(p.Path)) + ".png"
		if taken, err := h.Store.Read(renamed); err != nil || taken.Exists() {
			return nil, fmt.Errorf("%s: in the way of the smaller portrait; remove it first", renamed)
		}
		changes = []store.Change{{Path: renamed, Data: data}, {Path: p.Path, Expect: p.Version, Remove: true}}
	}
	if err := h.Save("shrink "+p.Path, changes...); err != nil {
		return nil, err
	}
	return open(h, changes[0].Path)
}
