package shellargs

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/text"
)

// parse reads a script as Bash does. It first replaces what the parser refuses, a byte-order mark and bytes that are
// not UTF-8, with as many other bytes.
func parse(src string) (*syntax.File, error) {
	clean := []byte(src)
	if strings.HasPrefix(src, "\uFEFF") {
		copy(clean, "   ")
	}
	for i, r := range src {
		if r == utf8.RuneError && !strings.HasPrefix(src[i:], "\uFFFD") {
			clean[i] = '_'
		}
	}
	return syntax.NewParser(syntax.KeepComments(true)).Parse(bytes.NewReader(clean), "")
}

func (r *reader) span(node syntax.Node) text.Span {
	end := min(int(node.End().Offset()), len(r.src))
	span := text.Span{Start: min(int(node.Pos().Offset()), end), End: end}
	if strings.HasSuffix(span.In(r.src), "\r") {
		span.End--
	}
	return span
}

func (r *reader) source(node syntax.Node) string { return r.span(node).In(r.src) }

// maxTest is the length of the longest condition that is understood.
const maxTest = 400

// plain returns a condition without its quotes, brackets and word "test", such as `$# -gt 0`.
func (r *reader) plain(test *syntax.Stmt) string {
	source := r.source(test)
	if len(source) > maxTest {
		return ""
	}
	bare := strings.Map(func(c rune) rune {
		if strings.ContainsRune(`"'[](){};`, c) {
			return -1
		}
		return c
	}, source)
	return strings.TrimPrefix(text.Squeeze(bare), "test ")
}

// conditional returns the parts of `if test; then body; fi` or `test && body`.
func conditional(statement *syntax.Stmt) (test *syntax.Stmt, body []*syntax.Stmt, ok bool) {
	switch command := statement.Cmd.(type) {
	case *syntax.IfClause:
		if len(command.Cond) == 1 && command.Else == nil {
			return command.Cond[0], command.Then, true
		}
	case *syntax.BinaryCmd:
		if command.Op == syntax.AndStmt {
			return command.X, []*syntax.Stmt{command.Y}, true
		}
	}
	return nil, nil, false
}

// programOf returns the first word of a simple command, or "".
func programOf(statement *syntax.Stmt) string {
	if call, ok := statement.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
		return call.Args[0].Lit()
	}
	return ""
}
