package shellargs

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/text"
)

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
