package claudecode

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
	"skillsp/schema/hooks"
	"skillsp/schema/rule"
)

var (
	listOfNames = regexp.MustCompile(`^[\w|, -]+$`)
	nameInList  = regexp.MustCompile(`[^|, ]([^|,]*[^|, ])?`)
	ruleForm    = regexp.MustCompile(`^(\w+)\(.+\)$`)

	// A few bytes of these compile to a long program.
	countedRepeat = regexp.MustCompile(`\{\d`)

	// JavaScript rejects these too. Go's other errors may be syntax that only it lacks.
	brokenEverywhere = []syntax.ErrorCode{syntax.ErrMissingBracket, syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingRepeatArgument, syntax.ErrTrailingBackslash}
)

// checkMatcher notes a matcher that never fires, or a name in one.
func (h *hookFile) checkMatcher(group hooks.Group) {
	const longest = 1000
	var known []string
	if i := slices.IndexFunc(eventFields, func(event schema.Field) bool { return event.Name == group.Event }); i >= 0 {
		known = eventFields[i].Matches
	}
	matcher := group.Matcher.Text
	if known == nil || matcher == "" || matcher == "*" || len(matcher) > longest {
		return
	}
	if listOfNames.MatchString(matcher) {
		h.checkMatchedNames(group, known)
		return
	}
	never := func(cause, advice string) {
		h.note(rule.HookMatcher, h.whole(group.Matcher), driver.Alters, "never run these hooks", cause, advice)
	}
	_, err := syntax.Parse(matcher, syntax.Perl)
	fault, broken := errors.AsType[*syntax.Error](err)
	broken = broken && slices.Contains(brokenEverywhere, fault.Code)
	unmatched := broken
	if err == nil && !countedRepeat.MatchString(matcher) {
		pattern, err := regexp.Compile(matcher)
		unmatched = err == nil && !slices.ContainsFunc(known, pattern.MatchString)
	}
	switch rule := ruleForm.FindStringSubmatch(matcher); {
	case unmatched && rule != nil && slices.Contains(known, rule[1]):
		never("a matcher sees only the tool's name, not its arguments", "Match "+rule[1]+", and put the rule in the hook's key if.")
	case unmatched && strings.ContainsAny(matcher, "｜，、"):
		never("full-width punctuation does not separate names", "Put | between them.")
	case broken:
		never(text.Quote(matcher)+" is not a regular expression ("+string(fault.Code)+")", "Write names such as Edit|Write, or .* for any text.")
	case strings.HasPrefix(matcher, "(?i)"):
		never("a matcher takes no (?i)", "Write the name in its own letter case.")
	case unmatched && strings.Contains(matcher, "=="):
		never("a matcher is a name or a regular expression, not a condition", "Write the name alone.")
	}
}

func (h *hookFile) checkMatchedNames(group hooks.Group, known []string) {
	matcher := group.Matcher.Text
	names := nameInList.FindAllString(matcher, -1)
	for _, at := range nameInList.FindAllStringIndex(matcher, -1) {
		name := matcher[at[0]:at[1]]
		server, isMCP := strings.CutPrefix(strings.TrimSuffix(name, "__"), "mcp__")
		var meant, cause string
		switch {
		case slices.Contains(known, name) || name == "LS": // a tool of older versions
		case strings.Contains(name, " "):
			meant, cause = strings.Join(strings.Fields(name), "|"), "a space does not separate names"
		case isMCP && !strings.Contains(server, "__"):
			meant, cause = "mcp__"+server+"__.*", "a name has to match whole, and this one lacks the server's tool"
		default:
			meant, cause = text.Nearest(name, known), "there is no "+text.Quote(name)+" to match"
		}
		if meant != "" && !slices.Contains(names, meant) {
			span := group.Matcher.Locate(h.src, text.Span{Start: at[0], End: at[1]})
			h.note(rule.HookMatcher, span, driver.Alters, "match nothing with this name", cause, "Did you mean "+meant+"?", h.replacing(span, name, meant)...)
		}
	}
}
