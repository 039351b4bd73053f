package tree

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// IsUTF16 reports whether a text starts as UTF-16 does: with its byte-order
// mark, or with two ASCII letters of two bytes each.
func IsUTF16(src string) bool {
	if strings.HasPrefix(src, "\xff\xfe") || strings.HasPrefix(src, "\xfe\xff") {
		return true
	}
	return len(src) >= 4 && (src[0] == 0) != (src[1] == 0) && (src[0] == 0) == (src[2] == 0) && (src[1] == 0) == (src[3] == 0)
}

// FromUTF16 decodes a text that is UTF-16, so that callers can see what it is. It
// returns any other text unchanged. Offsets in a decoded text are not those of the file.
func FromUTF16(src string) string {
	if IsUTF16(src) {
		src, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().String(src) // it replaces bad bytes, and never fails
	}
	return src
}

// NotUTF8 returns the problem of a text in another encoding, at the first byte that shows it.
// JSON with such bytes in its strings still parses, because some programs accept it.
func NotUTF8(src string) (Problem, bool) {
	problem := Problem{Cause: message.New("the file is not UTF-8"), Advice: message.New("Save it as UTF-8."), Encoding: true}
	if IsUTF16(src) {
		problem.Cause = message.New("the file is UTF-16, not UTF-8")
		return problem, true
	}
	if utf8.ValidString(src) {
		return Problem{}, false
	}
	for at, r := range src {
		if isInvalidByte(src[at:], r) {
			problem.Span = text.Span{Start: at, End: at + 1}
			break
		}
	}
	return problem, true
}

// isInvalidByte reports whether rest, whose first rune is r, starts with a byte that is not UTF-8. A written U+FFFD is valid.
func isInvalidByte(rest string, r rune) bool {
	return r == utf8.RuneError && !strings.HasPrefix(rest, string(utf8.RuneError))
}

// withoutInvalidBytes returns a copy of a text with a question mark for each byte that is not UTF-8.
func withoutInvalidBytes(src string) []byte {
	clean := []byte(src)
	if !utf8.Valid(clean) {
		for at, r := range src {
			if isInvalidByte(src[at:], r) {
				clean[at] = '?'
			}
		}
	}
	return clean
}
