// Package portrait chooses a Clawa's image, checks it, and makes the bounded
// copy that is sent: upright, without metadata, and small enough for any provider.
package portrait

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // The formats that a portrait may have; bound.go brings PNG and JPEG.
	"os"
	"path"
	"slices"
	"strings"

	_ "golang.org/x/image/webp"

	"clawa/home"
	"clawa/memory/plain"
	"clawa/memory/store"
)

// The bounds of the copy that is sent, which are pi-clawa's.
const (
	MaxSide    = 1024      // pixels
	MaxEncoded = 1_500_000 // base64 bytes, exclusive
)

// Past these, a file is refused from its header.
const (
	maxBytes  = 50_000_000
	maxPixels = 100_000_000
)

// The rules of this package's findings.
const (
	RuleOversized = "image-oversized" // Shrink is the fix
	RuleInvalid   = "image-invalid"
	RuleUnused    = "image-unused"
	RuleType      = "image-type"
)

// Portrait is the image that a Clawa is shown of itself.
type Portrait struct {
	Path    string
	Version store.Version
	Format  string // by content: png, jpeg, webp or gif
	Size    Size   // of the file, once upright
	Bounded Size   // of what is sent; Bytes is zero until a copy has been made

	home      *home.Home
	data      []byte
	container container
	sendable  []byte // the file itself, or its cached copy; nil until one is made
}

// Load returns the acting Clawa's portrait, or nil when it has no usable one,
// and what is wrong with each candidate. It writes nothing, and decodes no
// image that needs bounding, so it is quick whatever the size.
func Load(h *home.Home) (*Portrait, []home.Finding) {
	var chosen *Portrait
	var findings []home.Finding
	warn := func(rule, file, message, fix string) {
		findings = append(findings, home.Finding{Rule: rule, Severity: home.Warning, Path: file, Message: message, Fix: fix})
	}
	for _, file := range Candidates(h) {
		if chosen != nil {
			warn(RuleUnused, file, "is not sent, because "+chosen.Path+" comes first", "keep one portrait")
			continue
		}
		p, err := open(h, file)
		if err != nil {
			warn(RuleInvalid, file, "is not sent: "+err.Error(), "replace it with a PNG, JPEG, WebP or GIF of about 1,024 px")
			continue
		}
		chosen = p
		if named := formatOf(file); named != p.Format {
			warn(RuleType, file, fmt.Sprintf("is named as a %s but holds a %s", strings.ToUpper(named), strings.ToUpper(p.Format)), "rename it to CLAWA."+p.Format)
		}
		if p.Oversized() {
			warn(RuleOversized, file, fmt.Sprintf("is %s, over %s; sent as %s", p.Size, p.excess(), p.SentAs()), "shrink the file")
		}
	}
	return chosen, findings
}

// Oversized reports whether the file is past the bounds of what is sent.
func (p *Portrait) Oversized() bool { return p.excess() != "" }

func (p *Portrait) excess() string {
	var over []string
	if max(p.Size.Width, p.Size.Height) > MaxSide {
		over = append(over, plain.Number(MaxSide)+" px")
	}
	if !fits(p.Size.Bytes) {
		over = append(over, plain.Size(MaxEncoded)+" encoded")
	}
	return strings.Join(over, " and ")
}

// SentAs describes the bounded copy.
func (p *Portrait) SentAs() string {
	if p.Bounded.Bytes == 0 {
		return p.Bounded.String() + ", at most " + plain.Size(int64(base64.StdEncoding.DecodedLen(MaxEncoded)))
	}
	return p.Bounded.String()
}

// Image decodes the portrait, upright and within MaxSide, for drawing.
func (p *Portrait) Image() (image.Image, error) {
	if p.sendable == nil {
		return p.scaled()
	}
	img, _, err := image.Decode(bytes.NewReader(p.sendable))
	return img, err
}

// extensions are in order of priority.
func extensions() []string { return []string{".png", ".jpg", ".jpeg", ".webp", ".gif"} }

func formatOf(file string) string {
	return strings.Replace(strings.ToLower(path.Ext(file))[1:], "jpg", "jpeg", 1)
}

// IsImage reports whether a file is named as a picture.
func IsImage(file string) bool { return slices.Contains(extensions(), strings.ToLower(path.Ext(file))) }

// Candidates lists the files named as the acting Clawa's portrait, the preferred first.
func Candidates(h *home.Home) []string {
	entries, _ := os.ReadDir(h.Dir()) // An unreadable folder shows when its documents are read.
	var files []string
	for _, ext := range extensions() {
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), "CLAWA"+ext) {
				files = append(files, h.Clawa.Path(entry.Name()))
			}
		}
	}
	return files
}

func open(h *home.Home, file string) (*Portrait, error) {
	if info, err := os.Stat(h.Store.Abs(file)); err == nil && info.Size() > maxBytes {
		return nil, fmt.Errorf("it is %s, and the limit is %s", plain.Size(info.Size()), plain.Size(maxBytes))
	}
	read, err := h.Store.Read(file)
	switch {
	case err != nil:
		return nil, cmp.Or(errors.Unwrap(err), err)
	case !read.Exists():
		return nil, errors.New("it is a link to nothing")
	}
	p := &Portrait{Path: file, Version: read.Version, home: h, data: read.Data}
	if err := p.inspect(); err != nil {
		return nil, err
	}
	if p.Oversized() || p.container.animated || len(p.container.extras) > 0 {
		return p, p.recall()
	}
	// These very bytes go out, and one bad image fails every later turn.
	if _, _, err := image.Decode(bytes.NewReader(p.data)); err != nil {
		return nil, errDamaged
	}
	p.sendable, p.Bounded = p.data, p.Size
	return p, nil
}

// inspect reads the header and the container.
func (p *Portrait) inspect() error {
	header, format, err := image.DecodeConfig(bytes.NewReader(p.data))
	switch {
	case len(p.data) == 0:
		return errors.New("it is empty")
	case !slices.Contains(extensions(), "."+format):
		return errors.New("it is not a PNG, JPEG, WebP or GIF image")
	case err != nil || header.Width < 1 || header.Height < 1:
		return errDamaged
	}
	p.Format, p.Size = format, Size{Width: header.Width, Height: header.Height}
	if header.Width*header.Height > maxPixels {
		return fmt.Errorf("it is %s, and the limit is %d megapixels", p.Size, maxPixels/1_000_000)
	}
	if p.container, err = walk(format, p.data); err != nil {
		return err
	}
	if turn := tiff(p.container.exif).orientation(); turn >= 5 && turn <= 8 {
		p.Size.Width, p.Size.Height = p.Size.Height, p.Size.Width
	}
	p.Size.Bytes, p.Bounded = len(p.data), p.Size.within(MaxSide)
	return nil
}
