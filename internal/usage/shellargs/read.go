// Package shellargs reads the command line of a shell script from its case statements and getopts loops. It follows the
// script from its first statement for as long as it knows where the arguments are. It runs nothing, and knows nothing
// about skills.
package shellargs

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/memo"
	"skillsp/internal/shell"
	"skillsp/internal/usage"
)

// Limits on one script.
const (
	maxDepth    = 200     // of statements and calls within each other
	maxPatterns = 1000    // of one case statement
	maxWork     = 500_000 // nodes that are visited; each subcommand reads the rest of the script again
)

// Read returns what a script accepts, or nil if it has neither options nor subcommands. The result shares no memory
// with src.
func Read(src string) *usage.Command {
	if !strings.Contains(src, "esac") {
		return nil
	}
	file := shell.Tree(src)
	if file == nil {
		return nil
	}
	r := newReader(src, file)
	program := &usage.Command{Dialect: usage.ShellCase}
	r.block(file.Stmts, &state{command: program, variables: map[string]variable{}, isLast: true})
	if r.work > maxWork || program.Options == nil && program.Subcommands == nil && program.Positionals == nil {
		return nil
	}
	markOpen(program)
	return program
}

type reader struct {
	src           string
	functions     map[string]*syntax.Stmt // nil for one that is defined twice
	outcomes      map[string][]outcome    // of the functions
	helpLines     map[string]string
	exitsOnError  bool
	mayIgnoreCase bool
	depth, work   int
}

var setsErrexit = memo.Regexp(`(?m)^set -[a-z]*e`)

func newReader(src string, file *syntax.File) *reader {
	r := &reader{src: src, functions: map[string]*syntax.Stmt{}, outcomes: map[string][]outcome{}}
	r.exitsOnError = !strings.Contains(src, "set +e") && setsErrexit().MatchString(src)
	r.mayIgnoreCase = strings.Contains(src, "nocasematch")
	for node := range syntax.Preorder(file) {
		if function, ok := node.(*syntax.FuncDecl); ok && function.Name != nil {
			body := function.Body
			if _, isRepeated := r.functions[function.Name.Value]; isRepeated {
				body = nil
			}
			r.functions[function.Name.Value] = body
		}
	}
	return r
}

// enter counts a level of recursion, and reports whether the limits allow it. The caller has to leave it in any case.
func (r *reader) enter() bool {
	r.depth++
	r.work++
	if r.depth > maxDepth {
		r.work = maxWork + 1
	}
	return r.work <= maxWork
}

func (r *reader) leave() { r.depth-- }

// state is what is known at a place in the script.
type state struct {
	command   *usage.Command
	first     usage.Position // of $1
	loops     int            // the shifting loops so far, also in functions that have returned
	variables map[string]variable
	described []described
	// lost means that the script may have taken or moved arguments unseen. What follows is described, but not checked.
	lost        bool
	isLast      bool // the script ends with the current block
	returnFails bool // a failure of the current function ends the script
}

// described is a word whose role is known: a positional argument, or else the name of a subcommand.
type described struct {
	position   usage.Position
	argument   *usage.Argument
	subcommand string
}

func (s *state) clone() *state {
	other := *s
	other.variables = maps.Clone(s.variables)
	other.described = slices.Clip(s.described)
	return &other
}

// add appends a step. The program's span is where the last step that rejects a word starts, or else the first step.
func (s *state) add(step usage.Step, branches []branch) {
	if s.command.Names == nil && (s.command.Span.Empty() || rejectsAny(step)) {
		s.command.Span = branches[0].span
	}
	if !s.lost {
		s.command.Steps = append(s.command.Steps, step)
	}
}

// block reads statements in order, until no word can get further.
func (r *reader) block(statements []*syntax.Stmt, s *state) {
	defer r.leave()
	if !r.enter() {
		return
	}
	for i, statement := range statements {
		if r.work > maxWork || !r.statement(statement, statements[i+1:], s) {
			return
		}
	}
}

func (r *reader) statement(statement *syntax.Stmt, rest []*syntax.Stmt, s *state) (goesOn bool) {
	r.work++
	if statement.Background {
		return r.other(statement, s)
	}
	if test, body, ok := conditional(statement); ok {
		if isRun().MatchString(r.plain(test)) {
			r.block(slices.Concat(body, rest), s)
			return false
		}
		if step, ok := r.guard(test, body, s); ok {
			return r.choice(step, rest, s)
		}
	}
	switch command := statement.Cmd.(type) {
	case *syntax.Block:
		r.block(slices.Concat(command.Stmts, rest), s)
		return false
	case *syntax.CaseClause:
		if position, ok := s.positionOf(command.Word); ok {
			return r.choice(branching{position, r.branches(command)}, rest, s)
		}
	case *syntax.WhileClause, *syntax.ForClause:
		if r.loop(statement, s) {
			return true
		}
	case *syntax.CallExpr:
		if r.call(statement, command, len(rest) == 0, s) {
			return true
		}
	}
	return r.other(statement, s)
}

// isRun matches the test by which a script finds that it is not being sourced.
var isRun = memo.Regexp(`^(\$BASH_SOURCE\S* ==? \$0|\$0 ==? \$BASH_SOURCE\S*)$`)

// call reads a function that gets the script's arguments, and reports whether it examines them.
func (r *reader) call(statement *syntax.Stmt, call *syntax.CallExpr, isLast bool, s *state) bool {
	if len(call.Args) != 2 || r.functions[call.Args[0].Lit()] == nil || statement.Negated {
		return false
	}
	skipped, ok := r.allArguments(call.Args[1])
	if !ok {
		return false
	}
	inner := s.clone()
	inner.first.Offset += skipped
	inner.isLast = s.isLast && isLast
	inner.returnFails = inner.isLast || r.exitsOnError
	before := size(s.command)
	r.block([]*syntax.Stmt{r.functions[call.Args[0].Lit()]}, inner)
	if size(s.command) == before {
		return false
	}
	s.loops, s.lost, s.described = inner.loops, inner.lost, inner.described
	s.forget(r.effectsOf(statement, s))
	return true
}

func size(c *usage.Command) int { return len(c.Steps) + len(c.Options) + len(c.Subcommands) }

// other reads a statement that compares no arguments with patterns.
func (r *reader) other(statement *syntax.Stmt, s *state) (goesOn bool) {
	if _, ok := statement.Cmd.(*syntax.FuncDecl); ok {
		return true
	}
	effects := r.effectsOf(statement, s)
	shifts := -1
	for _, o := range r.run(statement) {
		switch {
		case o.end == reachesEnd:
			s.lost = s.lost || o.shifts == unknownShifts || goesOn && o.shifts != shifts
			goesOn, shifts = true, o.shifts
		case effects.usesArguments && !s.refuses(o):
			s.lost = true
		}
	}
	s.assign(statement, effects)
	if goesOn && !s.lost {
		s.first.Offset += shifts
	}
	return goesOn
}

// refuses reports whether the script ends with a failure, or with nothing but a complaint or its usage text.
func (s *state) refuses(o outcome) bool {
	ends := o.end == exits || s.isLast && (o.end == returns || o.end == returnsFailure)
	return o.end == fails || o.end == returnsFailure && s.returnFails || ends && o.complains && !o.works
}

// markOpen sets Open on each command in and below which no word is rejected.
func markOpen(c *usage.Command) {
	c.Open = !slices.ContainsFunc(c.Steps, rejectsAny)
	for _, sub := range c.Subcommands {
		markOpen(sub)
		c.Open = c.Open && sub.Open
	}
}

func rejectsAny(step usage.Step) bool {
	return slices.ContainsFunc(step.Arms, func(arm usage.Arm) bool { return arm.Action == usage.Reject })
}
