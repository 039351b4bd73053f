package shellargs

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/usage"
)

// branch is an arm of a case statement, or the body of a test that compares an argument with a word.
type branch struct {
	patterns     []string // nil if they cannot be read
	span         text.Span
	body         []*syntax.Stmt
	fallsThrough bool
}

// branching is the branches that one argument chooses from.
type branching struct {
	position usage.Position
	branches []branch
}

// branches returns the arms of a case statement. The last one matches any word.
func (r *reader) branches(clause *syntax.CaseClause) (all []branch) {
	count := 0
	for _, item := range clause.Items {
		r.work += len(item.Patterns)
		count += len(item.Patterns)
		if count > maxPatterns {
			r.work = maxWork + 1
			break
		}
		b := branch{body: item.Stmts, fallsThrough: item.Op != syntax.Break}
		b.span = text.Span{Start: r.span(item.Patterns[0]).Start, End: r.span(item.Patterns[len(item.Patterns)-1]).End}
		for _, word := range item.Patterns {
			pattern, ok := patternOf(word.Parts, false)
			if !ok {
				b.patterns = nil
				break
			}
			b.patterns = append(b.patterns, strings.Clone(pattern))
		}
		all = append(all, b)
		if b.isDefault() && !b.fallsThrough {
			return all
		}
	}
	return append(all, branch{patterns: []string{"*"}})
}

func (b branch) isDefault() bool { return slices.Contains(b.patterns, "*") }

func (b branch) isReadable() bool { return b.patterns != nil && !b.fallsThrough }

// isCatchAll reports whether the branch is for the words or options that the script has no name for.
func (b branch) isCatchAll() bool {
	return slices.ContainsFunc(b.patterns, func(pattern string) bool {
		return strings.Contains(pattern, "*") && strings.Trim(pattern, "-?*") == ""
	})
}

// patternOf returns a pattern in the syntax of usage.Arm.
func patternOf(parts []syntax.WordPart, quoted bool) (pattern string, ok bool) {
	for _, part := range parts {
		piece := ""
		switch p := part.(type) {
		case *syntax.Lit:
			piece, ok = strings.ReplaceAll(p.Value, "[!", "[^"), !strings.Contains(p.Value, "[:") && !strings.HasPrefix(p.Value, "~")
			if quoted {
				piece, ok = escaped(p.Value), !strings.Contains(p.Value, `\`)
			}
		case *syntax.SglQuoted:
			piece, ok = escaped(p.Value), !p.Dollar
		case *syntax.DblQuoted:
			piece, ok = patternOf(p.Parts, true)
		default:
			ok = false
		}
		if !ok {
			return "", false
		}
		pattern += piece
	}
	return pattern, true
}

const wildcards = `\*?[`

func escaped(word string) string {
	for _, c := range wildcards {
		word = strings.ReplaceAll(word, string(c), `\`+string(c))
	}
	return word
}

// isName reports whether a pattern matches one word, which is not empty.
func isName(pattern string) bool { return pattern != "" && !strings.ContainsAny(pattern, wildcards) }

var (
	comparison = memo.Regexp(`^\$(\w+)(?::?-\w*)? ==? ([\w-]+)$`)
	isAbsent   = memo.Regexp(`^(?:-z \$(\w+)(?::?-)?|\$# (?:-eq 0|==? 0|-lt 1|< 1))$`)
)

// guard reads a test such as `[ $# -eq 0 ] || [ "$1" = --help ]` as if it were a case statement.
func (r *reader) guard(test *syntax.Stmt, body []*syntax.Stmt, s *state) (result branching, ok bool) {
	b := branch{patterns: []string{}, span: r.span(test), body: body}
	for i, alternative := range strings.Split(strings.ReplaceAll(r.plain(test), " -o ", " || "), " || ") {
		var name, word string
		if match := comparison().FindStringSubmatch(alternative); match != nil {
			name, word = match[1], strings.Clone(match[2])
		} else if match := isAbsent().FindStringSubmatch(alternative); match != nil {
			name = match[1]
		} else {
			return branching{}, false
		}
		if name == "" {
			name = "1"
		}
		position, ok := s.positionOfName(name)
		hasClass := word != "" && !strings.Contains(r.source(test), word) // as -[hH], whose brackets were removed
		if !ok || hasClass || i > 0 && position != result.position {
			return branching{}, false
		}
		result.position = position
		b.patterns = append(b.patterns, word)
	}
	result.branches = []branch{b, {patterns: []string{"*"}}}
	demandsWord := !slices.ContainsFunc(b.patterns, isName) && every(r.run(body...), s.refuses)
	return result, !demandsWord
}
