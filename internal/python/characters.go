package python

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"skillsp/internal/message"
)

// readUnicodeName reads the rest of a name that is not all ASCII.
func (l *lexer) readUnicodeName(start int) {
	for l.at < len(l.src) {
		r, size := utf8.DecodeRuneInString(l.src[l.at:])
		if r < utf8.RuneSelf && !isLetter(byte(r)) && !isDigit(byte(r)) {
			break
		}
		// A byte that is not UTF-8 may be a letter in the file's own encoding.
		if size > 1 && !mayBeInName(r, l.at == start) {
			failCharacter(l.at, r)
		}
		l.at += size
	}
	l.emit(identifier, start)
	l.line[len(l.line)-1].unicode = true
}

// name returns the name that an identifier stands for. Python normalizes it, so "ｅｘｅｃ" is "exec".
func (t token) name() string {
	if t.unicode {
		return norm.NFKC.String(t.text)
	}
	return t.text
}

// mayBeInName allows unassigned characters, as Python may know a later version of Unicode than Go does.
func mayBeInName(r rune, first bool) bool {
	switch {
	case unicode.IsLetter(r), unicode.Is(unicode.Other_ID_Start, r):
		return true
	case unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Other_ID_Continue):
		return !first
	case r == 0x200C, r == 0x200D, r == '・', r == '･': // since Unicode 15.1
		return !first
	}
	return !unicode.In(r, unicode.P, unicode.S, unicode.Z, unicode.No, unicode.Me, unicode.Cc, unicode.Cf, unicode.Co)
}

func failCharacter(at int, r rune) {
	err := &Error{Span: bytesAt(at, utf8.RuneLen(r)), Twin: twin(r)}
	switch {
	case err.Twin == " ":
		err.Cause = message.New("the special space %U is in place of a plain space", r)
	case isFullWidth(r):
		err.Cause = message.New("the full-width %q (%U) is in place of %q", string(r), r, err.Twin)
	case err.Twin == `"`, err.Twin == "'":
		err.Cause = message.New("the curly quote %s (%U) is in place of a straight one", string(r), r)
	case err.Twin != "":
		err.Cause = message.New("the character %q (%U) is in place of %q", string(r), r, err.Twin)
	case unicode.IsPrint(r):
		err.Cause = message.New("the character %q is not valid outside a string", string(r))
	default:
		err.Cause = message.New("the invisible character %U is not valid outside a string", r)
	}
	panic(err)
}

func isFullWidth(r rune) bool { return '！' <= r && r <= '～' }

// twin returns the ASCII character that an input method or a word processor replaces with r, or "".
func twin(r rune) string {
	switch r {
	case '“', '”', '„':
		return `"`
	case '‘', '’':
		return "'"
	case '。':
		return "."
	case '、':
		return ","
	case '【':
		return "["
	case '】':
		return "]"
	case '–', '—', '−':
		return "-"
	}
	switch {
	case isFullWidth(r):
		return string(r - '！' + '!')
	case unicode.Is(unicode.Zs, r):
		return " "
	}
	return ""
}
