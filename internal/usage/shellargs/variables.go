package shellargs

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/usage"
)

// variable is one whose value may depend on the arguments.
type variable struct {
	isCopy   bool // it holds the word at position, unchanged
	position usage.Position
	span     text.Span // of the assignment of a copy
}

// positionOf returns which argument a word is, as in "$1", "${2:-list}" or "$command".
func (s *state) positionOf(word *syntax.Word) (usage.Position, bool) {
	if word == nil || len(word.Parts) != 1 {
		return usage.Position{}, false
	}
	part := word.Parts[0]
	if quoted, ok := part.(*syntax.DblQuoted); ok && len(quoted.Parts) == 1 {
		part = quoted.Parts[0]
	}
	p, ok := part.(*syntax.ParamExp)
	if !ok || p.Param == nil || p.Excl || p.Length || p.Index != nil || p.Slice != nil || p.Repl != nil {
		return usage.Position{}, false
	}
	keepsValue := []syntax.ParExpOperator{syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.ErrorUnset, syntax.ErrorUnsetOrNull}
	if p.Exp != nil && !slices.Contains(keepsValue, p.Exp.Op) {
		return usage.Position{}, false
	}
	return s.positionOfName(p.Param.Value)
}

func (s *state) positionOfName(name string) (usage.Position, bool) {
	if n, err := strconv.ParseUint(name, 10, 4); err == nil && n > 0 {
		return usage.Position{Loops: s.first.Loops, Offset: s.first.Offset + int(n) - 1}, true
	}
	return s.variables[name].position, s.variables[name].isCopy
}

var argumentsFrom = memo.Regexp(`^"\$(?:@|\{@\}|\{@:([1-9])\})"$`)

// allArguments reports whether a word is "$@" or "${@:2}", and how many arguments it leaves out.
func (r *reader) allArguments(word *syntax.Word) (skipped int, ok bool) {
	match := argumentsFrom().FindStringSubmatch(r.source(word))
	if match == nil || match[1] == "" {
		return 0, match != nil
	}
	return int(match[1][0] - '1'), true
}

// effects is what a statement and the functions that it calls do with variables.
type effects struct {
	usesArguments bool // directly, or through a variable
	assigned      []string
	span          text.Span
}

func (r *reader) effectsOf(statement *syntax.Stmt, s *state) effects {
	e := effects{span: r.span(statement)}
	queue := []*syntax.Stmt{statement}
	for i := 0; i < len(queue) && r.work <= maxWork; i++ {
		isOwn := i == 0 // a function has arguments of its own
		for node := range syntax.Preorder(queue[i]) {
			r.work++
			switch n := node.(type) {
			case *syntax.ParamExp:
				e.usesArguments = e.usesArguments || n.Param != nil && s.dependsOnArguments(n.Param.Value, isOwn)
			case *syntax.Lit: // arithmetic names a variable without a dollar sign
				e.usesArguments = e.usesArguments || s.dependsOnArguments(n.Value, false)
			case *syntax.Assign:
				if n.Name != nil && !n.Naked {
					e.assigned = append(e.assigned, n.Name.Value)
				}
			case *syntax.WordIter:
				e.assigned = append(e.assigned, n.Name.Value)
				e.usesArguments = e.usesArguments || isOwn && !n.InPos.IsValid()
			case *syntax.Stmt:
				name := programOf(n)
				if body := r.functions[name]; body != nil && !slices.Contains(queue, body) {
					queue = append(queue, body)
				}
				e.usesArguments = e.usesArguments || isOwn && name == "getopts"
				if slices.Contains([]string{"read", "getopts", "printf", "mapfile", "readarray", "unset"}, name) {
					for _, word := range n.Cmd.(*syntax.CallExpr).Args[1:] {
						e.assigned = append(e.assigned, word.Lit())
					}
				}
			}
		}
	}
	return e
}

func (s *state) dependsOnArguments(name string, withPositional bool) bool {
	_, depends := s.variables[name]
	return depends || withPositional && name != "0" && strings.Trim(name, "0123456789@*#") == ""
}

// forget records that the values of some variables are no longer known.
func (s *state) forget(e effects) {
	for _, name := range e.assigned {
		if _, depends := s.variables[name]; (depends || e.usesArguments) && syntax.ValidName(name) {
			s.variables[name] = variable{}
		}
	}
}

// assign is like forget, but remembers the copies of arguments that a plain assignment makes.
func (s *state) assign(statement *syntax.Stmt, e effects) {
	var assignments []*syntax.Assign
	switch command := statement.Cmd.(type) {
	case *syntax.CallExpr:
		if len(command.Args) == 0 {
			assignments = command.Assigns
		}
	case *syntax.DeclClause:
		hasFlag := slices.ContainsFunc(command.Args, func(a *syntax.Assign) bool { return a.Name == nil }) // -l changes the value
		if !hasFlag {
			assignments = command.Args
		}
	}
	s.forget(e)
	for _, assignment := range assignments {
		if position, ok := s.positionOf(assignment.Value); ok && !assignment.Append && assignment.Index == nil {
			s.variables[assignment.Name.Value] = variable{isCopy: true, position: position, span: e.span}
		}
	}
}
