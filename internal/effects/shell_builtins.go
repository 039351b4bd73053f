package effects

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
)

// This file reads the commands that a shell runs itself.

var builtins = strings.Fields(`. : [ alias autoload bg bind break builtin caller cd command compgen complete continue declare dirs disown echo
	emulate enable eval exec exit export false fc fg getopts hash help history jobs kill let local logout mapfile popd print printf pushd pwd read
	readarray readonly return set setopt shift shopt source test times trap true type typeset ulimit umask unalias unset unsetopt wait`)

func (r shellReader) builtin(c command) value {
	operands := c.operands()
	switch c.program {
	case "echo":
		return r.joined(operands, textOf(" "))
	case "printf":
		return r.printf(c)
	case "pwd":
		dir, _ := r.lookup(workingFolder)
		return dir
	case "cd", "pushd":
		r.assign(workingFolder, r.element(listOf(r.inWorkingFolder(operands)...)))
	case "popd":
		r.assign(workingFolder, value{})
	case "read", "mapfile", "readarray", "getopts":
		for _, name := range operands {
			r.assign(name.only(), opaque(c.input))
		}
	case "shift":
		r.shift(c)
	case "set":
		if len(operands) > 0 && c.has("", "--") {
			r.assign(parameters, listOf(operands...))
		}
	case "command", "builtin", "exec":
		if c.has("", "-v", "-V") && isOption(c.args[0]) {
			return r.union(operands...)
		}
		words := c.after("-a")
		if len(words) > 0 && slices.Contains(builtins, words[0].only()) {
			return r.call(words, c.input, c.inline)
		}
		return r.start(words, c.input, c.inline)
	case "eval":
		r.eval(r.joined(c.args, textOf(" ")))
	case "trap":
		if len(operands) > 1 && c.args[0].only() != "-" {
			r.trap(operands[0])
		}
	case "source", ".":
		if len(operands) > 0 {
			r.sourceFile(operands[0], c.input)
		}
	}
	return nothing
}

func (r shellReader) printf(c command) value {
	if len(c.args) > 1 && c.args[0].only() == "-v" {
		r.assign(c.args[1].only(), opaque(c.args...))
		return nothing
	}
	if len(c.args) == 2 && (c.args[0].only() == "%s" || c.args[0].only() == `%s\n`) {
		return c.args[1]
	}
	return opaque(c.args...)
}

func (r shellReader) shift(c command) {
	count := 1
	if len(c.args) > 0 {
		count, _ = strconv.Atoi(c.args[0].only())
	}
	old, _ := r.lookup(parameters)
	var rest value
	if len(old.lists) == 1 && len(old.texts) == 0 && count > 0 && count <= len(old.lists[0]) {
		rest = listOf(old.lists[0][count:]...)
	}
	r.assign(parameters, rest)
}

// eval reads code in the current shell.
func (r shellReader) eval(code value) {
	for _, src := range code.asText() {
		if strings.HasPrefix(strings.TrimSpace(src), unknown) && !assignment().MatchString(src) {
			r.add(Fact{Kind: Evaluates, Origin: code.origin}, value{})
			continue
		}
		line := cmp.Or(code.line, r.line)
		r.maybe(func() {
			r.include(Shell, src, &unit{first: line, last: line, foreign: r.unit.foreign && code.line == 0})
		})
	}
}

// trap reads code that runs later, when all functions and variables are set.
func (r shellReader) trap(code value) {
	line := r.line
	r.define(func(arguments) {
		r.line = line
		r.eval(code)
	})
}

// sourceFile reads the functions and variables of another file. One in an unknown folder is looked for beside the script.
func (r shellReader) sourceFile(file, input value) {
	if file.only() == "/dev/stdin" {
		r.eval(input)
	}
	r.runFile(file)
	for _, p := range file.texts {
		name, ok := fromRoot(p)
		if !ok && !isAbsolute(p) {
			name = path.Join(path.Dir(r.script.Name), strings.TrimPrefix(p, unknown))
		}
		if r.script.Load == nil || r.sourced[name] || !ok && isAbsolute(p) || !r.spend(100) {
			continue
		}
		r.sourced[name] = true
		if src, ok := r.script.Load(name); ok && len(src) <= maxSize {
			r.include(Shell, src, &unit{foreign: true, name: name})
		}
	}
}
