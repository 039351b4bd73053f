package quoting

import (
	"strings"
	"unicode"

	"skillsp/internal/memo"
	"skillsp/resolve"
	"skillsp/schema"
)

var (
	intoDoubleQuotes  = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`, "`", "\\`")
	outOfDoubleQuotes = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\$`, `$`, "\\`", "`")
	intoSingleQuotes  = strings.NewReplacer(`'`, `'\''`)

	variableBefore = memo.Regexp(`(?:\$\{\w+\}|\$\w+|` + resolve.Vocabulary().Variables(schema.SkillFolder).Pattern() + `)/$`)
)

// inShell writes a path into a line of shell code, which may have placeholders that no shell would parse.
func inShell(at place, path string) spelling {
	quote, start := openQuote(at.before)
	if quote == 0 {
		return quotedWord(at, path)
	}
	inner, escapes := place{at.before[start:], at.after}, intoSingleQuotes
	if quote == '"' {
		inner.before = outOfDoubleQuotes.Replace(inner.before)
		escapes = intoDoubleQuotes
	}
	if inner.hasOtherWords() { // as in sh -c "…"
		return inShell(inner, path).escaped(escapes)
	}
	// A variable before the path stays as it is.
	return spelling{new: escapes.Replace(path)}
}

func (p place) hasOtherWords() bool {
	return strings.ContainsAny(strings.TrimLeft(p.before, " \t"), " \t") || strings.HasPrefix(p.after, " ")
}

// quotedWord puts a path in quotes, together with the variable that it starts from.
func quotedWord(at place, path string) spelling {
	rest := intoDoubleQuotes.Replace(path) + `"`
	variable := variableBefore().FindString(at.before)
	switch {
	case variable != "":
		return spelling{variable, `"` + variable + rest}
	case strings.HasSuffix(at.before, `"/`):
		return spelling{`"/`, "/" + rest}
	case strings.HasPrefix(path, "-"):
		return spelling{new: `"./` + rest}
	default:
		return spelling{new: `"` + rest}
	}
}

// openQuote returns the quote that is open at the end of some shell code, or 0, and where its text starts.
func openQuote(code string) (quote byte, start int) {
	type level struct {
		closer byte
		start  int
	}
	open := []level{{}}
	for i := 0; i < len(code); i++ {
		c, closer := code[i], open[len(open)-1].closer
		switch {
		case c == closer && len(open) > 1:
			open = open[:len(open)-1]
		case closer == '\'':
		case c == '\\':
			i++
		case c == '`':
			open = append(open, level{c, i + 1})
		case c == '(' && (closer != '"' || code[i-1] == '$'):
			open = append(open, level{')', i + 1})
		case closer != '"' && (c == '"' || c == '\'' && !isApostrophe(code, i)):
			open = append(open, level{c, i + 1})
		}
	}
	if last := open[len(open)-1]; last.closer == '"' || last.closer == '\'' {
		return last.closer, last.start
	}
	return 0, 0
}

// isApostrophe finds the one in a comment's "don't".
func isApostrophe(code string, at int) bool {
	return at > 0 && at+1 < len(code) && unicode.IsLetter(rune(code[at-1])) && unicode.IsLetter(rune(code[at+1]))
}

// inPowerShell takes only the paths that need no escape, as it has other ones than a shell.
func inPowerShell(at place, path string) (spelling, bool) {
	s := inShell(at, path)
	if strings.TrimSpace(strings.TrimSuffix(at.before, s.old)) == "" {
		s.new = "& " + s.new // a string alone is printed, not run
	}
	return s, !strings.ContainsAny(path, "$`\"'\\")
}

// inProgram writes a path into a line of a language with strings like Python's or JavaScript's.
func inProgram(at place, path string) (spelling, bool) {
	quote, start := "", 0
	for i := 0; i < len(at.before); i++ {
		c := at.before[i : i+1]
		switch {
		case c == `\`:
			i++
		case c == quote:
			quote = ""
		case quote == "" && strings.Contains("\"'`", c) && (c != "'" || !isApostrophe(at.before, i) || isStringPrefix(at.before[:i])):
			quote, start = c, i+1
		}
	}
	if quote == "" { // a comment, or a command as in a Makefile
		return inShell(at, path), true
	}
	inner := place{strings.NewReplacer(`\\`, `\`, `\`+quote, quote).Replace(at.before[start:]), at.after}
	s := spelling{new: path}
	if inner.hasOtherWords() {
		s = inShell(inner, path)
	}
	// Whether braces are text depends on the kind of string.
	return s.escaped(strings.NewReplacer(`\`, `\\`, quote, `\`+quote)), !strings.ContainsAny(path, "{}")
}

var stringPrefix = memo.Regexp(`\b[bfr]{1,2}$`)

func isStringPrefix(code string) bool { return stringPrefix().MatchString(code) }
