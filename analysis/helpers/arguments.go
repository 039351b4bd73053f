package helpers

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/python"
	"skillsp/internal/text"
	"skillsp/schema"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

func helperNames() (names []string) {
	for _, helper := range schema.Helpers() {
		names = append(names, helper.Name)
	}
	return names
}

// helperOf returns the helper that a node calls.
func helperOf(node python.Node) (call *python.Call, helper schema.Construct, ok bool) {
	if call, ok = node.(*python.Call); ok {
		helper, ok = schema.Helper(python.Dotted(call.Func))
	}
	return call, helper, ok
}

// checkCalls checks each call of a helper in the snippet.
func (s snippet) checkCalls() {
	python.Walk(s.module, func(node python.Node) bool {
		call, helper, ok := helperOf(node)
		if !ok || s.bound[helper.Name] || isOutline(call) || s.lacksSkillName(call, helper) {
			return true
		}
		arguments, ok := s.bind(call, helper)
		switch {
		case !ok:
		case helper.Name == skill.RunHelper:
			s.checkRun(call, arguments)
		case helper.Name == skill.ReadHelper:
			s.checkFileList(arguments["additional_files"])
		}
		return true
	})
}

// isOutline reports whether the arguments of a call are not all written out. A dict alone is read as keywords.
func isOutline(call *python.Call) bool {
	if len(call.Args) == 1 && len(call.Keywords) == 0 {
		if _, ok := call.Args[0].(*python.Dict); ok {
			return true
		}
	}
	return call.Unpacks() || slices.ContainsFunc(call.Args, isEllipsis)
}

func isEllipsis(node python.Node) bool { return isConstant(node, "...") }

// bind returns the arguments of a call by parameter, or reports the first reason why Python raises a TypeError.
func (s snippet) bind(call *python.Call, helper schema.Construct) (arguments map[string]python.Node, ok bool) {
	names, required := helper.Parameters()
	if len(call.Args) > len(names) {
		s.reportSurplus(call, helper)
		return nil, false
	}
	arguments = map[string]python.Node{}
	for i, argument := range call.Args {
		arguments[names[i]] = argument
	}
	for _, keyword := range call.Keywords {
		switch {
		case !slices.Contains(names, keyword.Name):
			free := slices.DeleteFunc(names, func(name string) bool { return arguments[name] != nil || call.Keyword(name) != nil })
			s.reportKeyword(keyword, helper, free)
			return nil, false
		case arguments[keyword.Name] != nil:
			msg := message.New("%s gets %s twice, by position and by name, so this call fails. Remove one.", helper.Name, keyword.Name)
			s.report(rule.HelperArguments, "", keyword.Span(), msg)
			return nil, false
		}
		arguments[keyword.Name] = keyword.Value
	}
	missing := slices.DeleteFunc(names[:required], func(name string) bool { return arguments[name] != nil })
	if len(missing) > 0 && s.whole {
		msg := message.New("%s needs %s, so this call fails. Call it as %s.", helper.Name, message.And(missing), helper.Usage)
		s.report(rule.HelperArguments, "", call.Func.Span(), msg)
	}
	return arguments, len(missing) == 0
}

func (s snippet) reportSurplus(call *python.Call, helper schema.Construct) {
	names, _ := helper.Parameters()
	last := len(names) - 1
	end := call.Args[len(call.Args)-1].Span().End
	problem := message.New("%s takes at most %s, so this call fails.", helper.Name, message.Count(len(names), "argument"))
	advice := message.New("Call it as %s.", helper.Usage)
	var fixes []change.Set
	if helper.Name == skill.RunHelper {
		advice = message.New("Put all arguments of the script in one string.")
		fixes = s.stringFix(text.Span{Start: call.Args[last].Span().Start, End: end}, s.itemsLine(call.Args[last:]), false)
	}
	surplus := text.Span{Start: call.Args[last+1].Span().Start, End: end}
	s.report(rule.HelperArguments, "", surplus, message.Sentences(problem, advice), fixes...)
}

// reportKeyword reports a keyword that a helper lacks. The free parameters are those that have no argument.
func (s snippet) reportKeyword(keyword *python.Keyword, helper schema.Construct, free []string) {
	span := text.Span{Start: keyword.Span().Start, End: keyword.Span().Start + len(keyword.Name)}
	problem := message.New("%s has no parameter %s, so this call fails.", helper.Name, text.Excerpt(keyword.Name))
	advice := message.New("Call it as %s.", helper.Usage)
	var fixes []change.Set
	near := text.Nearest(keyword.Name, free)
	partOf := slices.DeleteFunc(slices.Clone(free), func(name string) bool { return !slices.Contains(strings.Split(name, "_"), keyword.Name) })
	switch {
	case len(partOf) == 1:
		near = partOf[0]
	case near == "" && len(free) == 1:
		near = free[0]
	}
	if near != "" {
		advice = message.New("Did you mean %s?", near)
		fixes = append(fixes, s.replacement(span, near))
	}
	s.report(rule.HelperArguments, helper.Name+" "+keyword.Name+" "+near, span, message.Sentences(problem, advice), fixes...)
}

// lacksSkillName reports a call whose first argument is a file of the skill, and returns whether it is one.
func (s snippet) lacksSkillName(call *python.Call, helper schema.Construct) bool {
	if len(call.Args) == 0 {
		return false
	}
	first := call.Args[0]
	if value, _ := python.Text(first); !skill.IsPathForName(value) {
		return false
	}
	msg := message.New("%s takes the skill's name first, and this is a path, so the call fails. Call it as %s.", helper.Name, helper.Usage)
	edit := s.edit(text.At(first.Span().Start), pythonString(s.ownName)+", ")
	s.report(rule.HelperArguments, "", first.Span(), msg, change.Guess(message.New("Add the skill's name"), s.path, edit))
	return true
}

// checkFileList reports a string where the helper loops over a list.
func (s snippet) checkFileList(list python.Node) {
	if value, _ := python.Text(list); value == "" {
		return
	}
	span := list.Span()
	msg := message.New("%s takes a list of files, and reads a string letter by letter. Put the path in brackets.", skill.ReadHelper)
	fix := change.Sure(message.New("Make it a list"), s.path, s.edit(text.At(span.Start), "["), text.Edit{Span: text.At(s.code.Span(span).End), New: "]"})
	s.report(rule.HelperArguments, "", span, msg, fix)
}
