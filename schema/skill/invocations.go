package skill

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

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
	// MayBePath means that it is a call only if something has that ID, as in /a:b.md.
	MayBePath bool
}

// Readings returns the names that the call may mean, the longest first. Chinese puts no space between a name and
// the words after it.
func (c Invocation) Readings() []Invocation {
	readings := []Invocation{c}
	for end := len(c.ID); end > 0; {
		last, size := utf8.DecodeLastRuneInString(c.ID[:end])
		end -= size
		if shorter := strings.TrimRight(c.ID[:end], "-_"); text.IsUnspaced(last) && shorter != "" && !strings.HasSuffix(shorter, ":") {
			readings = append(readings, Invocation{c.Form, shorter, text.Span{Start: c.Span.Start, End: c.Span.Start + len(shorter)}, c.MayBePath})
		}
	}
	return readings
}

// Likeliest returns the reading to show if none of them exists: a name in English letters ends where Chinese begins.
func (c Invocation) Likeliest() Invocation {
	for _, reading := range c.Readings() {
		if !strings.ContainsFunc(reading.ID, text.IsUnspaced) {
			return reading
		}
	}
	return c
}

// SkillToolOpening and SubagentTypeOpening are the patterns of what comes before the name in a call.
const (
	SkillToolOpening    = `Skill\( *(?:\{? *"?(?:skill|name|command)"? *[:=] *["']|(?:skill|name) *[:=] +|["']?)/?`
	SubagentTypeOpening = `subagent_type(?:["'` + "`" + `*]* *[:=：]\** *\\?["'` + "`" + `]?| ["'` + "`" + `])`
)

const calledName = `([\pL\pN](?:[\pL\pN_:-]*(?:\.?[\pL\pN]))*)`

var (
	skillToolCall = memo.Regexp(`^` + SkillToolOpening + calledName)
	subagentCall  = memo.Regexp(`^` + SubagentTypeOpening + calledName)
	leadingName   = memo.Regexp(`^` + calledName)
	// A name that goes on with one of these is a pattern, or is completed at run time.
	unfinished = memo.Regexp(`^(?:[-_:]?[{$]|[-_:][<\[]|[-_:]?(?:\.\.\.|…)|[-_:] ?\\?\*(?:[^*]|$)| \*\)|\*(?:[` + "`" + `)"']|\s|$)|[-_])`)
)

// maxInvocations limits the calls that are read in one file.
const maxInvocations = 10_000

// Invocations returns the calls in a text, in order of position. It needs no parse.
func Invocations(src string) (found []Invocation) {
	search := func(opening string, read func(src string, at int) (Invocation, bool)) {
		for at := range text.Occurrences(src, 0, opening) {
			if len(found) == maxInvocations {
				return
			}
			if call, ok := read(src, at); ok {
				found = append(found, call)
			}
		}
	}
	search("Skill(", skillToolCallAt)
	search("subagent_type", subagentCallAt)
	search("/", slashCallAt)
	slices.SortStableFunc(found, func(a, b Invocation) int { return a.Span.Start - b.Span.Start })
	return slices.CompactFunc(found, func(a, b Invocation) bool { return a.Span == b.Span })
}

// callAt returns the name that a pattern finds at an offset.
func callAt(src string, at int, form InvocationForm, pattern *regexp.Regexp) (Invocation, bool) {
	const maxLength = 200
	match := pattern.FindStringSubmatchIndex(src[at:min(len(src), at+maxLength)])
	if match == nil {
		return Invocation{}, false
	}
	span := text.Span{Start: at + match[2], End: at + match[3]}
	return Invocation{Form: form, ID: strings.Clone(span.In(src)), Span: span}, true
}

func (c Invocation) isFinished(src string) bool { return !unfinished().MatchString(src[c.Span.End:]) }

func skillToolCallAt(src string, at int) (Invocation, bool) {
	call, ok := callAt(src, at, BySkillTool, skillToolCall())
	return call, ok && strings.Contains(call.ID, ":") && call.isFinished(src) && (at == 0 || !isNameByte(src[at-1]))
}

func subagentCallAt(src string, at int) (Invocation, bool) {
	call, ok := callAt(src, at, BySubagentType, subagentCall())
	return call, ok && call.isFinished(src)
}

func slashCallAt(src string, slash int) (Invocation, bool) {
	before := src[:slash]
	if !startsPrefix(src[slash+1:]) || strings.HasSuffix(before, "<!-- ") {
		return Invocation{}, false
	}
	call, ok := callAt(src, slash+1, BySlash, leadingName())
	if !ok || !strings.Contains(call.ID, ":") {
		return Invocation{}, false
	}
	call.MayBePath = strings.Contains(call.ID, ".")
	isEmphasized := text.EndsInAny(before, "*_") && strings.HasPrefix(src[call.Span.End:], before[slash-1:])
	return call, isEmphasized || call.isFinished(src) && isSeparate(src, call.Span)
}

// startsPrefix reports whether a text starts with a word and a colon.
func startsPrefix(src string) bool {
	end := skip(src, 0, func(c byte) bool { return isNameByte(c) || c == '-' })
	return end > 0 && end < len(src) && src[end] == ':'
}

// placeholderWords make up the names that an explanation uses for any plugin or part.
var placeholderWords = strings.Fields(`name skill command cmd agent subagent plugin my your some another other example
	foo bar baz qux x y z xx xxx xyz n nonexistent unknown subcommand`)

var placeholderSign = memo.Regexp(`(?:^|[-_])[A-Z]{3,}(?:$|[-_])|^\d+$|^(?:某|你的|子?命令|技能|名[称字])`)

// IsPlaceholderName reports whether a name only shows where a real one goes, as in "plugin-name" or "my-skill".
func IsPlaceholderName(name string) bool {
	words := text.LowerWords(name)
	isPlaceholder := func(word string) bool {
		return slices.Contains(placeholderWords, strings.TrimRight(word, "0123456789"))
	}
	if placeholderSign().MatchString(name) || len(words) > 1 && slices.Contains([]string{"my", "your"}, words[0]) {
		return true
	}
	return !slices.ContainsFunc(words, func(word string) bool { return !isPlaceholder(word) }) || slices.Contains(words, "xxx")
}
