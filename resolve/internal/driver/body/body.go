// Package body says what a runtime does with the placeholders and commands in a skill's
// body. It knows no runtime.
package body

import (
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema"
	"skillsp/schema/rule"
)

// Rewrites is what a runtime does to a body before the model gets it, besides
// replacing the variables of its catalogue. The runtime ignores Markdown when it does this.
type Rewrites struct {
	First            int                                    // the number of the first argument
	Replaces         func(src string, at text.Span) bool    // whether this $N is a placeholder
	KeepsUnfilled    bool                                   // a $N stays as it is in a call with fewer arguments
	Escape           string                                 // the prefix that keeps a placeholder from being replaced; "" if there is none
	ArgumentsAliases []string                               // more spellings of $ARGUMENTS, which shell code has too
	Accidental       driver.Note                            // the impact and effect of a placeholder that is not meant as one
	Commands         func(src string, from int) []text.Span // finds the commands that the runtime runs; nil if it runs none
	FailureNote      message.Message                        // what a failing command does
}

// Expansions returns the rewrites that a port to another runtime may lose.
func (w *Rewrites) Expansions() driver.Expansions {
	return driver.Expansions{Commands: w.Commands, Numbered: w.numbered, First: w.First}
}

func isWordAt(src string, at int) bool {
	return at >= 0 && at < len(src) && frontmatter.IsKey(src[at:at+1], "_"+frontmatter.Digits)
}

// Notes says how the model's copy of the body will differ from the file.
func (w *Rewrites) Notes(d *driver.Draft, r *driver.Reading) []driver.Note {
	notes := append(VariableNotes(d, r), w.argumentNotes(r)...)
	if w.Commands != nil {
		notes = append(notes, w.commandNotes(r)...)
	}
	return notes
}

// numbered returns each $N that is replaced.
func (w *Rewrites) numbered(src string, from int) []text.Span {
	var found []text.Span
	for at := range text.Occurrences(src, from, "$") {
		span := text.Span{Start: at, End: len(src) - len(strings.TrimLeft(src[at+1:], frontmatter.Digits))}
		if span.End > at+1 && w.Replaces(src, span) {
			found = append(found, span)
		}
	}
	return found
}

// unused returns the declared arguments that the body uses neither by name nor by number.
func (w *Rewrites) unused(src string, from int, declared []driver.Item) (found []driver.Item) {
	if len(declared) == 0 || slices.ContainsFunc(w.ArgumentsAliases, func(all string) bool { return strings.Contains(src[from:], all) }) {
		return nil
	}
	numbers, names, lengths := map[string]bool{}, map[string]bool{}, map[int]bool{}
	for _, span := range w.numbered(src, from) {
		numbers[span.In(src)] = true
	}
	longest := 0
	for _, argument := range declared {
		names[argument.Text] = false
		lengths[len(argument.Text)] = true
		longest = max(longest, len(argument.Text))
	}
	for at := range text.Occurrences(src, from, "$") {
		for end := at + 2; end <= min(len(src), at+1+longest) && src[end-1] != '$'; end++ {
			name := src[at+1 : end]
			if lengths[len(name)] && !isWordAt(src, end) {
				if _, ok := names[name]; ok {
					names[name] = true
				}
			}
		}
	}
	for i, argument := range declared {
		if !names[argument.Text] && !numbers["$"+strconv.Itoa(w.First+i)] && !argument.Span.Empty() {
			found = append(found, argument)
		}
	}
	return found
}

func (w *Rewrites) argumentNotes(r *driver.Reading) (notes []driver.Note) {
	src, from := r.Doc.Text, r.Doc.BodySpan.Start
	declared := r.Arguments
	notes, misspelled := w.misspelledNotes(r)
	if r.Doc.Vocabulary.Variables(schema.AllArguments).In(src[from:]) {
		return notes
	}
	for _, argument := range w.unused(src, from, declared) {
		if misspelled[argument.Text] {
			continue
		}
		notes = append(notes, driver.Note{
			Rule: rule.ArgumentUnused, Span: argument.Span, Impact: driver.Advice, Effect: message.New("not use this argument"),
			Cause: message.New("the body has no $%s", text.Excerpt(argument.Text)), Advice: message.New("Use it there, or remove it."),
		})
	}
	if len(declared) > 0 || r.HasArgumentHint || r.Command {
		return notes
	}
	// No call has enough arguments to reach a price such as $35.
	numbered := slices.DeleteFunc(w.numbered(src, from), func(at text.Span) bool { return w.KeepsUnfilled && len(at.In(src)) > len("$9") })
	for _, all := range w.ArgumentsAliases {
		for at := range text.Occurrences(src, from, all) {
			numbered = append(numbered, text.Span{Start: at, End: at + len(all)})
		}
	}
	for _, span := range driver.Capped(numbered) {
		notes = append(notes, w.AccidentalNote(r, span))
	}
	return notes
}

// AccidentalNote returns the note on a placeholder that is not meant as one.
func (w *Rewrites) AccidentalNote(r *driver.Reading, span text.Span) driver.Note {
	written := text.Excerpt(span.In(r.Doc.Text))
	note := w.Accidental
	note.Rule, note.Span = rule.ArgumentAccidental, span
	note.Cause = message.New("%s is a placeholder", written)
	note.Advice = message.New("Reword it, or declare the argument with argument-hint.")
	if w.Escape != "" {
		note.Advice = message.New("Write %s to keep it, or declare the argument with argument-hint.", w.Escape+written)
		note.Fixes = []change.Set{change.Guess(message.New("Escape the $"), r.Path, text.Edit{Span: text.At(span.Start), New: w.Escape})}
	}
	return note
}

// InlineCommands returns each !`command` whose span the runtime accepts.
func InlineCommands(src string, from int, accepts func(text.Span) bool) (found []text.Span) {
	for at := range text.Occurrences(src, from, "!`") {
		n := strings.IndexByte(src[at+2:], '`')
		span := text.Span{Start: at, End: at + n + 3}
		if n > 0 && at >= from && accepts(span) {
			found = append(found, span)
			from = span.End
		}
	}
	return found
}

func (w *Rewrites) commandNotes(r *driver.Reading) (notes []driver.Note) {
	src := r.Doc.Text
	for _, span := range driver.Capped(w.Commands(src, r.Doc.BodySpan.Start)) {
		command := strings.TrimSpace(strings.TrimPrefix(strings.Trim(strings.TrimPrefix(span.In(src), "!"), "`"), "!"))
		note := driver.Note{
			Rule: rule.CommandRuns, Span: span, Impact: driver.Remark,
			Effect: message.New("run %s each time the %s is used", text.Quote(text.Squeeze(command)), driver.Noun),
			Cause:  message.New("a ! next to backticks marks a command"), Advice: w.FailureNote,
		}
		if fence, ok := r.Doc.Body().FenceAt(span.Start); ok && fence.Opening.Start < span.Start {
			note.Cause = message.New("a ! next to backticks marks a command, even in a code block")
		}
		if src[span.Start] == '!' {
			space := text.Edit{Span: text.At(span.Start + 1), New: " "}
			note.Fixes = []change.Set{change.Guess(message.New("Stop it from running: put a space after the !"), r.Path, space).Individually()}
		}
		notes = append(notes, note)
	}
	return notes
}
