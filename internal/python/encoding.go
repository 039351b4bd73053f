package python

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/ianaindex"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// codingLine matches the comment that names a file's encoding. It counts on line 1, or on line 2 if line 1 has no code.
var codingLine = memo.Regexp(`^(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)[^\r\n]*`)

// declaredEncoding returns the encoding that a file names, or "", and the text after the line that names it.
func declaredEncoding(src string) (name, rest string) {
	if strings.HasPrefix(src, text.BOM) {
		return "utf-8", src
	}
	match := codingLine().FindStringSubmatch(src)
	if match == nil {
		return "", src
	}
	return strings.ReplaceAll(strings.ToLower(match[1]), "_", "-"), src[len(match[0]):]
}

// Decode converts a file that is not UTF-8 from the encoding that it names, if that is a known one. Offsets in the
// result are not those of the file.
func Decode(src string) string {
	if utf8.ValidString(src) {
		return src
	}
	name, _ := declaredEncoding(src)
	name = strings.NewReplacer("gb2312", "gbk", "latin-", "latin", "cp125", "windows-125", "shift-jis", "shift_jis").Replace(name)
	encoding, _ := ianaindex.IANA.Encoding(name)
	if encoding == nil || strings.HasPrefix(name, "utf") {
		return src
	}
	decoded, _ := encoding.NewDecoder().String(src) // it replaces bad bytes, and never fails
	return decoded
}

// EncodingError returns the error of a file that no Python can run as a script because of its encoding, or nil.
func (m *Module) EncodingError() *Error {
	problem, found := tree.NotUTF8(m.Source)
	if !found {
		return nil
	}
	name, rest := declaredEncoding(m.Source)
	err := &Error{Span: problem.Span}
	switch {
	case strings.HasPrefix(m.Source, "\xff\xfe\x00\x00"):
		err.Cause = message.New("it is saved as UTF-32 instead of UTF-8")
	case tree.IsUTF16(m.Source):
		err.Cause = message.New("it is saved as UTF-16 instead of UTF-8")
	case name == "" && !hasShapeOfUTF8(m.Source):
		err.Cause = message.New(`it is not saved as UTF-8, and no line such as "# coding: gbk" names its encoding`)
	// With the usual spelling, older versions do not decode comments.
	case name == "utf8" && !utf8.ValidString(rest), (name == "" || name == "utf-8") && m.hasInvalidCode():
		err.Cause = message.New("it is read as UTF-8, but is saved in another encoding")
	default:
		return nil
	}
	return err
}

// hasShapeOfUTF8 is the check of Python 3.9, which only counts the bytes of each character.
func hasShapeOfUTF8(src string) bool {
	expected := 0
	for i := range len(src) {
		ones := bits.LeadingZeros8(^src[i])
		switch {
		case (ones == 1) != (expected > 0), ones > utf8.UTFMax:
			return false
		case ones == 1:
			expected--
		case ones > 1:
			expected = ones - 1
		}
	}
	return expected == 0
}

// hasInvalidCode reports whether a string or a variable has bytes that are not UTF-8.
func (m *Module) hasInvalidCode() (found bool) {
	Walk(m, func(node Node) bool {
		switch n := node.(type) {
		case *String:
			found = found || !utf8.ValidString(n.Value) && !utf8.ValidString(n.Span().In(m.Source))
		case *Name:
			found = found || !utf8.ValidString(n.ID)
		}
		return !found
	})
	return found
}
