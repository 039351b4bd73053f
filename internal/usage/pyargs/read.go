// Package pyargs reads the command line that a Python script declares with argparse. It follows the script's statements
// from the top until the command line is parsed, keeping track of constants and parsers. It runs nothing, and reads no
// other file: whatever it cannot follow makes a command Open or a fact unknown.
package pyargs

import (
	"slices"
	"strings"

	"skillsp/internal/python"
	"skillsp/internal/usage"
)

// Past these limits, a script's command line is Open, or a value is unknown.
const (
	maxSteps       = 200_000 // statements, expressions and copied items
	maxDepth       = 300     // of statements, expressions and calls inside each other
	maxDefinitions = 2000    // of parsers and arguments
	maxItems       = 1000    // of a list
	maxText        = 1 << 16 // bytes of a computed string
)

// reader is the state of following one script.
type reader struct {
	module *python.Module
	steps  int
	depth  int
	// stopped means that the path being followed has ended: the script exits, or has parsed its command line.
	stopped bool
	branch  *branch
	frame   *frame
	escaped []*function // those that unknown code may call

	definitions int
	parsers     []*parser // except those of subcommands
	parses      int
	program     *usage.Command
	open        bool // the command line may be read in another way too
	mayBeEmpty  bool // the script looks whether it has arguments at all
}

// Read returns the script's command line, or nil if it has no argparse parser for it.
func Read(module *python.Module) *usage.Command {
	if !strings.Contains(module.Source, "argparse") && !strings.Contains(module.Source, "add_argument") {
		return nil
	}
	r := &reader{module: module, branch: &branch{}, open: module.Error != nil}
	globals := newScope(nil)
	globals.variables["__name__"] = "__main__"
	globals.variables["__doc__"] = python.Docstring(module.Body)
	r.frame = &frame{scope: globals}
	r.block(module.Body)
	if r.program == nil {
		r.guess(globals)
	}
	if r.program != nil {
		r.program.Open = r.program.Open || r.open
		r.program.MayBeEmpty = r.mayBeEmpty
	}
	return r.program
}

// guess looks for the parser of a script that was not seen to parse its command line. Code that could not be followed
// may do so, and an editor can still offer the options.
func (r *reader) guess(globals *scope) {
	r.open = true
	python.WalkAll(r.module.Body, func(node python.Node) bool {
		def, isDef := node.(*python.Def)
		if !isDef || r.program != nil {
			return r.program == nil
		}
		if r.step(len(def.Body)) && mentionsParsing(def) && !strings.HasPrefix(def.Name.ID, "test") {
			r.stopped = false
			r.callFunction(&function{node: def, params: def.Params, scope: globals}, arguments{unknown: true})
		}
		return false
	})
	for _, p := range slices.Backward(r.parsers) {
		if r.program == nil && p.escaped && !p.isEmpty() {
			r.program = p.command(0)
		}
	}
}

func mentionsParsing(node python.Node) (found bool) {
	python.Walk(node, func(node python.Node) bool {
		if attribute, ok := node.(*python.Attribute); ok && isParsing(attribute.Name) {
			found = true
		}
		return !found
	})
	return found
}

// step counts work, and reports whether it is within the limits.
func (r *reader) step(count int) bool {
	r.steps += count
	if r.steps > maxSteps || r.depth > maxDepth || r.definitions > maxDefinitions {
		r.steps, r.open = maxSteps+1, true
	}
	return r.steps <= maxSteps
}

// parse notes that a parser reads a list of words, and ends the path if it rejects all that it does not know.
func (r *reader) parse(p *parser, method string, args arguments) {
	words := args.get(0, "args", none{})
	if fixed, ok := words.(*list); ok && fixed.isConstant() {
		return
	}
	if p.foreign && p.isEmpty() {
		r.open = true
		return
	}
	r.escapeAgain()
	r.parses++
	ownWords := words == none{} || words == argv{from: 1}
	strict := method == "parse_args"
	r.open = r.open || r.parses > 1 || !strict || !ownWords || args.unknown
	command := p.command(0)
	if r.program == nil || size(command) > size(r.program) {
		r.program = command
	}
	r.stopped = strict && ownWords
}

func size(c *usage.Command) int { return len(c.Options) + len(c.Positionals) + len(c.Subcommands) }

func isParsing(method string) bool {
	switch method {
	case "parse_args", "parse_known_args", "parse_intermixed_args", "parse_known_intermixed_args":
		return true
	}
	return false
}
