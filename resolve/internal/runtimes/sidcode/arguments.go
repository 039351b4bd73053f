package sidcode

import (
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/body"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

var argumentName = memo.Regexp(`^[A-Za-z_]\w*$`)

// readArguments reads the declared arguments. A name that is never replaced still holds its position.
func readArguments(r *frontmatter.File) {
	r.ReadArguments()
	for i, argument := range r.Arguments {
		if argumentName().MatchString(argument.Text) {
			continue
		}
		if i <= driver.MaxSameKind {
			noteArgumentName(r, argument, i+1)
		}
		r.Arguments[i] = driver.Item{}
	}
	items := r.Doc.Front.Root.Get("arguments").Elements()
	if i := slices.IndexFunc(items, func(item *tree.Node) bool { return item.Is(tree.Map) }); i >= 0 {
		r.NoteOn("arguments", driver.Note{
			Rule: rule.FieldType, Span: items[i].Span, Impact: driver.Alters, Effect: message.New("name no argument with this item"),
			Cause: message.New("it is a map, not a string"), Advice: message.New("Write only the names, as in arguments: [file, owner]."),
		})
	}
}

func noteArgumentName(r *frontmatter.File, argument driver.Item, position int) {
	src, from := r.Doc.Text, r.Doc.BodySpan.Start
	note := driver.Note{
		Rule: rule.VariableLiteral, Span: argument.Span, Impact: driver.Alters,
		Effect: message.New("never replace $%s", text.Excerpt(argument.Text)),
		Cause:  message.New("an argument's name has only English letters, digits and _, and no digit at its start"),
		Advice: message.New("Rename it, or write $%d in the body.", position),
	}
	if isBorrowed(r.Path) {
		note.Advice = message.New("Rename it.")
	}
	first := argument.Text
	renamed := strings.ReplaceAll(argument.Text, "-", "_")
	if at := strings.IndexAny(argument.Text, "，、；, "); at > 0 {
		first = argument.Text[:at]
		note.Effect, note.Cause = message.New("replace none of these names"), message.New("%s is read as one name", text.Quote(argument.Text))
		note.Advice = message.New("Write arguments as a list, with one name in each item.")
	} else if argumentName().MatchString(renamed) && argument.Span.In(src) == argument.Text {
		edits := []text.Edit{{Span: argument.Span, New: renamed}}
		for _, use := range body.Uses(src, from, argument.Text) {
			edits = append(edits, text.Edit{Span: use, New: "$" + renamed})
		}
		note.Advice = message.New("Rename it to %s.", text.Excerpt(renamed))
		note.Fixes = []change.Set{change.Guess(message.New("Rename to %s", renamed), r.Path, edits...)}
	}
	if !strings.Contains(src[from:], "$"+first) {
		note.Impact = driver.Advice
	}
	r.NoteOn("arguments", note)
}

var (
	indexedArgument  = memo.Regexp(`\$ARGUMENTS\[(\d{1,3})\]`)
	numberedArgument = memo.Regexp(`\$(\d+)([.,]\d)?`)
	// After these words, $0 is a script's name, awk's line or a price.
	ownZero = memo.Regexp(`(?i)\b(?:awk|dirname|basename|realpath|readlink|usage|costs?|price|free)\b|用法|费用|价格|免费`)
)

// indexNotes notes Claude Code's way to write one argument.
func indexNotes(r *driver.Reading) (notes []driver.Note) {
	src, from := r.Doc.Text, r.Doc.BodySpan.Start
	if !strings.Contains(src[from:], "$ARGUMENTS[") {
		return nil
	}
	for _, m := range indexedArgument().FindAllStringSubmatchIndex(src[from:], driver.MaxSameKind+1) {
		span := text.Span{Start: from + m[0], End: from + m[1]}
		index, _ := strconv.Atoi(src[from+m[2] : from+m[3]]) // it has three digits at most
		meant := "$" + strconv.Itoa(index+1)
		note := driver.Note{
			Rule: rule.ArgumentIndex, Span: span, Impact: driver.Alters, Mistake: "index",
			Effect: message.New("put all arguments here, followed by [%d]", index), Cause: message.New("$ARGUMENTS takes no index"),
			Advice: portableArguments,
		}
		if !isBorrowed(r.Path) {
			note.Advice = message.New("Write %s.", meant)
			note.Fixes = []change.Set{change.Replacement(r.Path, span, meant)}
		}
		notes = append(notes, note)
	}
	return notes
}

var portableArguments = message.New("Name the arguments in the arguments field and write $name, which Claude Code reads in the same way.")

// numberNotes notes each $0, which is never an argument, and each amount such as $5.00.
func numberNotes(r *driver.Reading) (notes []driver.Note) {
	src, from := r.Doc.Text, r.Doc.BodySpan.Start
	if !strings.Contains(src[from:], "$") {
		return nil
	}
	var shifted []text.Edit
	for _, m := range numberedArgument().FindAllStringSubmatchIndex(src[from:], driver.MaxSameKind+1) {
		span := text.Span{Start: from + m[0], End: from + m[3]}
		number, err := strconv.Atoi(span.In(src)[1:])
		note := rewrites.AccidentalNote(r, span)
		note.Advice = message.New("Reword it, as there is no escape.")
		if number == 0 {
			note.Effect = message.New("replace this with nothing")
		}
		switch {
		case m[4] >= 0 || err != nil:
			notes = append(notes, note)
		case number == 0 && !isMeantAsArgument(r, span):
			notes = append(notes, note)
		default:
			shifted = append(shifted, text.Edit{Span: span, New: "$" + strconv.Itoa(number+1)})
		}
	}
	for _, edit := range shifted {
		if edit.New == "$1" {
			return append(notes, zeroNote(r, edit.Span, shifted))
		}
	}
	return notes
}

// isMeantAsArgument reports whether a $0 is a placeholder, and not a price or a part of a script.
func isMeantAsArgument(r *driver.Reading, zero text.Span) bool {
	const reach = 200
	src := r.Doc.Text
	before := src[max(0, zero.Start-reach):zero.Start]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	return (r.HasArgumentHint || len(r.Arguments) > 0) && !ownZero().MatchString(before)
}

// zeroNote is the one note on a body that counts its arguments from $0.
func zeroNote(r *driver.Reading, zero text.Span, shifted []text.Edit) driver.Note {
	note := driver.Note{
		Rule: rule.ArgumentIndex, Span: zero, Impact: driver.Alters, Effect: message.New("replace $0 with nothing"),
		Cause: message.New("its first argument is $1"), Advice: portableArguments,
	}
	if !isBorrowed(r.Path) {
		note.Advice = message.New("Count the arguments from $1.")
		note.Fixes = []change.Set{change.Guess(message.New("Count the arguments from $1"), r.Path, shifted...)}
	}
	return note
}
