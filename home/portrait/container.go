package portrait

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
)

var (
	errTruncated = errors.New("it ends before the image does")
	errDamaged   = errors.New("its data is damaged")
)

// A container is what an image file holds besides pixels. Walking it is a
// hundred times quicker than decoding, and shows a truncated or damaged file.
type container struct {
	exif     []byte   // a TIFF structure
	extras   [][]byte // all metadata, EXIF and bytes after the image included
	packed   [][]byte // zlib streams within the metadata
	animated bool
}

// walk reads the container of data, whose header the image package accepted.
func walk(format string, data []byte) (container, error) {
	var c container
	rest, err := map[string]func([]byte) ([]byte, error){
		"png": c.png, "jpeg": c.jpeg, "webp": c.webp, "gif": c.gif,
	}[format](data)
	if len(rest) > 0 {
		c.extras = append(c.extras, rest)
	}
	return c, err
}

func (c *container) png(data []byte) ([]byte, error) {
	for data = data[8:]; len(data) >= 12; {
		size := int(binary.BigEndian.Uint32(data))
		if size > len(data)-12 {
			break
		}
		kind, body := string(data[4:8]), data[8:8+size]
		if crc32.ChecksumIEEE(data[4:8+size]) != binary.BigEndian.Uint32(data[8+size:]) {
			return nil, errDamaged
		}
		data = data[12+size:]
		switch kind {
		case "IEND":
			return data, nil
		case "IHDR", "PLTE", "IDAT", "tRNS", "gAMA", "cHRM", "sRGB", "pHYs", "sBIT", "bKGD":
		case "acTL", "fcTL", "fdAT":
			c.animated = true
		default:
			c.pngExtra(kind, body)
		}
	}
	return nil, errTruncated
}

func (c *container) pngExtra(kind string, body []byte) {
	c.extras = append(c.extras, body)
	_, value, _ := bytes.Cut(body, []byte{0})
	switch {
	case kind == "eXIf":
		c.exif = body
	case kind == "zTXt" && len(value) > 1:
		c.packed = append(c.packed, value[1:])
	case kind == "iTXt" && len(value) > 2 && value[0] == 1:
		// A language and a translated keyword come before the text.
		if fields := bytes.SplitN(value[2:], []byte{0}, 3); len(fields) == 3 {
			c.packed = append(c.packed, fields[2])
		}
	}
}

func (c *container) jpeg(data []byte) ([]byte, error) {
	for {
		at := bytes.IndexByte(data, 0xFF)
		if at < 0 || at+1 == len(data) {
			return nil, errTruncated
		}
		marker := data[at+1]
		data = data[at+1:]
		switch {
		case marker == 0xD9:
			return data[1:], nil
		case marker == 0 || marker == 0xFF || marker >= 0xD0 && marker <= 0xD8:
			continue // stuffing, fill, and markers that have no body
		case len(data) < 3:
			return nil, errTruncated
		}
		size := int(binary.BigEndian.Uint16(data[1:]))
		if size < 2 || size >= len(data) {
			return nil, errTruncated
		}
		body := data[3 : 1+size]
		data = data[1+size:]
		// APP0 and APP14 say how to read the colours; 0xFE is a comment.
		if marker > 0xE0 && marker <= 0xEF && marker != 0xEE || marker == 0xFE {
			c.extras = append(c.extras, body)
		}
		if exif, ok := bytes.CutPrefix(body, []byte(exifPrefix)); ok && marker == 0xE1 {
			c.exif = exif
		}
	}
}

func (c *container) webp(data []byte) ([]byte, error) {
	end := 8 + int(binary.LittleEndian.Uint32(data[4:]))
	if end < 12 || end > len(data) {
		return nil, errTruncated
	}
	for chunks := data[12:end]; len(chunks) >= 8; {
		size := int(binary.LittleEndian.Uint32(chunks[4:]))
		if size > len(chunks)-8 {
			return nil, errTruncated
		}
		switch body := chunks[8 : 8+size]; string(chunks[:4]) {
		case "VP8 ", "VP8L", "VP8X", "ALPH":
		case "ANIM", "ANMF":
			return nil, errors.New("animated WebP is not supported")
		case "EXIF":
			c.exif = bytes.TrimPrefix(body, []byte(exifPrefix))
			fallthrough
		default:
			c.extras = append(c.extras, body)
		}
		chunks = chunks[min(8+size+size%2, len(chunks)):]
	}
	return data[end:], nil
}

func (c *container) gif(data []byte) ([]byte, error) {
	palette := func(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }
	frames := 0
	for at := 13 + palette(data[10]); at < len(data); {
		extra := false
		switch {
		case data[at] == ';':
			c.animated = frames > 1
			return data[at+1:], nil
		case data[at] == ',' && at+9 < len(data):
			frames++
			at += 11 + palette(data[at+9])
		case data[at] == '!' && at+1 < len(data):
			extra = data[at+1] != 0xF9 // all but a frame's timing
			at += 2
		default:
			return nil, errDamaged
		}
		var body []byte
		for ; at < len(data) && data[at] != 0; at += 1 + int(data[at]) {
			if extra {
				body = append(body, data[at+1:min(at+1+int(data[at]), len(data))]...)
			}
		}
		if at++; extra {
			c.extras = append(c.extras, body)
		}
	}
	return nil, errTruncated
}
