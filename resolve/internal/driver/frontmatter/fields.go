package frontmatter

import (
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
	"skillsp/schema/rule"
)

// checkFields checks the fields against the runtime's catalogue.
func (r *File) checkFields() {
	for _, field := range r.catalogue {
		key, value := r.rawOf(&field)
		if value == nil && !field.Required || value != nil && slices.Contains(r.reader.OwnFields, key) {
			continue
		}
		kind := r.Kind(field.Name)
		switch {
		case field.Required && (kind == tree.Null || kind == tree.String && strings.TrimSpace(value.Text) == ""):
			if !r.reader.AllowsEmptyFields || value == nil {
				r.Drop(key, r.Missing(key))
			}
		case kind == tree.Null && (!field.Strict || !r.reader.RefusesNull):
		case !field.Type.Takes(kind):
			r.wrongType(field, key, kind)
		case kind < tree.List:
			r.checkScalar(field, key, value)
		}
		if field.Aliases != nil {
			r.checkSpellings(field, key)
		}
	}
	r.checkKeys()
}

// checkSpellings notes each spelling of a field that has a value and loses to the given key.
func (r *File) checkSpellings(field schema.Field, key string) {
	for _, other := range field.Keys() {
		if value := r.Fields.Get(other); other != key && value != nil && value.Kind != tree.Null {
			r.NoteKey(other, driver.Note{
				Rule: rule.FieldIgnored, Impact: driver.Alters, Effect: message.New("ignore %s", other),
				Cause: message.New("%s sets the same field", key), Advice: message.New("Keep one."),
			})
		}
	}
}

// The cause and the advice of a note on a file without frontmatter.
var (
	NoFrontmatterCause  = message.New("the file has no frontmatter")
	NoFrontmatterAdvice = message.New("Start the file with a name and a description between two lines of ---.")
)

// Missing describes a field that is required and missing.
func (r *File) Missing(key string) driver.Note {
	front := r.Doc.Front
	if !front.Found {
		return r.noFrontmatter()
	}
	note := driver.Note{Rule: rule.FieldMissing, Cause: message.New("it has no %s", key), Advice: message.New("Add one.")}
	if front.Root.Get(key) != nil {
		note.Cause = message.New("its %s is empty", key)
		note.Advice = message.New("Fill it in.")
	} else if pair, ok := r.misspelt(key); ok {
		return r.nearMiss(pair, key)
	}
	if key == "name" {
		name := tree.ScalarYAML(Slug(r.Stem))
		note.Fixes = []change.Set{change.Guess(message.New("Add name: %s", name), r.Path, r.Doc.SetValue(key, name))}
		note.Fixes[0].Safe = name == r.Stem && len(front.Problems) == 0 && front.Closed && front.Root.Is(tree.Map) && front.Root.Style == tree.Plain
	} else {
		note.Fixes = []change.Set{change.Guess(message.New("Add a %s", key), r.Path, r.Doc.SetValue(key, descriptionPrompt)).Individually()}
	}
	return note
}

const descriptionPrompt = "What it does. Use when…"

func (r *File) noFrontmatter() driver.Note {
	src, eol := r.Doc.Text, text.EOL(r.Doc.Text)
	switch {
	case tree.IsUTF16(src):
		p, _ := tree.NotUTF8(src)
		return driver.Note{Rule: rule.FileEncoding, Cause: p.Cause, Advice: p.Advice}
	case strings.Contains(src, "\x00"):
		return driver.Note{Rule: rule.FileEncoding, Cause: message.New("the file is binary, not text"), Advice: message.New("Save it as UTF-8 text.")}
	}
	if p, ok := tree.Conflict(src, r.Doc.Anchor()); ok {
		return driver.Note{Rule: rule.YAMLSyntax, Span: p.Span, Cause: p.Cause, Advice: p.Advice}
	}
	block := strings.Join([]string{"---", "name: " + tree.ScalarYAML(Slug(r.Stem)), "description: " + descriptionPrompt, "---", "", ""}, eol)
	advice := NoFrontmatterAdvice
	if r.Subagent || r.Command && r.Flat {
		advice = message.Sentences(advice, message.New("If it is a guide or data, move it out of the folder."))
	}
	return driver.Note{
		Rule: rule.FrontmatterMissing, Span: r.Doc.Anchor(), Cause: NoFrontmatterCause, Advice: advice,
		Fixes: []change.Set{change.Guess(message.New("Add frontmatter"), r.Path, text.Edit{Span: text.At(r.Doc.Front.End), New: block}).Individually()},
	}
}

func (r *File) wrongType(field schema.Field, key string, kind tree.Kind) {
	note := driver.Note{Rule: rule.FieldType, Cause: message.New("%s is %s, not a %s", key, kind.Message(), field.Type.Message())}
	if value := r.Doc.Front.Root.Get(key); value != nil {
		note.Advice, note.Fixes = r.retype(field, value)
	}
	switch {
	case field.Strict && (field.Required || !r.reader.IgnoresFalsy || r.Truthy(field.Name)):
		r.Drop(key, note)
	case field.Inert:
		note.Impact = driver.Remark
		r.NoteOn(key, note)
	default:
		note.Impact, note.Effect = driver.Alters, message.New("ignore %s", key)
		r.NoteOn(key, note)
	}
}

// Truthy reports whether JavaScript treats a field's value as true.
func (r *File) Truthy(name string) bool {
	_, value := r.raw(name)
	switch r.Kind(name) {
	case tree.Null:
		return false
	case tree.Bool:
		return !value.IsBool(false)
	case tree.String:
		return value.Text != ""
	case tree.Number:
		whole, wholeErr := strconv.ParseInt(value.Text, 0, 64)
		number, err := strconv.ParseFloat(value.Text, 64)
		return (wholeErr != nil || whole != 0) && (err != nil || number != 0) && !strings.EqualFold(value.Text, ".nan")
	default:
		return true
	}
}

// retype proposes how to write a value so that it has the field's type.
func (r *File) retype(field schema.Field, value *tree.Node) (advice message.Message, fixes []change.Set) {
	written := value.Span.In(r.Doc.Text)
	rewrite := func(title message.Message, with string) []change.Set {
		return []change.Set{change.Sure(title, r.Path, text.Edit{Span: value.Span, New: with})}
	}
	_, numberErr := strconv.ParseFloat(value.Text, 64)
	on, isSwitch := value.Switch()
	switch {
	case field.Type&schema.Boolean != 0 && isSwitch:
		word := strconv.FormatBool(on)
		return message.New("Write %s, without quotes.", word), rewrite(message.New("Write %s", word), word)
	case field.Type&schema.Number != 0 && value.Style == tree.Quoted && numberErr == nil:
		return message.New("Remove the quotes."), rewrite(message.New("Remove the quotes"), value.Text)
	case field.Values != nil && field.Type&schema.List == 0 && !slices.Contains(field.Values, written):
		if field.Open {
			return message.New("Write a value such as %s.", message.Or(field.Values)), nil
		}
		return message.New("Write %s.", message.Or(field.Values)), nil
	case field.Type&schema.String != 0 && value.Kind != tree.Null && (value.Kind < tree.List || value.Style == tree.Flow):
		// Brackets around several items, or quoted ones, were meant as a list.
		fixes = rewrite(message.New("Quote the value"), tree.QuoteYAML(written))
		meantAsList := len(value.Items) >= 2 || strings.ContainsAny(written, `"'`) || r.Doc.Vocabulary.TakesList(field.Name)
		fixes[0].Safe = value.Style != tree.Flow || !meantAsList
		return message.New("Put the value in quotes."), fixes
	case field.Type == schema.List:
		return message.New(`Write one item per line, each after "- ".`), nil
	default:
		return message.Message{}, nil
	}
}

func (r *File) checkScalar(field schema.Field, key string, value *tree.Node) {
	length := r.reader.Unit.Len(value.Text)
	if field.MaxLength > 0 && length > field.MaxLength {
		note := driver.Note{
			Rule: rule.FieldLength, Impact: driver.Drops, Advice: message.New("Shorten it."),
			Cause: message.New("%s has %s characters, and the limit is %s", key, message.Number(length), message.Number(field.MaxLength)),
		}
		if field.Strict {
			r.Drop(key, note)
		} else {
			r.NoteOn(key, note)
		}
	}
	values := field.Values
	if _, isSwitch := value.Switch(); field.Type == schema.Switch && !isSwitch {
		values = []string{"true", "false"}
	}
	known := slices.Contains(values, value.Text) || field.AnyCase && slices.Contains(values, strings.ToLower(value.Text))
	if values == nil || field.Type&schema.List != 0 || known {
		return
	}
	note := driver.Note{
		Rule: rule.FieldValue, Impact: driver.Alters, Effect: message.New("ignore %s", key),
		Cause: message.New("%s is not %s", text.Quote(value.Text), message.Or(values)),
	}
	near := text.Nearest(value.Text, values)
	if near != "" {
		note.Advice = message.New("Did you mean %s?", near)
		values = []string{near}
	}
	meansOff := slices.Contains([]string{"none", "off", "false", "no", "disabled"}, strings.ToLower(value.Text))
	if meansOff && near == "" && field.Default == "" && field.Type != schema.Switch {
		note.Impact = driver.Remark
		note.Advice = message.New("It is off without this line too.")
	}
	if field.Open {
		if near == "" {
			return
		}
		note.Impact = driver.Remark
		note.Effect = message.Message{}
		note.Cause = message.New("%s %s is not one of the known values", key, text.Quote(value.Text))
	}
	for _, v := range values {
		fix := change.Guess(message.New("Change to %s", v), r.Path, r.Doc.SetValue(key, v))
		fix.Safe = strings.EqualFold(v, value.Text) && !field.Open
		note.Fixes = append(note.Fixes, fix)
	}
	r.NoteOn(key, note)
}

// Ignored notes a catalogue field that is set and does nothing.
func (r *File) Ignored(name string, cause, advice message.Message) {
	if r.Kind(name) != tree.Null {
		key := r.Key(name)
		r.NoteKey(key, driver.Note{
			Rule: rule.FieldIgnored, Impact: driver.Alters, Effect: message.New("ignore %s", key), Cause: cause, Advice: advice,
		})
	}
}

// The messages about a field that needs a fork.
var (
	RunsInline = message.New("it applies only in a fork, and this %s runs inline", driver.Noun)
	ForkAdvice = message.New("Remove it, or set context: fork.")
)

// IgnoredInline notes the fields that work only in a fork, in a skill that does not run in one.
// A value that asks for nothing special loses nothing, and does not show that a fork was meant.
func (r *File) IgnoredInline(names ...string) {
	for _, name := range names {
		if r.Kind(name) == tree.Null {
			continue
		}
		key := r.Key(name)
		note := driver.Note{
			Rule: rule.FieldIgnored, Impact: driver.Alters, Effect: message.New("ignore %s", key), Cause: RunsInline,
			Advice: ForkAdvice,
		}
		field, _ := r.catalogue.Lookup(name)
		value := r.Text(name)
		if r.Is(name, false) || value == "inherit" || value != "" && value == field.Default {
			note.Impact = driver.Remark
		}
		r.NoteKey(key, note)
	}
}

// NoteNeededHistory notes a body that relies on the chat, in a file that runs in a fork.
func (r *File) NoteNeededHistory() {
	if span, ok := r.Doc.EarlierChat(); ok {
		r.AddNote(driver.Note{
			Rule: rule.ForkNeedsHistory, Span: span, Effect: message.New("run this %s without the chat history", driver.Noun),
			Cause:  message.New("it runs in a fork, where %s refers to nothing", text.Quote(span.In(r.Doc.Text))),
			Advice: message.New("Pass what it needs as arguments, or run it inline."),
		})
	}
}

// CheckReachable notes a skill that neither the model nor the user can run, and records if only the model can.
func (r *File) CheckReachable(manual, noCommand bool) {
	if noCommand && !manual {
		r.ModelOnlyKey = r.Key("user-invocable")
	}
	if manual && noCommand {
		r.NoteKey(r.Key("user-invocable"), driver.Note{
			Rule: rule.SkillUnreachable, Impact: driver.Alters, Effect: message.New("let nobody run this %s", driver.Noun),
			Cause:  message.New("disable-model-invocation blocks the model, and user-invocable: false blocks the user"),
			Advice: message.New("Remove one of them."),
		})
	}
}
