package hookcheck

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/hooks"
	"skillsp/schema/rule"
)

var (
	listOfNames = memo.Regexp(`^[\w|, -]+$`)
	nameInList  = memo.Regexp(`[^|, ]([^|,]*[^|, ])?`)
	ruleForm    = memo.Regexp(`^(\w+)\(.+\)$`)

	// A short pattern with a counted repeat can compile to a very long program.
	countedRepeat = memo.Regexp(`\{\d`)

	// JavaScript rejects patterns with these errors too. Go's other errors may be for syntax that JavaScript supports.
	brokenEverywhere = []syntax.ErrorCode{
		syntax.ErrMissingBracket, syntax.ErrMissingParen, syntax.ErrUnexpectedParen,
		syntax.ErrMissingRepeatArgument, syntax.ErrTrailingBackslash,
	}
)

// checkMatcher notes a matcher that never matches, and a name in a matcher that never does.
func (f *File) checkMatcher(group hooks.Group) {
	const maxLength = 1000
	event, _ := f.Format.Nested.Lookup(group.Event)
	known := event.Matches
	isKnown := func(name string) bool { return slices.Contains(event.Matches, name) }
	if slices.Contains(f.ToolEvents, group.Event) {
		known, isKnown = f.Tools, f.IsTool
	}
	matcher := group.Matcher.Text
	if known == nil || matcher == "" || matcher == "*" || len(matcher) > maxLength {
		return
	}
	if listOfNames().MatchString(matcher) {
		f.checkMatchedNames(group, known, isKnown)
		return
	}
	never := func(cause, advice message.Message) {
		f.Note(rule.HookMatcher, f.whole(group.Matcher), driver.Alters, NeverRunsHooks, cause, advice)
	}
	inSlashes := len(matcher) > 2 && strings.HasPrefix(matcher, "/") && strings.HasSuffix(matcher, "/")
	if inSlashes && f.Slashes {
		matcher, inSlashes = matcher[1:len(matcher)-1], false
	}
	_, err := syntax.Parse(matcher, syntax.Perl)
	syntaxErr, broken := errors.AsType[*syntax.Error](err)
	broken = broken && slices.Contains(brokenEverywhere, syntaxErr.Code)
	unmatched := broken
	if err == nil && !countedRepeat().MatchString(matcher) {
		pattern, err := regexp.Compile(matcher)
		unmatched = err == nil && !slices.ContainsFunc(known, pattern.MatchString)
	}
	rule := ruleForm().FindStringSubmatch(matcher)
	switch {
	case unmatched && rule != nil && isKnown(rule[1]):
		cause := message.New("%s is a permission rule, and a matcher sees only the tool's name", text.Quote(matcher))
		never(cause, message.New("Match %s, and put the rule in the hook's key if.", rule[1]))
		f.Notes[len(f.Notes)-1].Mistake = "permission rule"
	case unmatched && inSlashes:
		never(message.New("the slashes are read as part of the regular expression"), message.New("Remove them."))
	case unmatched && strings.ContainsAny(matcher, "｜，、"):
		never(message.New("full-width punctuation does not separate names"), message.New("Put | between them."))
	case broken:
		cause := message.New("%s is not a regular expression (%s)", text.Quote(matcher), string(syntaxErr.Code))
		never(cause, message.New("Write names such as Edit|Write, or .* for any text."))
	case strings.HasPrefix(matcher, "(?i)"):
		never(message.New("a matcher does not support (?i)"), message.New("Write the name with its exact upper and lower case."))
	case unmatched && strings.Contains(matcher, "=="):
		never(message.New("a matcher is a name or a regular expression, not a condition"), message.New("Write only the name."))
	}
}

func (f *File) checkMatchedNames(group hooks.Group, known []string, isKnown func(string) bool) {
	matcher := group.Matcher.Text
	names := nameInList().FindAllString(matcher, -1)
	for _, at := range nameInList().FindAllStringIndex(matcher, -1) {
		name := matcher[at[0]:at[1]]
		server, isMCP := strings.CutPrefix(strings.TrimSuffix(name, "__"), "mcp__")
		var meant string
		var cause message.Message
		switch {
		case isKnown(name):
		case strings.Contains(name, " "):
			meant, cause = strings.Join(strings.Fields(name), "|"), message.New("a space does not separate names")
		case isMCP && !strings.Contains(server, "__"):
			meant = "mcp__" + server + "__.*"
			cause = message.New("a name must match in full, and this one does not include the server's tool")
		default:
			meant, cause = text.Nearest(name, known), message.New("there is no %s to match", text.Quote(name))
		}
		if meant == "" && !slices.ContainsFunc(names, isKnown) {
			meant, cause = completed(name, known), message.New("a name must match in full, and %s is only the start of one", text.Quote(name))
		}
		if meant != "" && !slices.Contains(names, meant) {
			span := group.Matcher.Locate(f.Src, text.Span{Start: at[0], End: at[1]})
			effect, advice := message.New("match nothing with this name"), message.New("Did you mean %s?", meant)
			f.Note(rule.HookMatcher, span, driver.Alters, effect, cause, advice, f.replacing(span, name, meant)...)
		}
	}
}

// completed returns the names that start with a word, as a matcher, or "".
func completed(word string, known []string) string {
	const minLength = 3
	var whole []string
	for _, name := range known {
		if len(word) >= minLength && len(name) > len(word) && strings.HasPrefix(name, word) {
			whole = append(whole, name)
		}
	}
	return strings.Join(whole, "|")
}
