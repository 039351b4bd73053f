// Package shell finds the calls and syntax errors in a text of shell code, with byte spans. It
// runs nothing, and knows nothing about skills.
package shell

import (
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/text"
)

// Limits on one text. The parser recurses, so the size also bounds its stack.
const (
	maxSize    = 32 << 10
	maxDepth   = 200 // of the syntax tree, in which a chain of && or | nests too
	maxRetries = 20
	maxParsed  = 3 * maxSize // an unclosed construct is read to the end on each retry
)

// Script is what was understood of a text.
type Script struct {
	Calls     []Call     // in the order in which they start, those in substitutions too
	Assigned  []string   // the variables that it sets
	Inherited []Variable // the first use of each variable that it has not set by then
	Writes    []Word     // the targets of its redirections into files
	Partial   bool       // a part has a syntax error or exceeds a limit, and is left out
	Parsed    int        // the bytes that the parser read, including those that it read again after an error
}

// Call is a program with its arguments. It has at least one word.
type Call struct {
	Span    text.Span // of its words
	Words   []Word
	Guarded bool // it runs only under a condition, or its failure is caught
}

// Calls returns the calls in a text that need not be valid.
func Calls(src string) []Call { return CallsOf(src, func(string) bool { return true }) }

// CallsOf returns the Calls whose first word is wanted.
func CallsOf(src string, wanted func(program string) bool) []Call {
	if calls, ok := simpleCalls(src, wanted); ok {
		return calls
	}
	return slices.DeleteFunc(Parse(src).Calls, func(call Call) bool { return !wanted(call.Words[0].Text) })
}

// Parse reads a text as Bash does. After a syntax error it continues with the next line.
func Parse(src string) Script {
	r := reader{known: map[string]bool{}}
	if len(src) > maxSize {
		src = src[:strings.LastIndexByte(src[:maxSize], '\n')+1]
		r.Partial = true
	}
	r.src = src
	for try := 0; try < maxRetries && r.Parsed < maxParsed && r.base < len(src); try++ {
		done, valid := r.statements()
		if valid {
			break
		}
		rest := strings.TrimLeft(src[done:], " \t\r\n")
		r.base = text.NextLine(src, len(src)-len(rest))
		r.Partial = true
	}
	slices.SortStableFunc(r.Calls, func(a, b Call) int { return a.Span.Start - b.Span.Start })
	return r.Script
}

type reader struct {
	Script
	src   string
	known map[string]bool // the variables that were set or used
	base  int             // where the parser started
}

// parsers are reused because each has kilobytes of buffers.
var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// statements reads up to the first syntax error, and returns where the last valid statement ends.
func (r *reader) statements() (done int, valid bool) {
	done = r.base
	rest := strings.NewReader(r.src[r.base:])
	defer func() { r.Parsed += int(rest.Size()) - rest.Len() }()
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	for statement, err := range parser.StmtsSeq(rest) {
		if err != nil {
			return done, false
		}
		r.walk(statement)
		done = max(done, r.span(statement).End)
	}
	return done, true
}

func (r *reader) span(n syntax.Node) text.Span {
	end := min(r.base+int(n.End().Offset()), len(r.src))
	span := text.Span{Start: min(r.base+int(n.Pos().Offset()), end), End: end}
	if strings.HasSuffix(span.In(r.src), "\r") {
		span.End--
	}
	return span
}

func (r *reader) walk(statement *syntax.Stmt) {
	above := make([]syntax.Node, 0, 8)
	syntax.Walk(statement, func(node syntax.Node) bool {
		switch n := node.(type) {
		case nil:
			r.leave(above[len(above)-1])
			above = above[:len(above)-1]
			return true
		case *syntax.CallExpr:
			r.call(n, above)
		case *syntax.ParamExp:
			if n.Param != nil && !r.known[n.Param.Value] {
				r.known[n.Param.Value] = true
				r.Inherited = append(r.Inherited, Variable{Name: n.Param.Value, Span: r.span(n)})
			}
		case *syntax.Assign:
			if n.Name != nil {
				r.Assigned = append(r.Assigned, n.Name.Value)
			}
		case *syntax.WordIter:
			r.Assigned = append(r.Assigned, n.Name.Value)
		case *syntax.Redirect:
			if slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.AppAll}, n.Op) {
				r.Writes = append(r.Writes, r.word(n.Word))
			}
		}
		if len(above) >= maxDepth {
			r.Partial = true
			return false
		}
		above = append(above, node)
		return true
	})
}

// leave records the variables that a node sets. This happens after the node's children are read, because A=${A:-b}
// uses the old value.
func (r *reader) leave(node syntax.Node) {
	switch n := node.(type) {
	case *syntax.Assign:
		if n.Name != nil && !n.Naked {
			r.known[n.Name.Value] = true
		}
	case *syntax.DeclClause:
		for _, arg := range n.Args {
			if arg.Name != nil && n.Variant.Value != "export" {
				r.known[arg.Name.Value] = true
			}
		}
	case *syntax.WordIter:
		r.known[n.Name.Value] = true
	case *syntax.CallExpr:
		if len(n.Args) > 0 && slices.Contains([]string{"read", "getopts", "mapfile", "readarray"}, n.Args[0].Lit()) {
			for _, arg := range n.Args[1:] {
				r.known[arg.Lit()] = true
			}
		}
	}
}

func (r *reader) call(n *syntax.CallExpr, above []syntax.Node) {
	if len(n.Args) == 0 {
		return
	}
	call := Call{Guarded: slices.ContainsFunc(above, func(outer syntax.Node) bool { return guards(outer, n) })}
	call.Words = make([]Word, len(n.Args))
	for i, arg := range n.Args {
		call.Words[i] = r.word(arg)
	}
	call.Span = text.Span{Start: call.Words[0].Span.Start, End: call.Words[len(call.Words)-1].Span.End}
	r.Calls = append(r.Calls, call)
}

func guards(outer, call syntax.Node) bool {
	switch n := outer.(type) {
	case *syntax.BinaryCmd:
		return n.Op == syntax.OrStmt || n.Op == syntax.AndStmt && call.Pos().After(n.OpPos)
	case *syntax.IfClause, *syntax.WhileClause, *syntax.ForClause, *syntax.CaseClause, *syntax.FuncDecl:
		return true
	}
	return false
}
