package skill

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// InvocationForm is how a text calls a skill, a command or a subagent.
type InvocationForm int8

// The forms.
const (
	BySlash        InvocationForm = iota // /plugin:name
	BySkillTool                          // Skill(plugin:name)
	BySubagentType                       // subagent_type="name", with or without a prefix
)

// Invocation is a name in a form that can only be a call.
type Invocation struct {
	Form InvocationForm
	ID   string // a copy, which does not keep the text in memory
	Span text.Span
}

// SkillToolOpening and SubagentTypeOpening are the patterns of what comes before the name in a call.
const (
	SkillToolOpening    = `Skill\( *(?:\{? *"?(?:skill|name)"? *[:=] *["']|(?:skill|name) *[:=] +|["']?)/?`
	SubagentTypeOpening = `subagent_type["'` + "`" + `*]* *[:=：]\** *\\?["'` + "`" + `]?`
)

var (
	skillToolCall = memo.Regexp(`^` + SkillToolOpening + idPattern)
	subagentCall  = memo.Regexp(`^` + SubagentTypeOpening + idPattern)
	leadingID     = memo.Regexp(`^` + idPattern)
	// A name that goes on with one of these is a pattern, or is completed at run time.
	unfinished = memo.Regexp(`^(?:[-_:]?[{<$]|[-_:]\[|[-_:]?(?:\.\.\.|…)|[-_:] ?\\?\*(?:[^*]|$)| \*\)|\*(?:[` + "`" + `)"']|\s|$)|[-_])`)
)

// maxInvocations limits the calls that are read in one file.
const maxInvocations = 10_000

// Invocations returns the calls in a text, in order of position. It needs no parse.
func Invocations(src string) (found []Invocation) {
	const maxLength = 300
	add := func(form InvocationForm, start int, match func(string) []int) {
		at := match(src[start:min(len(src), start+maxLength)])
		if at == nil {
			return
		}
		span := text.Span{Start: start + at[2], End: start + at[3]}
		isComplete := form == BySubagentType || strings.Contains(span.In(src), ":")
		if isComplete && !unfinished().MatchString(src[span.End:]) && (form != BySlash || isSeparate(src, span)) {
			found = append(found, Invocation{form, strings.Clone(span.In(src)), span})
		}
	}
	for at := range text.Occurrences(src, 0, "/") {
		closesMarker := strings.HasSuffix(src[:at], "<!-- ")
		if len(found) < maxInvocations && startsPrefix(src[at+1:]) && !closesMarker {
			add(BySlash, at+1, leadingID().FindStringSubmatchIndex)
		}
	}
	for at := range text.Occurrences(src, 0, "Skill(") {
		if len(found) < maxInvocations && (at == 0 || !isNameByte(src[at-1])) {
			add(BySkillTool, at, skillToolCall().FindStringSubmatchIndex)
		}
	}
	for at := range text.Occurrences(src, 0, "subagent_type") {
		if len(found) < maxInvocations {
			add(BySubagentType, at, subagentCall().FindStringSubmatchIndex)
		}
	}
	slices.SortStableFunc(found, func(a, b Invocation) int { return a.Span.Start - b.Span.Start })
	return slices.CompactFunc(found, func(a, b Invocation) bool { return a.Span == b.Span })
}

// startsPrefix reports whether a text starts with a word and a colon.
func startsPrefix(src string) bool {
	end := skip(src, 0, func(c byte) bool { return isNameByte(c) || c == '-' })
	return end > 0 && end < len(src) && src[end] == ':'
}

// placeholderWords make up the names that an explanation uses for any plugin or part.
var placeholderWords = strings.Fields(`name skill command cmd agent subagent plugin my your some another other example
	foo bar baz qux x y z xx xxx xyz n nonexistent unknown new the id type action subcommand`)

var upperCaseWord = memo.Regexp(`(?:^|[-_])[A-Z]{3,}(?:$|[-_])`)

// IsPlaceholderName reports whether a name only shows where a real one goes, as in "plugin-name" or "my-skill".
func IsPlaceholderName(name string) bool {
	words := text.LowerWords(name)
	isPlaceholder := func(word string) bool { return slices.Contains(placeholderWords, word) }
	if upperCaseWord().MatchString(name) || len(words) > 1 && slices.Contains([]string{"my", "your"}, words[0]) {
		return true
	}
	return !slices.ContainsFunc(words, func(word string) bool { return !isPlaceholder(word) }) || slices.Contains(words, "xxx")
}
