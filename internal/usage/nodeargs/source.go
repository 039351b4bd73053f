package nodeargs

import (
	"slices"

	"skillsp/internal/javascript"
)

// source answers questions about the names in a program. It ignores scopes, so a name that is used for two things
// counts as not understood.
type source struct {
	tokens javascript.Tokens
	names  map[string][]int // the indexes of each name
	around []int            // for each token, the index of the innermost bracket around it, or -1
}

func newSource(tokens javascript.Tokens) source {
	s := source{tokens: tokens, names: map[string][]int{}, around: make([]int, len(tokens))}
	open := -1
	for i, token := range tokens {
		for open >= 0 && open+tokens[open].Length < i {
			open = s.around[open]
		}
		s.around[i] = open
		if token.Length > 0 {
			open = i
		}
		if token.Kind == javascript.Name {
			s.names[token.Text] = append(s.names[token.Text], i)
		}
	}
	return s
}

// variables returns the indexes at which a name is neither a property nor the key of one.
func (s source) variables(name string) []int {
	return slices.DeleteFunc(slices.Clone(s.names[name]), func(i int) bool {
		before := s.tokens.At(i - 1)
		return before.Is(".", "?.") || before.Is("{", ",") && s.tokens.Has(i+1, ":")
	})
}

// usesOfParseArgs returns the indexes of the names that stand for parseArgs of node:util, except in its import.
func (s source) usesOfParseArgs() (uses []int) {
	var locals []string
	for _, i := range s.names["parseArgs"] {
		switch list := s.around[i]; {
		case s.tokens.Has(i-1, "."):
			if s.isUtil(i - 2) {
				uses = append(uses, i)
			}
		case s.tokens.Has(list, "{") && s.importsUtil(list+s.tokens[list].Length+1):
			if s.tokens.At(i+1).Is("as", ":") {
				i += 2
			}
			if local := s.tokens[i].Text; !slices.Contains(locals, local) {
				locals = append(locals, local)
				uses = append(uses, slices.DeleteFunc(s.variables(local), func(use int) bool { return use == i })...)
			}
		}
	}
	return uses
}

// isUtil reports whether the module ends at an index, as its name or as the call that loads it.
func (s source) isUtil(end int) bool {
	if s.tokens.Has(end-3, "require", "(") {
		return namesUtil(s.tokens[end-1])
	}
	uses := s.names[s.tokens.At(end).Text]
	return len(uses) > 0 && s.importsUtil(uses[0]+1)
}

// importsUtil reports whether `from "util"`, `= require("util")` or `= await import("util")` starts at an index.
func (s source) importsUtil(i int) bool {
	for _, start := range [][]string{{"from"}, {"=", "require", "("}, {"=", "await", "import", "("}} {
		if s.tokens.Has(i, start...) {
			return namesUtil(s.tokens.At(i + len(start)))
		}
	}
	return false
}

func namesUtil(token javascript.Token) bool {
	return token.Kind == javascript.String && (token.Text == "node:util" || token.Text == "util")
}

// looksAtArgv counts the places that may read or change the arguments. The paths of Node and of the script are none.
func (s source) looksAtArgv() (count int) {
	for _, i := range s.names["argv"] {
		index := s.tokens.Inside(i + 1)
		isPath := s.tokens.Has(i+1, "[") && len(index) == 1 && (index[0].Text == "0" || index[0].Text == "1")
		isOwn := !s.tokens.At(i-1).Is(".", "?.") && s.tokens.At(s.names["argv"][0]-1).Is("const")
		if !isPath && !isOwn {
			count++
		}
	}
	return count
}

// resolve replaces the name of a constant with its value, if nothing else uses the constant and so could change it.
func (s source) resolve(expression javascript.Tokens) javascript.Tokens {
	if len(expression) != 1 || len(s.names[expression[0].Text]) > maxOptions {
		return withoutType(expression)
	}
	uses := s.variables(expression[0].Text)
	if len(uses) != 2 || !s.tokens.Has(uses[0]-1, "const") {
		return expression
	}
	rest := s.tokens[uses[0]:]
	rest = rest[slices.IndexFunc(rest, func(token javascript.Token) bool { return token.Is("=") })+1:]
	end := 0
	for end < len(rest) && !rest[end].Is(";") && (end == 0 || !rest[end].StartsLine || rest[end].Kind != javascript.Name) {
		end += rest[end].Length + 1
	}
	return withoutType(rest[:end])
}

// withoutType removes TypeScript's `as const` or `satisfies T` from the end of an expression.
func withoutType(expression javascript.Tokens) javascript.Tokens {
	end := expression.At(0).Length + 1
	if expression.At(end).Is("as", "satisfies") {
		return expression[:end]
	}
	return expression
}
