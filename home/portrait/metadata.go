package portrait

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	exifPrefix = "Exif\x00\x00"

	tagLatitude    = 0x0002
	tagOrientation = 0x0112
	tagGPS         = 0x8825

	maxMetadata = 1 << 20 // bytes of text, however far it inflates
)

// Metadata is what a portrait's file says besides its pixels. clawa never sends
// it, but it travels with the file, and pi-clawa sends a small image unchanged.
type Metadata struct {
	Text     string // the readable text in it, a field to a line
	Location bool   // it says where the picture was taken
}

// Metadata reads the portrait's metadata.
func (p *Portrait) Metadata() Metadata {
	var text strings.Builder
	add := func(field []byte) {
		field = field[:max(0, min(len(field), maxMetadata-text.Len()))]
		for run := range bytes.FieldsFuncSeq(field, unreadable) {
			if len(run) >= 4 {
				text.Write(run)
				text.WriteByte('\n')
			}
		}
	}
	for _, stream := range p.container.packed {
		if r, err := zlib.NewReader(bytes.NewReader(stream)); err == nil {
			// What a damaged stream yields before its error is still worth a scan.
			field, _ := io.ReadAll(io.LimitReader(r, int64(maxMetadata-text.Len())))
			add(field)
		}
	}
	for _, field := range p.container.extras {
		add(field)
	}
	return Metadata{
		Text:     text.String(),
		Location: tiff(p.container.exif).located() || strings.Contains(text.String(), "GPSLatitude"),
	}
}

func unreadable(r rune) bool { return r == utf8.RuneError || !unicode.IsPrint(r) }

// tiff is EXIF data: directories of tagged values.
type tiff []byte

// orientation is EXIF's number for how the image must be turned; 0 when absent.
func (t tiff) orientation() int {
	if value := t.lookup(t[min(4, len(t)):], tagOrientation); value != nil {
		return int(t.order().Uint16(value))
	}
	return 0
}

func (t tiff) located() bool {
	return t.lookup(t.lookup(t[min(4, len(t)):], tagGPS), tagLatitude) != nil
}

// lookup returns the four value bytes of tag in the directory that pointer
// locates, or nil.
func (t tiff) lookup(pointer []byte, tag uint16) []byte {
	if len(pointer) < 4 {
		return nil
	}
	order := t.order()
	at := int(order.Uint32(pointer))
	if at+2 > len(t) {
		return nil
	}
	entries := t[at+2:]
	for n := order.Uint16(t[at:]); n > 0 && len(entries) >= 12; n, entries = n-1, entries[12:] {
		if order.Uint16(entries) == tag {
			return entries[8:12]
		}
	}
	return nil
}

func (t tiff) order() binary.ByteOrder {
	if t[0] == 'I' {
		return binary.LittleEndian
	}
	return binary.BigEndian
}
