package resolve

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/text"
)

// rewriting is what a runtime does to a body before the model gets it, besides
// replacing the variables of its catalogue. Markdown means nothing to it.
type rewriting struct {
	first       int                                    // the number of the first argument
	replaces    func(src string, at text.Span) bool    // whether this $N is a placeholder
	escape      string                                 // keeps one from being replaced; "" if nothing does
	alsoAll     []string                               // more spellings of $ARGUMENTS, which shell code has too
	mishap      Note                                   // the impact and effect of a placeholder that is not meant as one
	commands    func(src string, from int) []text.Span // those that it runs
	failureNote string                                 // what a failing command does
}

// occurrences yields the offset of each word in src, from an offset on.
func occurrences(src string, from int, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for {
			n := strings.Index(src[from:], word)
			if n < 0 || !yield(from+n) {
				return
			}
			from += n + len(word)
		}
	}
}

func isWordAt(src string, at int) bool {
	return at >= 0 && at < len(src) && isKey(src[at:at+1], "_"+digits)
}

// bodyNotes say how the model's copy of the body will differ from the file.
func (v *Verdict) bodyNotes() []Note {
	r := v.reading
	if r.doc == nil || r.status == Skipped || !v.Runtime.Scans() {
		return nil
	}
	notes := v.variableNotes()
	if w := v.Runtime.body; w != nil {
		if notes = append(notes, w.argumentNotes(r)...); !v.resolution.noCommands {
			notes = append(notes, w.commandNotes(r)...)
		}
	}
	return notes
}

// Arguments returns the names that a skill declares for its arguments, if the runtime replaces them.
func (v *Verdict) Arguments() (names []string) {
	if v.Runtime.body != nil && v.resolution != nil {
		for _, argument := range v.reading.items("arguments", true) {
			names = append(names, argument.text)
		}
	}
	return names
}

// numbered returns each $N that is replaced.
func (w *rewriting) numbered(src string, from int) []text.Span {
	var found []text.Span
	for at := range occurrences(src, from, "$") {
		span := text.Span{Start: at, End: len(src) - len(strings.TrimLeft(src[at+1:], digits))}
		if span.End > at+1 && w.replaces(src, span) {
			found = append(found, span)
		}
	}
	return found
}

// unused returns the declared arguments that the body takes neither by name nor by number.
func (w *rewriting) unused(src string, from int, declared []item) (found []item) {
	if len(declared) == 0 || slices.ContainsFunc(w.alsoAll, func(all string) bool { return strings.Contains(src[from:], all) }) {
		return nil
	}
	numbers, names, lengths := map[string]bool{}, map[string]bool{}, map[int]bool{}
	for _, span := range w.numbered(src, from) {
		numbers[span.In(src)] = true
	}
	longest := 0
	for _, argument := range declared {
		names[argument.text], lengths[len(argument.text)], longest = false, true, max(longest, len(argument.text))
	}
	for at := range occurrences(src, from, "$") {
		for end := at + 2; end <= min(len(src), at+1+longest) && src[end-1] != '$'; end++ {
			if name := src[at+1 : end]; lengths[len(name)] && !isWordAt(src, end) {
				if _, ok := names[name]; ok {
					names[name] = true
				}
			}
		}
	}
	for i, argument := range declared {
		if !names[argument.text] && !numbers["$"+strconv.Itoa(w.first+i)] && !argument.span.Empty() {
			found = append(found, argument)
		}
	}
	return found
}

func (w *rewriting) argumentNotes(r *reading) (notes []Note) {
	src, from := r.doc.Text, r.doc.BodySpan.Start
	declared := r.items("arguments", true)
	if strings.Contains(src[from:], "$ARGUMENTS") || strings.Contains(src[from:], "{{args}}") {
		return nil
	}
	for _, argument := range w.unused(src, from, declared) {
		notes = append(notes, Note{
			Kind: "argument-unused", Span: argument.span, Impact: Advice, Effect: "put this argument nowhere",
			Cause: "the body has no $" + text.Excerpt(argument.text), Advice: "Use it there, or remove it.",
		})
	}
	if len(declared) > 0 || r.doc.Front.Root.Get(r.key("argument-hint")) != nil {
		return notes
	}
	numbered := w.numbered(src, from)
	for _, all := range w.alsoAll {
		for at := range occurrences(src, from, all) {
			numbered = append(numbered, text.Span{Start: at, End: at + len(all)})
		}
	}
	for _, span := range Few(numbered) {
		note := w.mishap
		note.Kind, note.Span = "argument-accidental", span
		note.Cause = text.Excerpt(span.In(src)) + " stands for an argument, and this skill declares none"
		note.Advice = "Reword it, or set argument-hint if you mean it."
		if w.escape != "" {
			note.Advice = "Write " + w.escape + text.Excerpt(span.In(src)) + ", or set argument-hint if you mean it."
			note.Fixes = []change.Set{change.Guess("Escape the $", r.path, text.Edit{Span: text.At(span.Start), New: w.escape})}
		}
		notes = append(notes, note)
	}
	return notes
}

// inlineCommands returns each !`command` that a runtime's test of its place accepts.
func inlineCommands(src string, from int, accepts func(text.Span) bool) (found []text.Span) {
	for at := range occurrences(src, from, "!`") {
		n := strings.IndexByte(src[at+2:], '`')
		if span := (text.Span{Start: at, End: at + n + 3}); n > 0 && at >= from && accepts(span) {
			found, from = append(found, span), span.End
		}
	}
	return found
}

func (w *rewriting) commandNotes(r *reading) (notes []Note) {
	src := r.doc.Text
	for _, span := range Few(w.commands(src, r.doc.BodySpan.Start)) {
		command := strings.TrimSpace(strings.TrimPrefix(strings.Trim(strings.TrimPrefix(span.In(src), "!"), "`"), "!"))
		note := Note{
			Kind: "command-runs", Span: span, Impact: Advice, Effect: "run " + text.Quote(squeeze(command)) + " each time the skill is used",
			Cause: "a ! beside backticks marks a command", Advice: w.failureNote,
		}
		if fence, ok := r.doc.Body().FenceAt(span.Start); ok && fence.Opening.Start < span.Start {
			note.Cause += ", even in a code block"
		}
		if src[span.Start] == '!' {
			note.Fixes = []change.Set{change.Guess("Keep it from running: put a space after the !", r.path, text.Edit{Span: text.At(span.Start + 1), New: " "})}
		}
		notes = append(notes, note)
	}
	return notes
}
