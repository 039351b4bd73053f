package shellargs

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/usage"
)

// choice reads a branching on one argument that is in no loop. The rest of the script follows each branch.
func (r *reader) choice(c branching, rest []*syntax.Stmt, s *state) (goesOn bool) {
	known := s.roleOf(c.position)
	if known.subcommand != "" {
		return r.chosen(c, known.subcommand, rest, s)
	}
	step := usage.Step{Kind: usage.OneWord, Start: c.position}
	if slices.ContainsFunc(c.branches, func(b branch) bool { return slices.ContainsFunc(b.patterns, isWord) }) {
		step.Argument = known.argument
	}
	for _, b := range c.branches {
		if !b.isReadable() {
			step.Arms = append(step.Arms, usage.Arm{Patterns: []string{"*"}})
			break
		}
		for _, pattern := range b.patterns {
			arm := usage.Arm{Patterns: []string{pattern}}
			switch {
			case step.ArmFor(usage.Word{Text: pattern}).Action != usage.Next && isName(pattern):
				continue // an earlier arm takes the word
			case isWord(pattern) && step.Argument == nil:
				arm.Action, arm.Subcommand = usage.Enter, r.subcommand(pattern, c.position, b, rest, s)
			case isWord(pattern):
				addChoice(step.Argument, pattern)
			case !isName(pattern) && b.isCatchAll() && r.rejects(b.body, rest, s):
				arm.Action = usage.Reject
			case pattern == "*":
				arm.Action, goesOn = usage.Next, true
			}
			step.Arms = append(step.Arms, arm)
		}
		r.describeOption(b, usage.Argument{Ends: endsScript(r.run(b.body...))}, s)
	}
	s.add(step, c.branches)
	if goesOn {
		if step.Argument != nil {
			step.Argument.OpenChoices = true
		}
		if body := c.branches[len(c.branches)-1].body; body != nil {
			r.branch(body, rest, s)
			return false
		}
		return true
	}
	s.lost = true // for the caller of the current function
	return false
}

// isWord reports whether a pattern is a name that is no option.
func isWord(pattern string) bool { return isName(pattern) && pattern[0] != '-' }

// chosen reads only the branch that the current subcommand takes.
func (r *reader) chosen(c branching, name string, rest []*syntax.Stmt, s *state) (goesOn bool) {
	for _, b := range c.branches {
		step := usage.Step{Arms: []usage.Arm{{Patterns: b.patterns, Action: usage.Enter}}}
		action := step.ArmFor(usage.Word{Text: name}).Action
		if !b.isReadable() || action == usage.Stop {
			break
		}
		if action == usage.Enter {
			r.branch(b.body, rest, s)
			return false
		}
	}
	s.lost = true
	return false
}

func (r *reader) subcommand(name string, position usage.Position, b branch, rest []*syntax.Stmt, s *state) *usage.Command {
	r.describeBefore(position, s)
	sub := &usage.Command{Dialect: usage.ShellCase, Names: []string{name}, Span: b.span, Help: r.helpOf(b, name)}
	if s.command.Subcommand(name) == nil {
		s.command.Subcommands = append(s.command.Subcommands, sub)
	}
	inner := s.clone()
	inner.command = sub
	inner.described = append(inner.described, described{position: position, subcommand: name})
	r.work += len(rest) + len(s.variables)
	r.branch(b.body, rest, inner)
	return sub
}

// branch reads the body of a branch, and what follows it. Whatever the body assigns depends on the arguments.
func (r *reader) branch(body, rest []*syntax.Stmt, s *state) {
	for _, statement := range body {
		for _, name := range r.effectsOf(statement, s).assigned {
			if _, ok := s.variables[name]; !ok && syntax.ValidName(name) {
				s.variables[name] = variable{}
			}
		}
	}
	r.block(slices.Concat(body, rest), s)
}

// rejects reports whether the script refuses every word that reaches some statements. If they only complain, nothing
// may be done after them.
func (r *reader) rejects(body, rest []*syntax.Stmt, s *state) bool {
	outcomes := r.run(body...)
	if !every(outcomes, func(o outcome) bool { return s.refuses(o) || o.complains }) {
		return false
	}
	return every(then(outcomes, r.run(rest...)), func(o outcome) bool {
		if o.end == reachesEnd {
			o.end = returns
		}
		return s.refuses(o)
	})
}

func endsScript(outcomes []outcome) bool {
	return every(outcomes, func(o outcome) bool { return o.end == exits || o.end == fails })
}

func addChoice(argument *usage.Argument, word string) {
	if !slices.Contains(argument.Choices, word) && !strings.HasPrefix(word, "-") {
		argument.Choices = append(argument.Choices, word)
	}
}
