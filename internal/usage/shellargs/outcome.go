package shellargs

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/memo"
)

// outcome is one way through some statements. Their outcomes include every real one, and may include impossible ones.
type outcome struct {
	end       ending
	shifts    int
	works     bool // it does more than print and assign
	complains bool // it prints a usage text, or says that an argument is wrong
}

type ending int

const (
	reachesEnd ending = iota
	continues
	breaks
	returns
	returnsFailure
	exits // with any status
	fails
)

// unknownShifts stands for this many shifts or more, and for any other change of the arguments.
const unknownShifts = 8

func anything() []outcome {
	return []outcome{{shifts: unknownShifts, works: true}, {end: exits, works: true}}
}

func either(a, b []outcome) []outcome {
	a = slices.Clip(a)
	for _, o := range b {
		if !slices.Contains(a, o) {
			a = append(a, o)
		}
	}
	return a
}

// then returns the outcomes of two pieces of code in a row.
func then(first, second []outcome) (all []outcome) {
	for _, a := range first {
		if a.end != reachesEnd {
			all = either(all, []outcome{a})
			continue
		}
		all = either(all, changed(second, func(b *outcome) {
			b.shifts = min(a.shifts+b.shifts, unknownShifts)
			b.works = a.works || b.works
			b.complains = a.complains || b.complains
		}))
	}
	return all
}

func changed(outcomes []outcome, change func(*outcome)) (all []outcome) {
	for _, o := range outcomes {
		change(&o)
		if !slices.Contains(all, o) {
			all = append(all, o)
		}
	}
	return all
}

func every(outcomes []outcome, holds func(outcome) bool) bool {
	return !slices.ContainsFunc(outcomes, func(o outcome) bool { return !holds(o) })
}

// run returns the outcomes of statements in a row.
func (r *reader) run(statements ...*syntax.Stmt) []outcome {
	defer r.leave()
	if !r.enter() {
		return anything()
	}
	all := []outcome{{}}
	for _, statement := range statements {
		next := r.runOne(statement)
		r.work += len(all) * len(next)
		if r.work > maxWork {
			return anything()
		}
		all = then(all, next)
	}
	return all
}

func (r *reader) runOne(statement *syntax.Stmt) []outcome {
	if statement.Background {
		return []outcome{{works: true}}
	}
	// Where a shift fails or is skipped for lack of words, no words are left to check.
	if test, body, ok := conditional(statement); ok && len(body) == 1 && programOf(body[0]) == "shift" {
		if hasWords().MatchString(r.plain(test)) {
			return r.run(body...)
		}
	}
	switch command := statement.Cmd.(type) {
	case *syntax.CallExpr:
		return r.runCall(statement, command.Args)
	case *syntax.Block:
		return r.run(command.Stmts...)
	case *syntax.Subshell:
		return apart(r.run(command.Stmts...))
	case *syntax.BinaryCmd:
		switch {
		case command.Op == syntax.Pipe || command.Op == syntax.PipeAll:
			return then(apart(r.run(command.X)), apart(r.run(command.Y)))
		case command.Op == syntax.OrStmt && programOf(command.X) == "shift":
			return r.run(command.X)
		case command.Op == syntax.AndStmt && slices.Contains([]string{"shift", "echo"}, programOf(command.X)):
			return r.run(command.X, command.Y)
		}
		return then(r.run(command.X), either(r.run(), r.run(command.Y)))
	case *syntax.IfClause:
		return r.runIf(command)
	case *syntax.CaseClause:
		var all []outcome
		for _, b := range r.branches(command) {
			if b.fallsThrough {
				return anything()
			}
			all = either(all, r.run(b.body...))
		}
		return all
	case *syntax.WhileClause:
		return repeated(r.run(slices.Concat(command.Cond, command.Do)...))
	case *syntax.ForClause:
		return repeated(r.run(command.Do...))
	case *syntax.TimeClause, *syntax.CoprocClause:
		return anything()
	}
	return r.run()
}

func (r *reader) runIf(clause *syntax.IfClause) (all []outcome) {
	tests := r.run()
	for ; clause != nil && r.work <= maxWork; clause = clause.Else {
		tests = then(tests, r.run(clause.Cond...))
		all = either(all, then(tests, r.run(clause.Then...)))
		if len(clause.Cond) == 0 {
			return all
		}
	}
	return either(all, tests)
}

// apart returns the outcomes of code that runs in a process of its own.
func apart(outcomes []outcome) []outcome {
	return changed(outcomes, func(o *outcome) { o.end, o.shifts = reachesEnd, 0 })
}

// repeated returns the outcomes of a loop, given those of its body.
func repeated(body []outcome) []outcome {
	return either([]outcome{{}}, changed(body, func(o *outcome) {
		if o.end == continues || o.end == breaks {
			o.end = reachesEnd
		}
		if o.shifts > 0 {
			o.shifts = unknownShifts
		}
	}))
}

var (
	complaint = memo.Regexp(`(?im)(^|["'}]|\\n)\s*usage\b|用法|使用方法|(未知|无效|不支持)的?(参数|选项|子?命令)|` +
		`(unknown|unrecogni[sz]ed|invalid|unexpected|unsupported) (option|arg|flag|param|(sub-?)?command|action)`)
	usageFunction = memo.Regexp(`(?i)(^|_|show|print)(usage|help)$`)
)

func (r *reader) runCall(statement *syntax.Stmt, words []*syntax.Word) []outcome {
	if len(words) == 0 {
		return r.run()
	}
	name, arguments := words[0].Lit(), words[1:]
	if _, ok := r.functions[name]; ok {
		complains := usageFunction().MatchString(name) || r.complains(statement)
		return then([]outcome{{complains: complains}}, r.runFunction(name))
	}
	if outcomes := r.runControl(name, arguments); outcomes != nil {
		return outcomes
	}
	o := outcome{works: true}
	switch name {
	case "":
		if !strings.Contains(r.source(words[0]), "/") { // it may name a function
			return []outcome{o, {end: exits, works: true}}
		}
	case "echo", "printf", "[", "test", ":", "true":
		o.works = false
	case "cat", "sed", "grep", "head", "tail", "cut", "awk":
		// These print a usage text from a here-document, from a pipe or from the script's own comments.
		source := r.source(statement.Cmd)
		o.works = len(arguments) > 1 && !strings.Contains(source, "$0") && !strings.Contains(source, "BASH_SOURCE") ||
			name == "cat" && len(arguments) > 0
	}
	o.complains = r.complains(statement)
	return []outcome{o}
}

// complains reports whether a command has the text of a complaint or a usage text.
func (r *reader) complains(statement *syntax.Stmt) bool {
	source := strings.ToLower(r.source(statement))
	mayMatch := slices.ContainsFunc([]string{"usage", "unknown", "unre", "invalid", "unex", "unsu", "用", "未知", "无效", "不支持"},
		func(word string) bool { return strings.Contains(source, word) })
	return mayMatch && complaint().MatchString(source)
}

// runControl returns the outcomes of a built-in command that changes the flow or the arguments, or else nil.
func (r *reader) runControl(name string, arguments []*syntax.Word) []outcome {
	number, isKnown := 0, len(arguments) == 0
	if len(arguments) == 1 {
		n, err := strconv.ParseUint(arguments[0].Lit(), 10, 8)
		number, isKnown = int(n), err == nil
	}
	isFailure := isKnown && number > 0
	switch {
	case name == "exit" && isFailure:
		return []outcome{{end: fails}}
	case name == "exit":
		return []outcome{{end: exits}}
	case name == "return" && isFailure:
		return []outcome{{end: returnsFailure}}
	case name == "return":
		return []outcome{{end: returns}}
	case name == "exec" && len(arguments) > 0:
		return []outcome{{end: exits, works: true}}
	case name == "break" && len(arguments) == 0:
		return []outcome{{end: breaks}}
	case name == "continue" && len(arguments) == 0:
		return []outcome{{end: continues}}
	case name == "shift" && len(arguments) == 0:
		return []outcome{{shifts: 1}}
	case name == "shift" && isKnown:
		return []outcome{{shifts: min(number, unknownShifts)}}
	case name == "set" && !setsArguments(arguments):
		return r.run()
	case name == "shopt" && !r.mayIgnoreCase:
		return r.run()
	case slices.Contains([]string{"break", "continue", "shift", "set", "shopt", "eval", "source", ".", "builtin"}, name):
		return anything()
	}
	return nil
}

// setsArguments reports whether the words after "set" are more than options of the shell.
func setsArguments(words []*syntax.Word) bool {
	for i := 0; i < len(words); i++ {
		word := words[i].Lit()
		if len(word) < 2 || word == "--" || word[0] != '-' && word[0] != '+' {
			return true
		}
		if strings.HasSuffix(word, "o") {
			i++
		}
	}
	return false
}

func (r *reader) runFunction(name string) []outcome {
	if known, ok := r.outcomes[name]; ok {
		return known
	}
	r.outcomes[name] = []outcome{{works: true}, {end: exits, works: true}} // for a call of itself
	if body := r.functions[name]; body != nil {
		r.outcomes[name] = changed(r.run(body), func(o *outcome) {
			o.shifts = 0
			if o.end != exits && o.end != fails {
				o.end = reachesEnd
			}
		})
	}
	return r.outcomes[name]
}
