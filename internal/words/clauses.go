package words

import (
	"iter"
	"strings"
)

// unwrap undoes the wrapping of lines. A break stays where a sentence or an item may begin.
func unwrap(text string) string {
	var out strings.Builder
	out.Grow(len(text) + 1)
	for line := range strings.Lines(text) {
		first := true
		for word := range strings.FieldsSeq(line) {
			gap := byte(' ')
			if c := word[0]; first && (c == '-' || 'A' <= c && c <= 'Z') {
				gap = '\n'
			}
			out.WriteByte(gap)
			out.WriteString(word)
			first = false
		}
	}
	return out.String()
}

// clauses yields the parts of a text, and whether each says what something is
// not for. The words that say so are left out.
func clauses(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		lower := lowerASCII(text)
		start, opening := 0, true
		for i := 0; i < len(text); i++ {
			c := lower[i]
			if i == 0 || !isLetter(lower[i-1]) || c >= 0x80 {
				if n := negationLength(lower[i:], opening); n > 0 {
					end := i + n + clauseLength(lower[i+n:])
					if !yield(text[start:i], false) || !yield(text[i+n:end], true) {
						return
					}
					start, i, opening = end, end-1, true
					continue
				}
			}
			if isLetter(c) {
				opening = false
			} else if strings.IndexByte(".;!?(\n", c) >= 0 {
				opening = true
			}
		}
		yield(text[start:], false)
	}
}

// negationLength returns the length of the words that start a negated clause at the start of a text, or 0. A bare
// "not" does not count: "use when tests do not run" is about running tests.
func negationLength(lower string, opensSentence bool) int {
	var anywhere, opening []string
	switch lower[0] {
	case 'n':
		anywhere = []string{
			"not for", "not intended", "not meant", "not suitable", "not designed", "not to be used",
			"never for", "never use for", "never use when",
		}
		if !strings.HasPrefix(lower, "not only") && !strings.HasPrefix(lower, "not just") {
			opening = []string{"not", "never use", "never trigger"}
		}
	case 'd':
		anywhere = []string{
			"do not use for", "do not use when", "do not use this", "do not trigger",
			"don't use for", "don't use when", "does not cover",
		}
		opening = []string{
			"do not use", "do not invoke", "do not load", "do not activate", "do not apply",
			"don't use", "don’t use", "don't trigger", "does not", "doesn't", "doesn’t",
		}
	case 's':
		anywhere = []string{"should not be used", "should not trigger"}
		opening = []string{"skip for", "skip when", "skip if", "skip:", "skip this"}
	case 'e':
		anywhere = []string{"except for", "except when"}
		opening = []string{"excluding", "except"}
	case 'w':
		opening = []string{"when not to use"}
	case "不"[0], "请"[0]:
		anywhere = []string{"不适用于", "不适用", "不用于", "不适合", "不要用于", "不要使用", "不要在", "不负责", "不处理", "不包括", "不触发", "请勿"}
	}
	n := phrase(lower, anywhere)
	if n > 0 || !opensSentence {
		return n
	}
	return phrase(lower, opening)
}

// phrase returns the length of the first phrase with which a text opens, or 0.
func phrase(lower string, phrases []string) int {
	for _, p := range phrases {
		if len(lower) < len(p) || lower[0] != p[0] || strings.ReplaceAll(lower[:len(p)], "\n", " ") != p {
			continue
		}
		rest := lower[len(p):]
		if rest == "" || !isLetter(rest[0]) || !isLetter(p[len(p)-1]) {
			return len(p)
		}
	}
	return 0
}

// clauseLength returns where a negated clause ends: at the end of its sentence, at a closing bracket, or where the
// text starts to say what something is for.
func clauseLength(lower string) int {
	depth := 0
	for i, r := range lower {
		rest := lower[i:]
		switch r {
		case '(':
			depth++
		case ')':
			depth--
			if depth < 0 {
				return i
			}
		case '。':
			return i
		case '.', '!', '?':
			ends := len(rest) == 1 || rest[1] == ' ' || rest[1] == '\n' || rest[1] >= 0x80
			if ends && depth == 0 && !strings.HasSuffix(lower[:i], "e.g") && !strings.HasSuffix(lower[:i], "i.e") {
				return i
			}
		case ',', ';', '\n':
			turns := []string{"but", "only", "use for", "use when", "use it",
				"use this", "use only", "trigger when", "适用", "用于", "仅", "只", "但"}
			if depth == 0 && phrase(strings.TrimPrefix(rest[1:], " "), turns) > 0 {
				return i
			}
		}
	}
	return len(lower)
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' }

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(text string) string {
	var lower strings.Builder
	lower.Grow(len(text))
	for _, c := range []byte(text) {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		lower.WriteByte(c)
	}
	return lower.String()
}
