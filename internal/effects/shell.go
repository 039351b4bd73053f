package effects

import (
	"errors"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The names under which a scope has the state of a shell.
const (
	workingFolder  = "PWD"
	parameters     = "@"
	functionPrefix = "()"
)

type shellReader struct{ *machine }

func (r shellReader) source(src string) {
	variant := syntax.LangBash
	firstLine, _, _ := strings.Cut(src, "\n")
	if strings.HasPrefix(firstLine, "#!") && strings.Contains(firstLine, "zsh") || path.Ext(r.script.Name) == ".zsh" {
		variant = syntax.LangZsh
	}
	// A here-document is read only after its line, so the statements are collected first.
	var statements []*syntax.Stmt
	for statement, err := range syntax.NewParser(syntax.Variant(variant)).StmtsSeq(strings.NewReader(src)) {
		if err != nil {
			r.invalid(errorOffset(err))
			break
		}
		statements = append(statements, statement)
	}
	r.statements(statements, nothing)
}

func errorOffset(err error) int {
	var invalid syntax.ParseError
	if errors.As(err, &invalid) {
		return int(invalid.Pos.Offset())
	}
	var foreign syntax.LangError
	if errors.As(err, &foreign) {
		return int(foreign.Pos.Offset())
	}
	return 0
}

// statements returns what they may print.
func (r shellReader) statements(all []*syntax.Stmt, input value) value {
	output := nothing
	for _, statement := range all {
		output = r.union(output, r.statement(statement, input))
	}
	return output
}

func (r shellReader) statement(s *syntax.Stmt, input value) value {
	if s == nil || !r.enter() {
		return nothing
	}
	defer r.leave()
	var inline *unit
	var targets []value
	isRedirected := false
	for _, redirect := range s.Redirs {
		file := r.word(redirect.Word)
		r.at(int(redirect.Pos().Offset()))
		isOutput := redirect.N == nil || redirect.N.Value == "1"
		switch redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			input, inline = r.hereDocument(redirect)
		case syntax.WordHdoc:
			input = file
		case syntax.RdrIn:
			input = opaque(file, r.useAll(Reads, r.inWorkingFolder([]value{file})))
		case syntax.DplIn:
		case syntax.DplOut:
			isRedirected = isRedirected || isOutput
		default:
			isRedirected = isRedirected || isOutput
			targets = append(targets, r.inWorkingFolder([]value{file})...)
			r.use(Writes, targets[len(targets)-1])
		}
	}
	line := r.line
	output := r.command(s.Cmd, input, inline)
	r.line = line
	for _, target := range targets {
		r.save(target, output)
	}
	if isRedirected {
		return nothing
	}
	return output
}

func (r shellReader) command(command syntax.Command, input value, inline *unit) value {
	output := nothing
	branch := func(statements ...*syntax.Stmt) func() {
		return func() { output = r.union(output, r.statements(statements, input)) }
	}
	switch n := command.(type) {
	case nil:
	case *syntax.CallExpr:
		return r.simpleCommand(n, input, inline)
	case *syntax.DeclClause:
		r.declaration(n)
	case *syntax.FuncDecl:
		r.function(n)
	case *syntax.Block:
		return r.statements(n.Stmts, input)
	case *syntax.Subshell:
		r.isolated(branch(n.Stmts...))
	case *syntax.BinaryCmd:
		first := r.statement(n.X, input)
		if n.Op == syntax.Pipe || n.Op == syntax.PipeAll {
			first.none = false
			return r.statement(n.Y, first)
		}
		output = first
		r.maybe(branch(n.Y))
	case *syntax.IfClause:
		r.statements(n.Cond, input)
		if len(n.Cond) == 0 {
			return r.statements(n.Then, input)
		}
		r.either(branch(n.Then...), func() {
			if n.Else != nil {
				branch(&syntax.Stmt{Cmd: n.Else})()
			}
		})
	case *syntax.WhileClause:
		r.statements(n.Cond, input)
		r.maybe(branch(n.Do...))
	case *syntax.ForClause:
		r.loop(n.Loop)
		r.maybe(branch(n.Do...))
	case *syntax.CaseClause:
		r.word(n.Word)
		branches := []func(){func() {}}
		for _, item := range n.Items {
			branches = append(branches, branch(item.Stmts...))
		}
		r.either(branches...)
	default:
		r.nested(n)
	}
	return output
}

// nested reads the statements and substitutions in any other construct.
func (r shellReader) nested(node syntax.Node) {
	syntax.Walk(node, func(inner syntax.Node) bool {
		switch n := inner.(type) {
		case *syntax.Stmt:
			r.statement(n, nothing)
		case *syntax.Word:
			r.word(n)
		default:
			return inner != nil && r.spend(1)
		}
		return false
	})
}

func (r shellReader) loop(loop syntax.Loop) {
	n, ok := loop.(*syntax.WordIter)
	if !ok {
		r.nested(loop)
		return
	}
	r.assign(n.Name.Value, r.element(listOf(flattened(r.words(n.Items))...)))
}

func (r shellReader) function(n *syntax.FuncDecl) {
	if n.Name == nil {
		r.statement(n.Body, nothing)
		return
	}
	r.shellFunctions = append(r.shellFunctions, n.Name.Value)
	r.assign(functionPrefix+n.Name.Value, r.define(func(args arguments) {
		r.scope.variables[parameters] = value{}
		if len(args.keywords.objects) == 0 {
			r.scope.variables[parameters] = listOf(args.positional...)
		}
		r.returned = r.statement(n.Body, nothing)
	}))
}

func (r shellReader) declaration(n *syntax.DeclClause) {
	isLocal := n.Variant.Value != "export" && n.Variant.Value != "readonly"
	for _, arg := range n.Args {
		switch {
		case arg.Name == nil:
			r.word(arg.Value)
		case isLocal && arg.Naked:
			r.declare(r.scope, arg.Name.Value, nothing)
		case isLocal:
			r.declare(r.scope, arg.Name.Value, r.assigned(arg))
		case !arg.Naked:
			r.assign(arg.Name.Value, r.assigned(arg))
		}
	}
}

// assigned returns the value that an assignment gives its variable.
func (r shellReader) assigned(n *syntax.Assign) value {
	old, _ := r.lookup(n.Name.Value)
	if n.Array != nil {
		v := listOf()
		if n.Append {
			v = old
		}
		for _, element := range n.Array.Elems {
			v = r.extended(v, listOf(flattened([]value{r.word(element.Value)})...))
		}
		return v
	}
	v := r.word(n.Value)
	switch {
	case n.Index != nil:
		return r.union(old, listOf(v))
	case n.Append:
		return r.concat(old, v)
	case len(v.lists) > 0:
		return r.joined(v.items(), textOf(" "))
	}
	return v
}

func (r shellReader) simpleCommand(n *syntax.CallExpr, input value, inline *unit) value {
	for _, assignment := range n.Assigns {
		if assignment.Name == nil {
			continue
		}
		if v := r.assigned(assignment); len(n.Args) == 0 {
			r.assign(assignment.Name.Value, v)
		}
	}
	if len(n.Args) == 0 {
		return nothing
	}
	words := r.words(n.Args)
	r.at(int(n.End().Offset()))
	last := r.line
	r.at(int(n.Args[0].Pos().Offset()))
	if inline == nil {
		inline = &unit{first: r.line, last: last}
	}
	return r.call(words, input, inline)
}

// call reads a call of a function, a builtin or a program.
func (r shellReader) call(words []value, input value, inline *unit) value {
	if len(words) == 0 || !r.enter() {
		return nothing
	}
	defer r.leave()
	first, rest := words[0], words[1:]
	r.spend(len(words))
	output := nothing
	for _, list := range first.lists {
		output = r.union(output, r.call(slices.Concat(flattened([]value{first.passedOn(listOf(list...))}), rest), input, inline))
	}
	for _, name := range first.alternatives() {
		c := command{program: name, args: flattened(rest), input: input, inline: inline}
		if !r.spend(len(c.args)) {
			break
		}
		var printed value
		switch function, isOwn := r.lookup(functionPrefix + name); {
		case name == "" && len(first.texts) > 1:
		case isOwn:
			printed = r.invoke(function, arguments{positional: c.args})
		case slices.Contains(builtins, name):
			printed = r.builtin(c)
		case r.isDefinedLater(name):
		default:
			printed = r.start(append([]value{first.with(name)}, r.belowWorkingFolder(c.args)...), input, inline)
		}
		output = r.union(output, printed)
	}
	return output
}

// isDefinedLater reports whether a name is that of a function further down, which a loop or a trap may reach.
func (r shellReader) isDefinedLater(name string) bool {
	return r.scope.outer != nil && r.spend(len(r.unit.src)/2048) && strings.Contains(r.unit.src, "\n"+name+"() {")
}

// belowWorkingFolder resolves the arguments that start with "..". Any other argument need not be a path.
func (r shellReader) belowWorkingFolder(args []value) []value {
	args = slices.Clone(args)
	for i, arg := range args {
		if goesUp(arg.asText()[0]) {
			args[i] = r.inWorkingFolder([]value{arg})[0]
		}
	}
	return args
}
