package shellargs

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/memo"
	"skillsp/internal/usage"
)

var (
	hasWords   = memo.Regexp(`^(\$#( -gt 0| -ne 0| != 0| ?> ?0| -ge 1| ?>= ?1)?|(-n )?\$1(:?-)?|\$1(:?-)? !=)$`)
	hasNoWords = memo.Regexp(`^(\$# (-eq|==?) 0|-z \$1(:?-)?)$`)
	getopts    = memo.Regexp(`^getopts :?((?:[\w?-]:?)+) (\w+)(?: \$@)?$`)
)

// loopBody is a case statement on the current word, with what comes before and after it.
type loopBody struct {
	before, after []*syntax.Stmt
	branches      []branch
}

// loop reads a loop over the arguments, and reports whether the statement is one.
func (r *reader) loop(statement *syntax.Stmt, s *state) bool {
	step := usage.Step{Start: s.first}
	var statements []*syntax.Stmt
	var current, letters string // the variable that has the word, and the options of getopts
	switch loop := statement.Cmd.(type) {
	case *syntax.ForClause:
		words, ok := loop.Loop.(*syntax.WordIter)
		if !ok || loop.Select || words.InPos.IsValid() && len(words.Items) != 1 {
			return false
		}
		if words.InPos.IsValid() {
			skipped, ok := r.allArguments(words.Items[0])
			if !ok {
				return false
			}
			step.Start.Offset += skipped
		}
		step.Kind, statements, current = usage.EachWord, loop.Do, words.Name.Value
	case *syntax.WhileClause:
		if len(loop.Cond) != 1 {
			return false
		}
		test := r.plain(loop.Cond[0])
		step.Kind, statements = usage.ShiftingLoop, loop.Do
		if match := getopts().FindStringSubmatch(test); match != nil && !loop.Until {
			step.Kind, letters, current = usage.EachLetter, match[1], match[2]
		} else if !runsWhileWordsRemain(test, loop.Until) {
			return false
		}
	}
	effects := r.effectsOf(statement, s)
	body, ok := r.bodyOf(statements, current, step.Start, s.clone())
	if !ok {
		return false
	}
	r.describeBefore(step.Start, s)
	if step.Kind == usage.EachLetter {
		s.lost = s.lost || slices.Contains(effects.assigned, "OPTIND")
		step.Arms = r.letterArms(letters, body, s)
	} else {
		r.addArms(&step, body, s)
	}
	s.add(step, body.branches)
	effects.usesArguments = true
	s.forget(effects)
	if step.Kind == usage.ShiftingLoop {
		s.loops++
		s.first = usage.Position{Loops: s.loops}
	}
	return true
}

func runsWhileWordsRemain(test string, until bool) bool {
	if until {
		return hasNoWords().MatchString(test)
	}
	return test == ":" || test == "true" || hasWords().MatchString(test)
}

// bodyOf finds the case statement of a loop. What comes before it may only copy the word and shift.
func (r *reader) bodyOf(statements []*syntax.Stmt, current string, start usage.Position, s *state) (loopBody, bool) {
	r.work += len(s.variables)
	clear(s.variables) // a copy from before the loop does not follow it
	if current != "" {
		s.variables[current] = variable{isCopy: true, position: start}
		s.first.Loops = -1 // $1 does not follow the loop either
	}
	s.lost = false
	for i, statement := range statements {
		if clause, ok := statement.Cmd.(*syntax.CaseClause); ok {
			position, ok := s.positionOf(clause.Word)
			return loopBody{statements[:i], statements[i+1:], r.branches(clause)}, ok && position == start
		}
		onlyGoesOn := every(r.run(statement), func(o outcome) bool { return o.end == reachesEnd })
		if !onlyGoesOn || !r.other(statement, s) || s.lost {
			break
		}
	}
	return loopBody{}, false
}

func (r *reader) addArms(step *usage.Step, body loopBody, s *state) {
	for _, b := range body.branches {
		if !b.isReadable() {
			step.Arms = append(step.Arms, usage.Arm{Patterns: []string{"*"}})
			continue
		}
		outcomes := r.run(slices.Concat(body.before, b.body, body.after)...)
		arm := loopArm(step.Kind, b, outcomes, s)
		step.Arms = append(step.Arms, arm)
		if arm.Action == usage.Reject {
			continue
		}
		r.describeOption(b, valuesOf(arm, outcomes), s)
		if argument := r.describeWords(b, arm, step.Argument, s); argument != nil {
			step.Argument = argument
		}
	}
}

// loopArm says what a loop does after a branch. A way that fails takes no words, so only the others have to agree.
func loopArm(kind usage.StepKind, b branch, outcomes []outcome, s *state) usage.Arm {
	arm := usage.Arm{Patterns: b.patterns}
	// Without a shift the loop would never end, so the complaint is made by a function from elsewhere that exits.
	isStuck := func(o outcome) bool {
		return kind == usage.ShiftingLoop && o.end == reachesEnd && o.shifts == 0 && o.complains
	}
	if b.isCatchAll() && every(outcomes, func(o outcome) bool { return s.refuses(o) || isStuck(o) }) {
		arm.Action = usage.Reject
		return arm
	}
	ways := changed(slices.DeleteFunc(slices.Clone(outcomes), s.refuses), func(o *outcome) {
		o.works, o.complains = false, false
		if o.end == continues {
			o.end = reachesEnd
		}
	})
	switch {
	case len(ways) != 1 || ways[0].shifts == unknownShifts:
	case kind != usage.ShiftingLoop:
		if ways[0] == (outcome{}) {
			arm.Action, arm.Words = usage.Repeat, 1
		}
	case ways[0].end == breaks:
		arm.Action, arm.Words = usage.Next, ways[0].shifts
	case ways[0].end == reachesEnd && ways[0].shifts > 0:
		arm.Action, arm.Words = usage.Repeat, ways[0].shifts
	}
	return arm
}

// letterArms returns an arm for each option of getopts, and one for all other letters, which it turns into "?".
func (r *reader) letterArms(letters string, body loopBody, s *state) (arms []usage.Arm) {
	s.command.Dialect = usage.Getopts
	var choices usage.Step
	for i, b := range body.branches {
		if !b.isReadable() {
			return nil
		}
		choices.Arms = append(choices.Arms, usage.Arm{Patterns: b.patterns, Words: i})
	}
	read := func(letter, pattern string) (branch, usage.Arm, []outcome) {
		b := body.branches[choices.ArmFor(usage.Word{Text: letter}).Words]
		b.patterns = []string{pattern}
		outcomes := r.run(slices.Concat(body.before, b.body, body.after)...)
		return b, loopArm(usage.EachLetter, b, outcomes, s), outcomes
	}
	for i, letter := range letters {
		if letter == ':' {
			continue
		}
		b, arm, outcomes := read(string(letter), "-"+escaped(string(letter)))
		option := usage.Argument{Ends: endsScript(outcomes)}
		if strings.HasPrefix(letters[i+1:], ":") {
			option.Min, option.Max, arm.Words = 1, 1, 2
		}
		r.describeOption(b, option, s)
		arms = append(arms, arm)
	}
	_, unknown, _ := read("?", "*")
	return append(arms, unknown)
}
