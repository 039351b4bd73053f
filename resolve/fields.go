package resolve

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
)

// checkFields holds the fields against the runtime's catalogue.
func (r *reading) checkFields() {
	for _, field := range schema.Fields(r.runtime.Name) {
		key, value := r.rawOf(&field)
		if value == nil && !field.Required {
			continue
		}
		kind := r.kind(field.Name)
		switch {
		case field.Required && (kind == tree.Null || kind == tree.String && strings.TrimSpace(value.Text) == ""):
			if !r.runtime.Has(allowsEmptyFields) || value == nil {
				r.drop(key, r.missing(key))
			}
		case kind == tree.Null && (!field.Strict || !r.runtime.Has(refusesNull)):
		case !field.Type.Takes(kind):
			r.wrongType(field, key, kind)
		case kind < tree.List:
			r.checkScalar(field, key, value)
		}
		for _, alias := range field.Aliases {
			if alias != key && r.fields.Get(alias) != nil {
				r.noteKey(alias, Note{Kind: "field-ignored", Impact: Alters, Effect: "ignore " + alias, Cause: key + " sets the same field", Advice: "Keep one."})
			}
		}
	}
	r.checkKeys()
}

// missing describes a field that is needed and not there.
func (r *reading) missing(key string) Note {
	front := r.doc.Front
	if !front.Found {
		return r.noFrontmatter()
	}
	note := Note{Kind: "field-missing", Cause: "it has no " + key, Advice: "Add one."}
	if front.Root.Get(key) != nil {
		note.Cause, note.Advice = "its "+key+" is empty", "Fill it in."
	} else if pair, ok := r.misspelt(key); ok {
		return r.nearMiss(pair, key)
	}
	if key == "name" {
		name := tree.ScalarYAML(slug(r.stem))
		note.Fixes = []change.Set{change.Guess("Add name: "+name, r.path, r.doc.SetValue(key, name))}
		note.Fixes[0].Safe = name == r.stem && len(front.Problems) == 0 && front.Closed && front.Root.Is(tree.Map) && front.Root.Style == tree.Plain
	} else {
		note.Fixes = []change.Set{change.Guess("Add a "+key, r.path, r.doc.SetValue(key, descriptionPrompt))}
	}
	return note
}

const descriptionPrompt = "What it does. Use when…"

func (r *reading) noFrontmatter() Note {
	src, eol := r.doc.Text, text.EOL(r.doc.Text)
	switch {
	case isUTF16(src):
		return Note{Kind: "file-encoding", Cause: "the file is UTF-16, not UTF-8", Advice: "Save it as UTF-8."}
	case strings.Contains(src, "\x00"):
		return Note{Kind: "file-encoding", Cause: "the file is binary, not text", Advice: "Save it as UTF-8 text."}
	}
	block := strings.Join([]string{"---", "name: " + tree.ScalarYAML(slug(r.stem)), "description: " + descriptionPrompt, "---", "", ""}, eol)
	return Note{
		Kind: "frontmatter-missing", Span: r.doc.Anchor(), Cause: "the file has no frontmatter",
		Advice: "Open it with a name and a description between two lines of ---.",
		Fixes:  []change.Set{change.Guess("Add frontmatter", r.path, text.Edit{Span: text.At(r.doc.Front.End), New: block})},
	}
}

func (r *reading) wrongType(field schema.Field, key string, kind tree.Kind) {
	note := Note{Kind: "field-type", Cause: fmt.Sprintf("%s is %s, not a %s", key, kind, field.Type)}
	if value := r.doc.Front.Root.Get(key); value != nil {
		note.Advice, note.Fixes = r.retype(field, value)
	}
	switch {
	case field.Strict:
		r.drop(key, note)
	case field.Inert:
		note.Impact = Advice
		r.noteOn(key, note)
	default:
		note.Impact, note.Effect = Alters, "ignore "+key
		r.noteOn(key, note)
	}
}

// retype proposes how to write a value so that it has the field's type.
func (r *reading) retype(field schema.Field, value *tree.Node) (advice string, fixes []change.Set) {
	written := value.Span.In(r.doc.Text)
	rewrite := func(title, with string) []change.Set {
		return []change.Set{change.Sure(title, r.path, text.Edit{Span: value.Span, New: with})}
	}
	_, numberErr := strconv.ParseFloat(value.Text, 64)
	switch on, isSwitch := value.Switch(); {
	case field.Type&schema.Boolean != 0 && isSwitch:
		word := strconv.FormatBool(on)
		return "Write " + word + ", without quotes.", rewrite("Write "+word, word)
	case field.Type&schema.Number != 0 && value.Style == tree.Quoted && numberErr == nil:
		return "Remove the quotes.", rewrite("Remove the quotes", value.Text)
	case field.Type&schema.String != 0 && value.Kind != tree.Null && (value.Kind < tree.List || value.Style == tree.Flow):
		return "Put the value in quotes.", rewrite("Quote the value", tree.QuoteYAML(written))
	case field.Type == schema.List:
		return `Write one item per line, each after "- ".`, nil
	default:
		return "", nil
	}
}

func (r *reading) checkScalar(field schema.Field, key string, value *tree.Node) {
	if length := r.runtime.unit.Len(value.Text); field.MaxLength > 0 && length > field.MaxLength {
		note := Note{
			Kind: "field-length", Impact: Drops, Advice: "Shorten it.",
			Cause: fmt.Sprintf("%s has %s characters, and the limit is %s", key, text.Number(length), text.Number(field.MaxLength)),
		}
		if field.Strict {
			r.drop(key, note)
		} else {
			r.noteOn(key, note)
		}
	}
	values := field.Values
	if _, isSwitch := value.Switch(); field.Type == schema.Switch && !isSwitch {
		values = []string{"true", "false"}
	}
	if values == nil || field.Type&schema.List != 0 || slices.Contains(values, value.Text) || field.AnyCase && slices.Contains(values, strings.ToLower(value.Text)) {
		return
	}
	note := Note{
		Kind: "field-value", Impact: Alters, Effect: "ignore " + key,
		Cause: text.Quote(value.Text) + " is not " + text.Join(values, "or"),
	}
	near := text.Nearest(value.Text, values)
	if near != "" {
		note.Advice, values = "Did you mean "+near+"?", []string{near}
	}
	if field.Open {
		if near == "" {
			return
		}
		note.Impact, note.Effect, note.Cause = Remark, "", key+" "+text.Quote(value.Text)+" is not one of the known values"
	}
	for _, v := range values {
		fix := change.Guess("Change to "+v, r.path, r.doc.SetValue(key, v))
		fix.Safe = strings.EqualFold(v, value.Text) && !field.Open
		note.Fixes = append(note.Fixes, fix)
	}
	r.noteOn(key, note)
}

// ignored notes a catalogue field that is set and does nothing.
func (r *reading) ignored(name, cause, advice string) {
	if key := r.key(name); r.kind(name) != tree.Null {
		r.noteKey(key, Note{Kind: "field-ignored", Impact: Alters, Effect: "ignore " + key, Cause: cause, Advice: advice})
	}
}

const (
	manualKey  = "disable-model-invocation"
	manualOnly = "it is manual only: " + manualKey + " is true"
)

// losesManualOnly reports whether the author made the skill manual only, and the runtime misses that.
func (r *reading) losesManualOnly() bool {
	if !slices.Contains(r.harm.lost, manualKey) {
		return false
	}
	on, _ := r.doc.Front.Root.Get(manualKey).Switch()
	return on
}

// checkReachable notes a skill that is closed to both the model and the user.
func (r *reading) checkReachable(manual, noCommand bool) {
	if key := r.key("user-invocable"); manual && noCommand {
		r.noteKey(key, Note{
			Kind: "skill-unreachable", Impact: Alters, Effect: "let nobody run this skill",
			Cause: "disable-model-invocation keeps the model out, and user-invocable: false the user", Advice: "Remove one of them.",
		})
	}
}
