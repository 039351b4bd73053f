package skill

import (
	"strings"

	"skillsp/internal/text"
)

// The helpers that take paths of bundled files.
const (
	RunHelper  = "run_skill_script"
	ReadHelper = "read_skill_md"
)

// IsPathForName reports whether the first argument of a helper is a file, and not the name of a skill.
func IsPathForName(argument string) bool { return IsScript(argument) || IsMarkdown(argument) }

// calls reads the calls of Nexent's helpers, anywhere in the text.
func (s *scanner) calls(from int) {
	const common = "_skill_"
	for at := from; ; {
		n := strings.Index(s.src[at:], common)
		if n < 0 {
			break
		}
		name := text.Span{Start: at + n, End: skip(s.src, at+n, isNameByte)}
		for name.Start > from && isNameByte(s.src[name.Start-1]) {
			name.Start--
		}
		at = name.End
		switch helper := name.In(s.src); helper {
		case RunHelper, ReadHelper, "read_skill_config", "write_skill_file":
			if strings.HasPrefix(s.src[at:], "(") && !covers(s.comments, at) {
				s.Calls = append(s.Calls, Call{Helper: helper, HelperSpan: name})
			}
		}
	}
	for i := range s.Calls {
		// A half-typed call must not take the next one's arguments.
		src := s.src
		if i+1 < len(s.Calls) {
			src = src[:s.Calls[i+1].HelperSpan.Start]
		}
		s.call(&s.Calls[i], src)
	}
}

func (s *scanner) call(call *Call, src string) {
	var paths []text.Span
	code := s.CodeFrom(text.Span{Start: call.HelperSpan.End + 1, End: len(src)})
	for i, arg := range arguments(code.Text, 0) {
		for j, literal := range arg.literals {
			arg.literals[j] = code.Span(literal)
		}
		switch {
		case len(arg.literals) == 0:
		case arg.keyword == "skill_name", arg.keyword == "" && i == 0:
			call.SkillSpan = arg.literals[0]
			call.Skill = call.SkillSpan.In(src)
		case arg.keyword == "script_path", arg.keyword == "files", arg.keyword == "additional_files", arg.keyword == "" && i == 1:
			paths = append(paths, arg.literals...)
		}
	}
	form := InScriptCall
	switch call.Helper {
	case RunHelper:
	case ReadHelper:
		form = InReadCall
	default:
		return
	}
	for _, span := range paths {
		path := strings.ReplaceAll(span.In(src), `\\`, `\`)
		s.References = append(s.References, Reference{Form: form, Path: path, Span: span, Skill: call.Skill})
	}
}

type argument struct {
	keyword  string
	literals []text.Span // the argument's string, or the strings in its list
	computed bool
}

// arguments reads Python arguments up to the closing parenthesis, or to where
// the code evidently ends.
func arguments(src string, at int) []argument {
	args := []argument{{}}
	for depth := 0; at < len(src) && depth >= 0; {
		arg := &args[len(args)-1]
		next := at + 1
		switch c := src[at]; {
		case c == '`' || strings.HasPrefix(src[at:], "</"):
			return args
		case c == '#':
			next = text.NextLine(src, at)
		case c == '"' || c == '\'':
			content, closed := literal(src, at)
			if !arg.computed {
				arg.literals = append(arg.literals, content)
			}
			if !closed {
				return args
			}
			next = content.End + 1
		case c == ',':
			if depth == 0 {
				args = append(args, argument{})
			}
		case c == ')' || c == ']' || c == '}':
			depth--
		case c == '[' || c == '(' || c == '{':
			depth++
			arg.computed = arg.computed || c == '{'
		case isSpace(c):
		default:
			next = max(next, skip(src, at, isNameByte))
			word, after := src[at:next], skip(src, next, isBlank)
			switch {
			case depth == 0 && strings.HasPrefix(src[after:], "="):
				*arg, next = argument{keyword: word}, after+1
			case (word == "r" || word == "f") && next < len(src) && (src[next] == '"' || src[next] == '\''):
			case c == '.' && depth > 0 && strings.HasPrefix(src[at:], "..."):
				next = at + len("...")
			case depth == 0 && c != '+' && c != '%' && c != '.' && len(arg.literals) > 0:
				return args // prose after a call that is not closed
			default:
				arg.literals, arg.computed = nil, true
			}
		}
		at = next
	}
	return args
}

// literal returns the content of the string whose quote is at start.
func literal(src string, start int) (content text.Span, closed bool) {
	at := start + 1
	for ; at < len(src) && src[at] != src[start] && src[at] != '\n' && src[at] != '\r'; at++ {
		if src[at] == '\\' && at+1 < len(src) && !isSpace(src[at+1]) {
			at++
		}
	}
	if at < len(src) && src[at] == src[start] {
		return text.Span{Start: start + 1, End: at}, true
	}
	end := skip(src[:at], start+1, func(c byte) bool { return !strings.ContainsRune(")],`<", rune(c)) })
	return text.Span{Start: start + 1, End: end}, false
}
