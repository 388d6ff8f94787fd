package memory

import (
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/unicode/norm"
)

// Fold gives the form in which texts are compared: lower case, without accents
// or invisible characters, and the same for every Unicode form. Lines stay lines.
func Fold(text string) string { return view(appendFold(nil, text)) }

// view reads bytes as a string without a copy. They must not change while it is in use.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// bytesOf is the reverse of view. The bytes must only be read.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// The lowest and the highest bit of each of eight bytes.
const ones, highs = 0x0101010101010101, 0x8080808080808080

func load(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// lower gives eight ASCII bytes in lower case.
func lower(w uint64) uint64 { return w | (w+(0x80-'A')*ones)&^(w+(0x7f-'Z')*ones)&highs>>2 }

// appendFold is the inner loop of a search, so it takes ASCII 32 bytes at a time.
func appendFold(dst []byte, text string) []byte {
	src := bytesOf(text)
	for len(src) > 0 {
		dst = slices.Grow(dst, len(src))
		out, i := dst[len(dst):len(dst)+len(src)], 0
		for ; i+32 <= len(src); i += 32 {
			from, to := (*[32]byte)(src[i:]), (*[32]byte)(out[i:])
			a, b, c, d := load(from[:8]), load(from[8:]), load(from[16:]), load(from[24:])
			if (a|b|c|d)&highs != 0 {
				break
			}
			binary.LittleEndian.PutUint64(to[:8], lower(a))
			binary.LittleEndian.PutUint64(to[8:], lower(b))
			binary.LittleEndian.PutUint64(to[16:], lower(c))
			binary.LittleEndian.PutUint64(to[24:], lower(d))
		}
		for ; i < len(src) && src[i] < utf8.RuneSelf; i++ {
			if out[i] = src[i]; src[i]-'A' <= 'Z'-'A' {
				out[i] |= 0x20
			}
		}
		dst, src = dst[:len(dst)+i], src[i:]
		for len(src) > 0 && src[0] >= utf8.RuneSelf {
			r, size := utf8.DecodeRune(src)
			dst, src = appendRune(dst, r, src[:size]), src[size:]
		}
	}
	return dst
}

// appendRune folds one character that is not ASCII, given as both rune and bytes.
func appendRune(dst []byte, r rune, encoded []byte) []byte {
	switch {
	case r >= 0x4E00 && r <= 0x9FFF: // ideographs have one form and no case
		return append(dst, encoded...)
	case r >= 0xAC00 && r <= 0xD7A3: // Hangul is decomposed by rule, not by table
		return norm.NFD.Append(dst, encoded...)
	}
	parts := norm.NFKD.Properties(encoded).Decomposition()
	if parts == nil {
		return appendPlain(dst, r)
	}
	for _, part := range view(parts) {
		dst = appendPlain(dst, part)
	}
	return dst
}

func appendPlain(dst []byte, r rune) []byte {
	r = unicode.ToLower(unicode.ToUpper(r)) // by way of upper case, final sigma and dotless i fall in too
	switch r {
	case 'ß':
		return append(dst, "ss"...)
	case 'æ':
		return append(dst, "ae"...)
	case 'œ':
		return append(dst, "oe"...)
	case 'ø':
		r = 'o'
	case 'ł':
		r = 'l'
	case 'đ':
		r = 'd'
	case '‘', '’':
		r = '\''
	case '“', '”':
		r = '"'
	}
	if isAccent(r) || r >= 0xAD && unicode.Is(unicode.Cf, r) {
		return dst
	}
	return utf8.AppendRune(dst, r)
}

// isAccent is true of marks that people leave out when they type: Latin, Greek
// and Cyrillic accents, Hebrew and Arabic vowel points, variation selectors.
// The marks of Indic scripts and kana make other letters, and stay.
func isAccent(r rune) bool {
	return r >= 0x300 && (r < 0x700 || r >= 0x1AB0 && r < 0x2100 || r >= 0xFE00 && r < 0xFE30) && unicode.Is(unicode.Mn, r)
}

func isAlnum(c byte) bool { return c-'a' <= 'z'-'a' || c-'0' <= 9 }

// joins reports whether a folded character forms words with its neighbours.
// Any other that is not ASCII is a word by itself, which is how Chinese,
// Japanese and Thai, written without spaces, are found.
func joins(r rune) bool {
	if r < utf8.RuneSelf {
		return isAlnum(byte(r))
	}
	return (r < 0xE00 || r >= 0x10A0 && r < 0x1780 || r >= 0x1D00 && r < 0x2000) && unicode.In(r, unicode.L, unicode.M, unicode.N)
}

// nextWord finds the first word of folded text at or after an offset. At the end, start is end.
func nextWord(text string, at int) (start, end int) {
	for at < len(text) && text[at] < utf8.RuneSelf && !isAlnum(text[at]) {
		at++
	}
	for end = at; end < len(text); {
		if isAlnum(text[end]) {
			end++
			continue
		}
		if text[end] < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[end:])
		if !joins(r) {
			if end == at {
				end += size
			}
			break
		}
		end += size
	}
	return at, end
}
