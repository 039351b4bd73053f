package xref

import (
	"slices"
	"strings"
	"unicode"

	"skillsp/analysis/calls"
	"skillsp/analysis/helpers"
	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/script"
	"skillsp/internal/text"
	"skillsp/internal/usage"
	"skillsp/resolve"
)

// This file finds the script and the argument at a cursor, in a command line that may be half typed.

// CalledScript is a script whose interface is known, at least in part.
type CalledScript struct {
	Path    string
	Span    text.Span // the word that names it
	Program *usage.Command
}

// ArgumentCursor is a place after the path of a called script.
type ArgumentCursor struct {
	Script CalledScript
	usage.Place
	Word   text.Span // the option, subcommand or value at the cursor, without quotes or brackets; it may be empty
	Text   string    // of Word
	Quoted bool      // a quote opens Word
	Later  []usage.Word
}

// Command returns the program, or the subcommand that the words before the cursor have chosen.
func (c ArgumentCursor) Command() *usage.Command { return c.Commands[len(c.Commands)-1] }

// Option returns the option at the cursor, or nil.
func (c ArgumentCursor) Option() *usage.Argument {
	if c.OnlyValue {
		return nil
	}
	return c.Command().Option(c.Text)
}

// AllowsSubcommand reports whether the word at the cursor may be a subcommand.
func (c ArgumentCursor) AllowsSubcommand() bool {
	return !c.OnlyValue && (c.Argument == nil || c.Argument.Min == 0)
}

// Subcommand returns the subcommand at the cursor, or nil.
func (c ArgumentCursor) Subcommand() *usage.Command {
	if !c.AllowsSubcommand() {
		return nil
	}
	return c.Command().Subcommand(c.Text)
}

// CalledScriptAt returns the script whose path is at an offset.
func CalledScriptAt(snapshot *workspace.Snapshot, path string, offset int) (CalledScript, bool) {
	for _, call := range callsIn(snapshot, path, snapshot.View.Read(path)) {
		if call.ScriptSpan.Touches(offset) {
			return calledScript(snapshot.View, call)
		}
	}
	return CalledScript{}, false
}

func calledScript(view *files.View, call calls.Call) (CalledScript, bool) {
	program := script.Usage(view, call.Script)
	if program == nil {
		return CalledScript{}, false
	}
	isOwn := func(option *usage.Argument) bool { return !option.Ends }
	isKnown := !program.Open || len(program.Positionals)+len(program.Subcommands) > 0 || slices.ContainsFunc(program.Options, isOwn)
	return CalledScript{call.Script, call.ScriptSpan, program}, isKnown
}

// callsIn returns the calls that a file would have with some content.
func callsIn(snapshot *workspace.Snapshot, path string, content *files.File) []calls.Call {
	switch FirstContent(snapshot, path, PageText, PartFields, SkillSettings) {
	case PageText:
		if owner, ok := snapshot.Owner(path); ok {
			return append(calls.InSkillText(owner, path, content), helpers.Runs(owner, path, content)...)
		}
	case PartFields:
		site := snapshot.Site(path)
		if parts := site.Parts(path, resolve.Runtimes()); len(parts) > 0 {
			return calls.InPartText(site, parts, content)
		}
	case SkillSettings:
		return calls.InSettingsText(snapshot.Site(path), path, content)
	}
	return nil
}

// probe is a letter that is put at the cursor. The word that gets it is the one at the cursor, even if that is empty.
const probe = "x"

// ArgumentAt returns what an offset is to the script that is called there.
func ArgumentAt(snapshot *workspace.Snapshot, path string, offset int) (ArgumentCursor, bool) {
	src := snapshot.View.Read(path).Text
	line := text.LineAt(src, offset)
	endings := []string{src[offset:]}
	if closing := closingOf(text.Span{Start: line.Start, End: offset}.In(src)); closing != "" {
		endings = append(endings, closing+src[max(offset, line.End):])
	}
	for _, ending := range endings {
		for _, call := range callsIn(snapshot, path, &files.File{Text: src[:offset] + probe + ending}) {
			i := slices.IndexFunc(call.Words, func(word usage.Word) bool {
				// A word of a hook whose place is not known has the span of the whole command.
				isWritten := !word.Span.Overlaps(call.ScriptSpan) && !strings.Contains(word.Text, calls.Unknown)
				return isWritten && word.Span.Start <= offset && offset < word.Span.End
			})
			if i < 0 {
				continue
			}
			called, ok := calledScript(snapshot.View, call)
			if ok {
				return argumentCursor(called, call.Words, i, src, offset), true
			}
		}
	}
	return ArgumentCursor{}, false
}

// closingOf returns what the start of a line needs to close its string, its helper call and its inline code.
func closingOf(start string) string {
	var closing string
	if strings.Count(start, "`")%2 == 1 {
		start, closing = start[strings.LastIndex(start, "`")+1:], "`"
	}
	if strings.Count(start, "(") > strings.Count(start, ")") {
		closing = ")" + closing
	}
	var quote rune
	for _, r := range start {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		}
	}
	if quote != 0 {
		return string(quote) + closing
	}
	return closing
}

func endsArgument(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("\"'`\\=[]()|;&<>", r)
}

// argumentCursor describes an offset in the word with an index.
func argumentCursor(called CalledScript, words []usage.Word, index int, src string, offset int) ArgumentCursor {
	isInside := func(r rune) bool { return !endsArgument(r) }
	wordStart := words[index].Span.Start
	lead := strings.TrimRightFunc(src[wordStart:offset], isInside)
	c := ArgumentCursor{Script: called, Place: usage.Locate(called.Program, words[:index]), Later: words[index+1:]}
	c.Word = text.Span{Start: wordStart + len(lead), End: len(src) - len(strings.TrimLeftFunc(src[offset:], isInside))}
	c.Text = c.Word.In(src)
	c.Quoted = strings.ContainsAny(lead, `"'`)
	if name, _, hasValue := strings.Cut(strings.TrimLeftFunc(lead, endsArgument), "="); hasValue {
		c.Argument, c.OnlyValue = c.Command().Option(name), true
	}
	return c
}
