package shell

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// maxFileSize is the length of the longest script that is read whole. The parser limits its own depth.
const maxFileSize = 512 << 10

// Tree returns the syntax tree of a whole script, or nil if it is too large or the parser fails.
func Tree(src string) *syntax.File {
	if len(src) > maxFileSize {
		return nil
	}
	file, err := syntax.NewParser().Parse(readable(src), "")
	if err != nil {
		return nil
	}
	return file
}

// readable replaces what the parser refuses, a byte-order mark and bytes that are not UTF-8, with as many other bytes.
func readable(src string) *bytes.Reader {
	clean := []byte(src)
	if strings.HasPrefix(src, "\uFEFF") {
		copy(clean, "   ")
	}
	for i, r := range src {
		if r == utf8.RuneError && !strings.HasPrefix(src[i:], "\uFFFD") {
			clean[i] = '_'
		}
	}
	return bytes.NewReader(clean)
}

// SyntaxError is a place at which Bash stops reading a script. It has run the statements before it.
type SyntaxError struct {
	Span  text.Span
	Cause message.Message // a clause
}

var (
	namesBash = memo.Regexp(`^\x{FEFF}?#![^\r\n]*[/ ](ba)?sh\b`)
	// readLate matches the start of code that Bash parses only when it runs it, or by other rules than the parser.
	readLate = memo.Regexp("`|<<|\\(\\(|\\[\\[[^\\n]*$|\\$\\{[^}]*$")
	// After these, the rest of a file may be data or have another grammar.
	endsCode = memo.Regexp(`(?m)^(exit|exec [^0-9<>&]|return)|\balias\b`)
)

// FirstSyntaxError returns the first error of a script whose #! line names bash or sh, or nil. It reports only the
// kinds of error on which the parser agrees with Bash.
func FirstSyntaxError(src string) *SyntaxError {
	if len(src) > maxFileSize || !namesBash().MatchString(src) || mayBeMisread(src) {
		return nil
	}
	done := 0
	for statement, err := range syntax.NewParser().StmtsSeq(readable(src)) {
		if err == nil {
			done = min(int(statement.End().Offset()), len(src))
			continue
		}
		failure, ok := errors.AsType[syntax.ParseError](err)
		at := min(int(failure.Pos.Offset()), len(src))
		if !ok || at < done || readLate().MatchString(src[done:at]) || endsCode().MatchString(src[:at]) {
			return nil
		}
		cause := causeOf(failure.Text)
		if cause.IsZero() {
			return nil
		}
		return &SyntaxError{text.Span{Start: at, End: max(at, text.LineAt(src, at).End)}, cause}
	}
	return nil
}

// mayBeMisread reports whether the meaning of a script depends on the locale. In GBK, the second byte of a character can
// be that of a backslash, a backtick or a bar.
func mayBeMisread(src string) bool {
	if utf8.ValidString(src) {
		return false
	}
	for i := 1; i < len(src); i++ {
		if src[i-1] >= utf8.RuneSelf && strings.IndexByte("\\`|{}[]", src[i]) >= 0 {
			return true
		}
	}
	return false
}

var (
	unclosed  = memo.Regexp("^`(if|for|while|until|case)` statement must end with `(\\w+)`|^reached EOF without matching `(\\{)` with `(\\})`")
	misplaced = memo.Regexp("^`(\\}|then|elif|fi|do|done|esac|;;)` can only be used|^a command can only contain words and redirects; encountered `([()])`")
)

// causeOf explains one of the parser's errors. It returns nothing for the other kinds.
func causeOf(failure string) message.Message {
	if match := unclosed().FindStringSubmatch(failure); match != nil {
		return message.New("%s is never closed with %s", text.Quote(match[1]+match[3]), text.Quote(match[2]+match[4]))
	}
	if match := misplaced().FindStringSubmatch(failure); match != nil {
		return message.New("%s is not expected here, or a quote before it is not closed", text.Quote(match[1]+match[2]))
	}
	switch failure {
	case "reached EOF without closing quote `\"`", "reached EOF without closing quote `'`":
		return message.New("this quote, or one before it, is never closed")
	case "word list can only contain words":
		return message.New("the list of a for loop can have only words")
	}
	return message.Message{}
}
