package usage

import (
	"path"
	"slices"
	"strings"
)

// shellRun follows the steps of a shell script over a line.
type shellRun struct {
	Line
	known    []Word // the words before the first AnyWords
	path     []*Command
	loopEnds []int // 0, and then the index at which each shifting loop has ended
	problems []Problem
}

// checkShell returns the first word that a shell script rejects. The script never sees the ones after it.
func checkShell(program *Command, line Line) []Problem {
	run := shellRun{Line: line, known: line.Words, path: []*Command{program}, loopEnds: []int{0}}
	if i := slices.IndexFunc(line.Words, func(word Word) bool { return word.Kind == AnyWords }); i >= 0 {
		run.known = line.Words[:i]
	}
	run.follow(program.Steps)
	return run.problems
}

func (r *shellRun) follow(steps []Step) {
	for _, step := range steps {
		at := r.loopEnds[step.Start.Loops] + step.Start.Offset
		goesOn := false
		switch step.Kind {
		case OneWord:
			goesOn = at < len(r.known) && r.oneWord(step, at)
		case ShiftingLoop, EachWord:
			goesOn = r.loop(step, at)
		case EachLetter:
			r.letters(step, at)
		}
		if !goesOn {
			return
		}
	}
}

func (r *shellRun) oneWord(step Step, at int) (goesOn bool) {
	arm := step.ArmFor(r.known[at])
	switch arm.Action {
	case Enter:
		r.path = extended(r.path, arm.Subcommand)
		r.follow(arm.Subcommand.Steps)
	case Reject:
		r.reject(step, at)
	}
	return arm.Action == Next
}

func (r *shellRun) loop(step Step, at int) (goesOn bool) {
	arm := Arm{Action: Repeat}
	for ; arm.Action == Repeat && at < len(r.known); at += arm.Words {
		arm = step.ArmFor(r.known[at])
		if arm.Action == Reject {
			r.reject(step, at)
		}
		if arm.Words > 1 && r.omitsValue(at) {
			return false
		}
	}
	if step.Kind == ShiftingLoop {
		r.loopEnds = append(r.loopEnds, at)
	}
	sawAll := arm.Action == Repeat && len(r.known) == len(r.Words)
	return sawAll || arm.Action == Next
}

// omitsValue reports whether a fragment seems to name an option without its value.
func (r *shellRun) omitsValue(option int) bool {
	return !r.Complete && option+1 < len(r.known) && looksLikeOption(r.known[option+1])
}

func (r *shellRun) letters(step Step, at int) {
	for ; at < len(r.known) && looksLikeOption(r.known[at]) && r.known[at].Text != "--"; at++ {
		word := r.known[at].Text
		for i, letter := range word[1:] {
			arm := step.ArmFor(Word{Text: "-" + string(letter)})
			if arm.Action == Reject {
				r.rejectOption(at, "-"+string(letter))
			}
			if arm.Action != Repeat {
				return
			}
			if arm.Words == 1 {
				continue
			}
			if i+2 == len(word) { // otherwise the rest of the word is the value
				if r.omitsValue(at) {
					return
				}
				at++
			}
			break
		}
	}
}

// ArmFor returns the arm that a word takes. If that depends on an unknown part of the word, its action is Stop.
func (s Step) ArmFor(word Word) Arm {
	if word.Kind == Literal && word.Text == "" {
		return Arm{} // many scripts take an empty word for the end
	}
	for _, arm := range s.Arms {
		for _, pattern := range arm.Patterns {
			matches, known := matchesPattern(pattern, word)
			if !known {
				return Arm{}
			}
			if matches {
				return arm
			}
		}
	}
	return Arm{Action: Next}
}

func matchesPattern(pattern string, word Word) (matches, known bool) {
	fixed := pattern // what comes before its first wildcard
	if i := strings.IndexAny(pattern, `*?[\`); i >= 0 {
		fixed = pattern[:i]
	}
	switch {
	case word.Kind == OneValue:
		return pattern == "*", pattern == "*" || strings.HasPrefix(pattern, "-")
	case word.Kind == OptionWithValue && fixed != pattern && strings.HasPrefix(word.Text, fixed):
		return true, pattern == fixed+"*"
	case word.Kind == OptionWithValue:
		return false, !strings.HasPrefix(fixed, word.Text)
	}
	matches, err := path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(word.Text, "/", "\x00"))
	return matches, err == nil
}

// reject records why a word reaches an arm that rejects it. That arm usually shows the usage text, so a word that asks
// for help gets what it wants.
func (r *shellRun) reject(step Step, at int) {
	word := r.known[at]
	problem := Problem{Word: at, Name: word.Text, Commands: r.path}
	switch {
	case word.Kind == OneValue || word.Text == "help":
		return
	case looksLikeOption(word):
		name, _, _ := strings.Cut(word.Text, "=")
		r.rejectOption(at, name)
		return
	case step.Argument != nil:
		problem.Kind, problem.Arguments = BadChoice, []*Argument{step.Argument}
	case step.Kind == OneWord && last(r.path).Subcommands != nil:
		problem.Kind = UnknownSubcommand
	case r.Complete:
		problem.Kind = UnexpectedValue
	default:
		return // a fragment may leave out what comes before the word
	}
	r.problems = append(r.problems, problem)
}

func (r *shellRun) rejectOption(at int, name string) {
	word := r.known[at].Text
	if strings.HasPrefix(word, "--") {
		name, _, _ = strings.Cut(word, "=") // getopts stumbles over its second dash
	}
	problem := unknownOption(r.path, r.Words, at, name)
	option := last(r.path).exactOption(name)
	switch {
	case word == "-h" || word == "-?":
		return
	case problem.Kind == MisplacedOption && !r.Complete:
		return
	case option != nil:
		kind, ok := wrongForm(last(r.path), option, name, word)
		if !ok {
			return
		}
		problem = Problem{Kind: kind, Word: at, Name: name, Commands: r.path, Arguments: []*Argument{option}}
	}
	r.problems = append(r.problems, problem)
}

// wrongForm says why a command rejects a word although it has that option. It fails if the reason is the word's place.
func wrongForm(c *Command, option *Argument, name, word string) (kind ProblemKind, ok bool) {
	accepts := func(text string) bool {
		return slices.ContainsFunc(c.Steps, func(step Step) bool {
			return slices.ContainsFunc(step.Arms, func(arm Arm) bool { return slices.Contains(arm.Patterns, text) })
		})
	}
	switch {
	case word == name:
		return SeparateValue, accepts(name+"=*") && !accepts(name)
	case accepts(name + "=*"):
		return 0, false
	case option.Max == 0:
		return UnexpectedValue, true
	}
	return JoinedValue, true
}
