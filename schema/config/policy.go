package config

import (
	"errors"
	"path"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/glob"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// Policy is a project's own rules for some of its files, without its invalid parts.
type Policy struct {
	Files []string  // globs; one that ends in a slash names only folders, and one that starts with "!" leaves out
	Span  text.Span // of Files

	Schema   *tree.Node // the path of a JSON Schema, or the schema itself; nil if there is none
	Require  []string   // globs, from the folder of the file, or from the folder that Files names
	ListedIn []string   // globs, from the folder of the configuration
	Headings []string
	Forbid   []*regexp.Regexp
	Contains []*regexp.Regexp

	MaxDescription, MaxBody int // in tokens; 0 for no limit
	MaxLines                int

	Severity string
	Message  string
}

// PoliciesFor returns the policies whose globs match a file, or a folder above it.
func (c *Config) PoliciesFor(file string) (found []*Policy) {
	for _, p := range c.Policies {
		if c.matchOf(p, file, false) != "" {
			found = append(found, p)
		}
	}
	return found
}

// Names reports whether a policy's globs match a file or folder itself.
func (c *Config) Names(p *Policy, path string, isFolder bool) bool {
	rel, _ := files.Below(c.Dir, path)
	return rel != "" && c.matchOf(p, path, isFolder) == rel
}

// matchOf returns the nearest path, at or above a file or folder, that a policy matches. It is relative, and "" for none.
func (c *Config) matchOf(p *Policy, at string, isFolder bool) (nearest string) {
	rel, inside := files.Below(c.Dir, at)
	for ; inside && rel != "" && rel != "."; rel, isFolder = path.Dir(rel), true {
		for _, pattern := range p.Files {
			pattern, leavesOut := strings.CutPrefix(pattern, "!")
			pattern, onlyFolders := strings.CutSuffix(pattern, "/")
			switch {
			case onlyFolders && !isFolder || !glob.Match(pattern, rel):
			case leavesOut:
				return ""
			case nearest == "":
				nearest = rel
			}
		}
	}
	return nearest
}

var policyKeys = []string{"files", "schema", "require", "listed-in", "headings", "forbid", "contains", "tokens", "lines", "severity", "message"}

func (p parser) readPolicies(pair tree.Pair) {
	for _, item := range p.list(pair) {
		policy := &Policy{Severity: "error"}
		before := len(p.Problems)
		for _, field := range p.entries(item, aKey, policyKeys) {
			p.readPolicyField(policy, field)
		}
		if slices.ContainsFunc(policy.Files, func(pattern string) bool { return !strings.HasPrefix(pattern, "!") }) {
			p.Policies = append(p.Policies, policy)
		} else if len(p.Problems) == before {
			p.addProblem(p.firstLine(item), message.New("this policy names no files"), message.New(`Add a line such as files: ["skills/*/SKILL.md"].`))
		}
	}
}

func (p parser) readPolicyField(policy *Policy, field tree.Pair) {
	switch field.Key.Text {
	case "files":
		policy.Files, policy.Span = p.paths(field), p.firstLine(field.Value)
	case "schema":
		if field.Value.Is(tree.Map) || p.isString(field) {
			policy.Schema = field.Value
		}
	case "require":
		policy.Require = p.paths(field)
	case "listed-in":
		policy.ListedIn = p.paths(field)
	case "headings":
		for _, item := range p.strings(field) {
			policy.Headings = append(policy.Headings, item.Text)
		}
	case "forbid":
		policy.Forbid = p.expressions(field)
	case "contains":
		policy.Contains = p.expressions(field)
	case "tokens":
		for _, limit := range p.entries(field.Value, aKey, []string{"description", "body"}) {
			if limit.Key.Text == "body" {
				policy.MaxBody = p.limit(limit)
			} else {
				policy.MaxDescription = p.limit(limit)
			}
		}
	case "lines":
		policy.MaxLines = p.limit(field)
	case "severity":
		if p.oneOf(field.Value, aLevel, severities) {
			policy.Severity = field.Value.Text
		}
	case "message":
		if p.isString(field) {
			policy.Message = text.Squeeze(field.Value.Text)
		}
	}
}

func (p parser) firstLine(n *tree.Node) text.Span {
	return text.Span{Start: n.Span.Start, End: min(n.Span.End, text.LineAt(p.src, n.Span.Start).End)}
}

// wrongValue reports a value, or its key if the value is empty.
func (p parser) wrongValue(pair tree.Pair, wanted message.Message) {
	span := p.firstLine(pair.Value)
	if span.Empty() {
		span = pair.Key.Span
	}
	if !pair.Value.Salvaged {
		p.addProblem(span, message.New("%s has to be %s", pair.Key.Text, wanted), message.Message{})
	}
}

func (p parser) isString(pair tree.Pair) bool {
	if pair.Value.Str() == "" {
		p.wrongValue(pair, message.New("a string"))
	}
	return pair.Value.Str() != ""
}

func (p parser) limit(pair tree.Pair) int {
	n, err := strconv.Atoi(pair.Value.Text)
	if err != nil || n < 1 {
		p.wrongValue(pair, message.New("a whole number above 0"))
		return 0
	}
	return n
}

// paths returns globs that keep their closing slash.
func (p parser) paths(pair tree.Pair) (globs []string) {
	for _, item := range p.validGlobs(pair) {
		pattern, leavesOut := strings.CutPrefix(item, "!")
		pattern = strings.TrimLeft(strings.TrimPrefix(pattern, "./"), "/")
		if leavesOut {
			pattern = "!" + pattern
		}
		globs = append(globs, pattern)
	}
	return globs
}

func (p parser) expressions(pair tree.Pair) (all []*regexp.Regexp) {
	for _, item := range p.strings(pair) {
		expression, err := regexp.Compile(item.Text)
		if fault, ok := errors.AsType[*syntax.Error](err); ok {
			p.addProblem(item.Span, message.New("%s is not a regular expression in Go's syntax", text.Quote(item.Text)), syntaxAdvice(fault))
		} else if expression.MatchString("") && pair.Key.Text == "forbid" {
			p.addProblem(item.Span, message.New("%s also matches an empty text", text.Quote(item.Text)), message.New("Make it match at least one character."))
		} else if !item.Salvaged {
			all = append(all, expression)
		}
	}
	return all
}

func syntaxAdvice(fault *syntax.Error) message.Message {
	switch fault.Code {
	case syntax.ErrInvalidPerlOp, syntax.ErrInvalidNamedCapture:
		return message.New("That syntax has no lookahead or lookbehind.")
	case syntax.ErrInvalidEscape:
		return message.New("That syntax has no %s.", fault.Expr)
	default:
		return message.New(`The cause is: %s. Write \ before a character to match it literally.`, string(fault.Code))
	}
}
