package helpers

import (
	"path"
	"slices"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/python"
	"skillsp/internal/text"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

var (
	// shellLine matches the start of a line that has a well-known command or a script, followed by no Python operator.
	shellLine = memo.Regexp(`^(?:[$!] ?)?(?:(?:python[\d.]*|bash|sh|uv|pip3?|node|np[mx]|cd|ls|cat|curl|git|echo|export|mkdir|chmod|sudo)` +
		` +(?:[\pL\pN"'.$~<]|[-/]\S)|[\pL\pN_./-]+\.(?:py|sh)(?: +[\pL\pN"'$<-]|\s*$))`)
	// scriptLine matches a command that only runs one script, and captures the script and its arguments.
	scriptLine = memo.Regexp(`^(?:[$!] ?)?(?:(?:python[\d.]*|bash|sh) +)?([\pL\pN_./-]+\.(?:py|sh))(?: +([^|&;>$\\]*))?$`)
	// blank matches what an author writes for a part that is left out.
	blank = memo.Regexp(`<\pL[^<>\n]*>|\.\.\.|…|\{\{`)
)

// checkSyntax reports why the snippet is not Python, unless a placeholder may be the reason.
func (s snippet) checkSyntax() {
	if line, ok := s.shellCommand(); ok {
		s.reportShell(line)
		return
	}
	problem := s.module.Error
	if problem == nil {
		return
	}
	line := text.LineAt(s.code.Text, problem.Span.Start)
	switch {
	case problem.OverLimit:
	case problem.Twin != "":
		s.reportTwins()
	case !blank().MatchString(line.In(s.code.Text)) && !s.followsEllipsis(line):
		msg := message.New("%s runs <code> as Python, and this is not valid Python: %s.", s.runtime, problem.Cause)
		s.report(rule.CodeNotPython, "", problem.Span, msg)
	}
}

// followsEllipsis reports whether a line comes after a "..." that stands for further arguments or items.
func (s snippet) followsEllipsis(line text.Span) bool {
	return strings.HasSuffix(strings.TrimRight(s.code.Text[:line.Start], ", \t\r\n"), "...")
}

// shellCommand returns the first line that is a shell command. Some, such as `ls -l`, are valid expressions.
func (s snippet) shellCommand() (command text.Span, ok bool) {
	var starts []int
	for _, statement := range s.module.Body {
		switch statement.(type) {
		case *python.Binary, *python.Attribute:
			starts = append(starts, statement.Span().Start)
		}
	}
	if s.module.Error != nil && !s.module.Error.OverLimit {
		starts = append(starts, text.LineAt(s.code.Text, s.module.Error.Span.Start).Start)
	}
	for _, start := range starts {
		line := strings.TrimRight(s.code.Text[start:min(start+maxCallLength, len(s.code.Text))], " \t\r\n")
		line, _, _ = strings.Cut(line, "\n")
		if shellLine().MatchString(line) {
			return text.Span{Start: start, End: start + len(strings.TrimSpace(line))}, true
		}
	}
	return text.Span{}, false
}

func (s snippet) reportShell(line text.Span) {
	problem := message.New("%s runs <code> as Python, but this is a shell command.", s.runtime)
	advice := message.New("Put it in a bundled script, and call that with %s.", skill.RunHelper)
	var fixes []change.Set
	parts := scriptLine().FindStringSubmatch(line.In(s.code.Text))
	if parts != nil && paths.Descend(s.skill.View, s.skill.Dir, parts[1]).Kind == files.Regular {
		arguments := []string{pythonString(s.ownName), pythonString(path.Clean(parts[1]))}
		if parts[2] != "" {
			arguments = append(arguments, pythonString(parts[2]))
		}
		call := skill.RunHelper + "(" + strings.Join(arguments, ", ") + ")"
		advice = message.New("Call the script with %s.", skill.RunHelper)
		fixes = append(fixes, change.Guess(message.New("Call %s", skill.RunHelper), s.path, s.edit(line, call)))
	}
	s.report(rule.CodeNotPython, "", line, message.Sentences(problem, advice), fixes...)
}

// reportTwins gives one finding for the characters that only look like Python's punctuation. The parser stops at the
// first, so each is found by correcting the one before.
func (s snippet) reportTwins() {
	const maxParsed = 1 << 20
	var edits []text.Edit
	src := s.code.Text
	shift := 0
	problem := s.module.Error
	for problem != nil && problem.Twin != "" && len(edits)*len(src) < maxParsed {
		span := problem.Span
		edits = append(edits, s.edit(text.Span{Start: span.Start + shift, End: span.End + shift}, problem.Twin))
		shift += span.End - span.Start - len(problem.Twin)
		src = src[:span.Start] + problem.Twin + src[span.End:]
		problem = python.Parse(src).Error
		if problem != nil && problem.Span.Start < span.Start {
			break
		}
	}
	first := s.module.Error
	fix := change.Guess(message.New("Use ASCII punctuation"), s.path, edits...)
	fix.Safe = problem == nil
	msg := message.New("%s runs this as Python, which does not accept %s here. Write %s.",
		s.runtime, text.Quote(first.Span.In(s.code.Text)), message.New("%q", first.Twin))
	s.report(rule.CodeNotPython, "", first.Span, msg, fix)
}

// checkNames reports the names and the constructs of a snippet that fail when it runs.
func (s snippet) checkNames() {
	python.Walk(s.module, func(node python.Node) bool {
		switch n := node.(type) {
		case *python.Name:
			s.checkConstant(n)
		case *python.Import:
			s.checkImport(n)
		case *python.Call:
			if name, ok := n.Func.(*python.Name); ok && !s.bound[name.ID] {
				s.checkRefused(name.ID, name.Span())
				s.checkNearMiss(n)
			}
		case *python.Walrus:
			s.checkRefused(":=", n.Span())
		case *python.Other:
			s.checkRefused(n.Kind, text.Span{Start: n.Span().Start, End: min(n.Span().Start+len(n.Kind), n.Span().End)})
		}
		return true
	})
}

// pythonConstant returns Python's word for a constant of JSON, or "".
func pythonConstant(name string) string {
	switch name {
	case "true":
		return "True"
	case "false":
		return "False"
	case "null":
		return "None"
	}
	return ""
}

func (s snippet) checkConstant(name *python.Name) {
	meant := pythonConstant(name.ID)
	if meant == "" || s.bound[name.ID] {
		return
	}
	fix := s.replacement(name.Span(), meant)
	fix.Safe = true
	msg := message.New("%s runs this as Python, which has no %s. Write %s.", s.runtime, name.ID, meant)
	s.report(rule.CodeNotPython, "constant "+name.ID, name.Span(), msg, fix)
}

func (s snippet) checkImport(statement *python.Import) {
	imported := statement.Names
	if statement.From {
		imported = []python.Imported{{Name: statement.Module, Span: statement.ModuleSpan}}
	}
	for _, module := range imported {
		if module.Name == "" || slices.Contains(s.executor.Modules, module.Name) {
			continue
		}
		msg := message.New("%s's default executor refuses to import %s. Move this code to a bundled script, and call that with %s.",
			s.runtime, text.Excerpt(module.Name), skill.RunHelper)
		s.report(rule.CodeRefused, "import "+module.Name, module.Span, msg)
	}
}

func (s snippet) checkRefused(construct string, span text.Span) {
	if slices.Contains(s.executor.Refuses, construct) {
		msg := message.New("%s's default executor refuses %s. Do without it, or move this code to a bundled script.", s.runtime, text.Quote(construct))
		s.report(rule.CodeRefused, construct, span, msg)
	}
}

func (s snippet) checkNearMiss(call *python.Call) {
	meant := s.meantHelper(call)
	if meant == "" {
		return
	}
	name := python.Dotted(call.Func)
	span := call.Func.Span()
	msg := message.New("%s has no helper %s, so this call fails. Did you mean %s?", s.runtime, text.Excerpt(name), meant)
	s.report(rule.HelperNearMiss, name, span, msg, s.replacement(span, meant))
}

// meantHelper returns the helper from which a called name differs by a typo, or "". If the call gets the skill's own
// name, it may also lack a word, as run_script does.
func (s snippet) meantHelper(call *python.Call) string {
	name, ok := call.Func.(*python.Name)
	names := helperNames()
	if !ok || slices.Contains(names, name.ID) {
		return ""
	}
	if len(call.Args) > 0 {
		first, isText := python.Text(call.Args[0])
		i := slices.IndexFunc(names, func(helper string) bool { return shortens(name.ID, helper) })
		if isText && first == s.ownName && i >= 0 {
			return names[i]
		}
	}
	return text.Nearest(name.ID, names)
}

// shortens reports whether a name is a helper's name without one of its words.
func shortens(name, helper string) bool {
	words := strings.Split(helper, "_")
	for i := range words {
		if name == strings.Join(slices.Concat(words[:i], words[i+1:]), "_") {
			return true
		}
	}
	return false
}
