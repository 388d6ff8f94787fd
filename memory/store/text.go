package store

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// EncodingError says where a file stops being text.
type EncodingError struct {
	Line int
}

func (e *EncodingError) Error() string {
	return fmt.Sprintf("line %d is not UTF-8 text; save the file as UTF-8", e.Line)
}

// Decode returns the text of a file: UTF-8, or what its byte order mark says.
// Line endings are kept. With an *EncodingError the text is still fit to show,
// but saving it would lose the bad bytes.
func Decode(data []byte) (string, error) { return decodeOwned(bytes.Clone(data)) }

// decodeOwned takes over data, which saves a copy of every page in a large vault.
func decodeOwned(data []byte) (string, error) {
	if enc := markedEncoding(data); enc != nil {
		var err error
		if data, err = enc.NewDecoder().Bytes(data); err != nil {
			return "", err
		}
	} else if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return strings.ToValidUTF8(string(data), "\uFFFD"), &EncodingError{Line: firstBadLine(data)}
	}
	return unsafe.String(unsafe.SliceData(data), len(data)), nil
}

// Encode returns text as bytes in the encoding of the file that it replaces.
func Encode(text string, like []byte) []byte {
	enc := markedEncoding(like)
	if enc == nil {
		return []byte(text)
	}
	data, _ := enc.NewEncoder().Bytes([]byte(text)) // A Unicode encoder has no rune to refuse.
	return data
}

func markedEncoding(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")) && utf8.Valid(data):
		return unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

func firstBadLine(data []byte) int {
	n := 0
	for line := range bytes.Lines(data) {
		n++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			break
		}
	}
	return n
}
