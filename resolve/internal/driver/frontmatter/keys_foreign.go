package frontmatter

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// checkForeignKeys notes the keys that other programs, or subagents, have for one of the runtime's fields.
func (r *File) checkForeignKeys() {
	r.checkForeignKey("tools", r.toolsNote)
	r.checkForeignKey("triggers", r.triggersNote)
	r.checkForeignKey("trigger", r.triggersNote)
}

func (r *File) checkForeignKey(key string, describe func(tree.Pair) (driver.Note, bool)) {
	pair, isSet := r.Doc.Front.Root.Pair(key)
	if !isSet || r.Fields == nil {
		return
	}
	if _, own := r.catalogue.Lookup(key); own {
		return
	}
	note, ok := describe(pair)
	if !ok {
		return
	}
	note.Rule, note.Span, note.Habit = rule.KeyNearMiss, pair.Key.Span, key
	note.Effect, note.Cause = message.New("ignore this key"), message.New("%s is not a field of a skill", text.Quote(key))
	if r.Runtime.IsFormat {
		note.Impact = driver.Remark // the skill may be for any program
	}
	r.AddNote(note)
}

// entriesOf returns the strings of a list, or the parts of a string between commas.
func entriesOf(value *tree.Node) (entries []string) {
	for _, part := range splitItems(value.Str(), false) {
		entries = append(entries, part.In(value.Text))
	}
	for _, item := range value.Elements() {
		if item.Str() != "" {
			entries = append(entries, item.Text)
		}
	}
	return entries
}

// toolsNote is a warning only if the value names the runtime's own tools. Other values may list the programs that a skill needs.
func (r *File) toolsNote(pair tree.Pair) (driver.Note, bool) {
	const meant = "allowed-tools"
	field, known := r.catalogue.Lookup(meant)
	entries := entriesOf(pair.Value)
	if !known || entries == nil || r.Doc.Front.Root.Get(meant) != nil {
		return driver.Note{}, false
	}
	note := driver.Note{
		Impact: driver.Remark, Advice: message.New("Did you mean %s?", meant),
		Fixes: []change.Set{change.Replacement(r.Path, pair.Key.Span, meant)},
	}
	isTool := func(entry string) bool {
		name, _, _ := strings.Cut(strings.ReplaceAll(entry, "(", " "), " ")
		return slices.Contains(field.Values, name)
	}
	if slices.ContainsFunc(entries, isTool) {
		note.Impact = driver.Alters
		note.Advice = message.New("Did you mean %s? It approves these tools in advance, and does not restrict the others.", meant)
	}
	return note, true
}

// triggersNote is never a warning: most authors write this key for a program that reads it.
func (r *File) triggersNote(pair tree.Pair) (driver.Note, bool) {
	phrases := entriesOf(pair.Value)
	isSetting := pair.Key.Text == "trigger" && pair.Value.Is(tree.String) && IsKey(pair.Value.Text, "/_-") // trigger: manual
	if phrases == nil || isSetting {
		return driver.Note{}, false
	}
	note := driver.Note{Impact: driver.Advice, Advice: message.New("Put the phrases in description, by which the model chooses the skill.")}
	shown := r.Text("description")
	if field, known := r.catalogue.Lookup("when_to_use"); known {
		shown += " " + r.Text(field.Name)
		note.Advice = message.New("Did you mean %s? Write the phrases as one string there, or in description.", cmp.Or(field.Preferred, field.Name))
	}
	shown = strings.ToLower(shown)
	if !slices.ContainsFunc(driver.Capped(phrases), func(phrase string) bool { return !strings.Contains(shown, strings.ToLower(phrase)) }) {
		note.Impact = driver.Remark // the model sees them all anyway
	}
	return note, true
}
