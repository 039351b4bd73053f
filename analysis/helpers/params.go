package helpers

import (
	"slices"
	"strings"

	"skillsp/analysis/calls"
	"skillsp/analysis/paths"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/python"
	"skillsp/internal/shlex"
	"skillsp/internal/text"
	"skillsp/internal/usage"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file checks the params of run_skill_script, and turns the call into one of a script.

func (s snippet) checkRun(call *python.Call, arguments map[string]python.Node) {
	line := s.paramsLine(arguments["params"])
	words, unfinished := calls.SplitLine(string(line.text))
	if unfinished >= 0 {
		s.reportUnfinished(line, unfinished)
		words = []usage.Word{{Kind: usage.AnyWords, Span: text.Span{End: len(line.text)}}}
	}
	script := s.scriptOf(arguments)
	if script == "" {
		return
	}
	for i, word := range words {
		words[i].Span = s.code.Span(line.source(word.Span))
	}
	isOpen := slices.ContainsFunc(words, func(word usage.Word) bool { return word.Kind == usage.AnyWords })
	s.runs = append(s.runs, calls.Call{
		Script: script, ScriptSpan: s.code.Span(arguments["script_path"].Span()), Span: s.code.Span(call.Span()),
		Line: usage.Line{Words: words, Complete: s.whole && !isOpen},
	})
}

// scriptOf returns the file that a call runs. It is "" if that is unknown, or if the path has a finding of its own.
func (s snippet) scriptOf(arguments map[string]python.Node) string {
	name, _ := python.Text(arguments["skill_name"])
	path, _ := python.Text(arguments["script_path"])
	found := paths.Locate(s.skill, s.path, skill.Reference{Form: skill.InScriptCall, Path: path, Skill: name})
	if found.Kind != files.Regular || found.WrongCase || !skill.IsScript(found.Path) || !files.Within(found.Base, found.Path) {
		return ""
	}
	return found.Path
}

// paramsLine returns the command line that params is meant to be, and reports params that is not a string.
func (s snippet) paramsLine(params python.Node) (line commandLine) {
	items, isList := python.Items(params)
	dict, isDict := params.(*python.Dict)
	switch {
	case isFalsy(params):
	case isDict:
		line = s.dictLine(dict)
		s.reportDict(dict, line)
	case isList:
		line = s.itemsLine(items)
		s.reportNoString(params, s.stringFix(params.Span(), line, false))
	case isConstant(params, "True"), isNumber(params):
		line.addUnknown(params, "")
		s.reportNoString(params, nil)
	default:
		line.addText(params)
	}
	return line
}

func (s snippet) reportDict(dict *python.Dict, line commandLine) {
	msg := message.New("A dict as params works only up to %s %s, although its guide still shows one. Since %s, the script does not start. Write one string.",
		s.runtime, s.executor.DictUntil, s.executor.StringSince)
	s.report(rule.HelperDict, "dict", dict.Span(), msg, s.stringFix(dict.Span(), line, true)...)
}

func (s snippet) reportNoString(params python.Node, fixes []change.Set) {
	msg := message.New("%s takes the script's arguments as one string, so the script does not start. Write them as on a command line.", skill.RunHelper)
	s.report(rule.HelperArguments, "no string", params.Span(), msg, fixes...)
}

func (s snippet) reportUnfinished(line commandLine, at int) {
	msg := message.New("This quote is never closed, so %s cannot split params, and the script does not start. Close it, or put the word in the other kind of quotes.", s.runtime)
	if line.text[at] == '\\' {
		msg = message.New("params ends in a backslash, so %s cannot split it, and the script does not start. Put the word in single quotes.", s.runtime)
	}
	s.report(rule.HelperArguments, "", line.source(text.Span{Start: at, End: at + 1}), msg)
}

// stringFix offers to replace a span with a line as one string. If the line is the only reading of the span, the fix is
// safe, unless it has unknown values or would drop a comment.
func (s snippet) stringFix(span text.Span, line commandLine, isOnlyReading bool) []change.Set {
	if slices.Contains(line.unknown, "") {
		return nil
	}
	written := pythonString(string(line.text))
	if len(line.unknown) > 0 {
		written = "f" + strings.NewReplacer("{", "{{", "}", "}}").Replace(written)
		quote := `'`
		if strings.HasSuffix(written, quote) {
			quote = `"`
		}
		for _, name := range line.unknown {
			written = strings.Replace(written, calls.Unknown, quote+"{"+name+"}"+quote, 1)
		}
	}
	fix := change.Guess(message.New("Write the arguments as one string"), s.path, s.edit(span, written))
	mayHaveComment := strings.Count(span.In(s.code.Text), "#") > strings.Count(written, "#")
	fix.Safe = isOnlyReading && len(line.unknown) == 0 && !mayHaveComment
	return []change.Set{fix}
}

// dictLine follows the last version that took a dict: True gives the key alone, False and None give nothing, and a list
// repeats the key.
func (s snippet) dictLine(dict *python.Dict) (line commandLine) {
	seen := map[string]bool{}
	for _, item := range dict.Items {
		key, isText := python.Text(item.Key)
		if !isText || seen[key] {
			line = commandLine{}
			line.addUnknown(dict, "")
			return line
		}
		seen[key] = true
		values := []python.Node{item.Value}
		switch list := item.Value.(type) {
		case *python.List:
			values = list.Items
		case *python.Tuple:
			values = list.Items
		}
		switch {
		case isConstant(item.Value, "False"), isConstant(item.Value, "None"):
		case isConstant(item.Value, "True"):
			line.addWord(item.Key)
		default:
			for _, value := range values {
				line.addWord(item.Key)
				line.addWord(value)
			}
		}
	}
	return line
}

func (s snippet) itemsLine(items []python.Node) (line commandLine) {
	for _, item := range items {
		line.addWord(item)
	}
	return line
}

// commandLine is the text that shlex.split gets, with the origin of each byte.
type commandLine struct {
	text    []byte
	spans   []text.Span // in the code
	unknown []string    // for each calls.Unknown in the text, the variable that it stands for, or ""
}

// source returns the code that gives a part of the text.
func (l *commandLine) source(part text.Span) text.Span {
	return text.Span{Start: l.spans[part.Start].Start, End: l.spans[part.End-1].End}
}

func (l *commandLine) add(value string, from text.Span) {
	l.text = append(l.text, value...)
	for range len(value) {
		l.spans = append(l.spans, from)
	}
}

func (l *commandLine) addUnknown(node python.Node, variable string) {
	l.add(calls.Unknown, node.Span())
	l.unknown = append(l.unknown, variable)
}

// addText adds the value of an expression that gives a string.
func (l *commandLine) addText(expression python.Node) {
	python.Walk(expression, func(node python.Node) bool {
		sum, isBinary := node.(*python.Binary)
		_, isFString := node.(*python.FString)
		literal, _ := node.(*python.String)
		value, isText := python.Text(node)
		switch {
		case isFString, isBinary && sum.Op == "+":
			return true
		case isText:
			for i := range len(value) {
				l.add(value[i:i+1], text.Span{Start: literal.Offset(i), End: literal.Offset(i + 1)})
			}
		default:
			l.addUnknown(node, "")
		}
		return false
	})
}

// addWord adds a value as one word, as str() writes it.
func (l *commandLine) addWord(node python.Node) {
	if len(l.text) > 0 {
		l.add(" ", node.Span())
	}
	value, isText := python.Text(node)
	variable := python.Dotted(node)
	switch {
	case isText && !strings.Contains(value, calls.Unknown):
		l.add(quoted(value), node.Span())
	case numberText(node) != "":
		l.add(numberText(node), node.Span())
	case pythonConstant(variable) != "":
		l.addUnknown(node, "")
	default:
		l.addUnknown(node, variable)
	}
}

// quoted returns a value as one word. A placeholder gets quotes too, because what replaces it may have spaces.
func quoted(value string) string {
	word := shlex.Quote(value)
	read, _ := calls.SplitLine(word)
	isPlaceholder := strings.Contains(value, "$") || slices.ContainsFunc(read, func(w usage.Word) bool { return w.Kind != usage.Literal })
	if word == value && isPlaceholder {
		return "'" + value + "'"
	}
	return word
}
