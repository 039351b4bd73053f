package body

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// Uses returns each place where a text has $name as a whole word.
func Uses(src string, from int, name string) (found []text.Span) {
	for at := range text.Occurrences(src, from, "$"+name) {
		if end := at + len("$") + len(name); !isWordAt(src, end) {
			found = append(found, text.Span{Start: at, End: end})
		}
	}
	return found
}

// maxCompared bounds the work for a file: the number of declared names, of other names in its body, and of uses of each.
const maxCompared = 100

var namedPlaceholder = memo.Regexp(`\$(?:\{([A-Za-z_][\w-]*)\}|([A-Za-z_]\w*)((?:-\w+)*))`)

// misspelledNotes notes the first use of each placeholder that was meant as a declared argument, such as $fiel
// or ${file} for $file. It also returns those arguments.
func (w *Rewrites) misspelledNotes(r *driver.Reading) (notes []driver.Note, meant map[string]bool) {
	if len(r.Arguments) == 0 {
		return nil, nil
	}
	src, from := r.Doc.Text, r.Doc.BodySpan.Start
	meant = map[string]bool{}
	var declared []string
	for _, argument := range r.Arguments[:min(len(r.Arguments), maxCompared)] {
		switch name := strings.Trim(argument.Text, "$[]<>{}"); {
		case name == "":
		case name == argument.Text:
			declared = append(declared, name)
		case name != "ARGUMENTS" && len(Uses(src, from, name)) > 0:
			notes = append(notes, decoratedNote(r, argument, name))
			meant[argument.Text] = true
		}
	}
	seen := map[string]bool{}
	for _, m := range namedPlaceholder().FindAllStringSubmatchIndex(src[from:], driver.MaxSameKind) {
		whole := text.Span{Start: from + m[0], End: from + m[1]}
		isEscaped := w.Escape != "" && strings.HasSuffix(src[:whole.Start], w.Escape)
		if seen[whole.In(src)] || len(seen) > maxCompared || isEscaped || startsWithAny(src, whole.Start, declared) {
			continue
		}
		seen[whole.In(src)] = true
		span, name := whole, nearestArgument(bareName(whole.In(src)), declared)
		if name == "" && m[6] < m[7] { // the hyphen may start another word
			span.End = from + m[5]
			name = nearestArgument(bareName(span.In(src)), declared)
		}
		if name == "" {
			continue
		}
		if note, ok := misspelledNote(r, span, name); ok {
			notes = append(notes, note)
			meant[name] = true
		}
	}
	return notes, meant
}

// decoratedNote is on an argument that is declared as $file or <file>, and used as $file.
func decoratedNote(r *driver.Reading, argument driver.Item, name string) driver.Note {
	const mistake = "decorated argument"
	return driver.Note{
		Rule: rule.VariableLiteral, Span: argument.Span, Impact: driver.Alters, Mistake: mistake, Shared: mistake,
		Effect: message.New("give the model %s as it is written", text.Excerpt("$"+name)),
		Cause:  message.New("an argument is declared by its name alone"), Advice: message.New("Write %s here.", text.Excerpt(name)),
		Fixes: []change.Set{change.Replacement(r.Path, argument.Span, name)},
	}
}

func bareName(placeholder string) string { return strings.Trim(placeholder, "${}") }

// startsWithAny reports whether the placeholder at an offset is one of some names.
func startsWithAny(src string, dollar int, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.HasPrefix(src[dollar+1:], name) && !isWordAt(src, dollar+1+len(name))
	})
}

func nearestArgument(word string, declared []string) string {
	if slices.Contains(declared, word) {
		return word
	}
	if near := text.Nearest(word, declared); near != "" {
		return near
	}
	// The length of the declared name decides how many typos are allowed, if the word is shorter.
	if i := slices.IndexFunc(declared, func(name string) bool { return text.Nearest(name, []string{word}) != "" }); i >= 0 {
		return declared[i]
	}
	return ""
}

// misspelledNote reports false for what is a variable of a script, of the environment or of a runtime.
func misspelledNote(r *driver.Reading, span text.Span, name string) (driver.Note, bool) {
	src, from := r.Doc.Text, r.Doc.BodySpan.Start
	written := span.In(src)
	word := bareName(written)
	_, inFence := r.Doc.Body().FenceAt(span.Start)
	isUsed := len(Uses(src, from, name)) > 0
	isUpper := word != name && word == strings.ToUpper(word)
	if r.Doc.Vocabulary.SetsVariable(word) || setsVariable(src[from:], word) || isUpper && (isUsed || inFence) {
		return driver.Note{}, false
	}
	edits := []text.Edit{{Span: span, New: "$" + name}}
	for _, use := range Uses(src, span.End, written[1:]) {
		edits = append(edits, text.Edit{Span: use, New: "$" + name})
	}
	note := driver.Note{
		Rule: rule.VariableLiteral, Span: span, Impact: driver.Alters,
		Effect: message.New("give the model %s as it is written", text.Excerpt(written)),
		Cause:  message.New("no argument has that name"), Advice: message.New("Did you mean $%s?", text.Excerpt(name)),
		Fixes: []change.Set{change.Guess(message.New("Change to $%s", name), r.Path, edits...)},
	}
	if word == name {
		note.Cause = message.New("an argument's name takes no braces")
	}
	if inFence && isUsed {
		note.Impact = driver.Advice
	}
	return note, true
}

// assignment matches what gives a value to a variable in a shell, PowerShell or PHP. One group has the name.
var assignment = memo.Regexp(`\b(\w+) ?=[^=]|\bfor(?:each)? \(?\$?(\w+) in\b|\bread (?:-\w+ )*(\w+)|\bas \$(\w+)\)`)

// setsVariable reports whether code in a text gives a value to a variable.
func setsVariable(src, name string) bool {
	const reach = 20
	tried := 0
	for at := range text.Occurrences(src, 0, name) {
		tried++
		if tried > maxCompared {
			break
		}
		near := src[max(0, at-reach):min(len(src), at+len(name)+reach)]
		for _, groups := range assignment().FindAllStringSubmatch(near, -1) {
			if slices.Contains(groups[1:], name) {
				return true
			}
		}
	}
	return false
}
