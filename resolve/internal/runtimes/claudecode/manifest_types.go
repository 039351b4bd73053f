package claudecode

import (
	"slices"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/schema"
)

// records are the maps that need no check except for their own fields.
var records = []string{"author", "owner", "metadata"}

// checkFields checks the keys and types of a map. With allStrict, any wrong type refuses the whole.
func (f *checker) checkFields(parent *tree.Node, fields []schema.Field, allStrict bool) {
	for _, field := range fields {
		value := parent.Get(field.Name)
		if value == nil {
			if field.Required {
				f.refuse(plugins.OpeningBrace(parent), driver.Note{Cause: message.New("it has no %s", field.Name), Advice: message.New("Add one.")})
			}
			continue
		}
		note, bad := f.typeMismatch(field, value)
		switch {
		case !bad:
			if (field.Strict || allStrict) && slices.Contains(records, field.Name) {
				f.checkFields(value, field.Nested, true)
			}
		case field.Strict || allStrict:
			f.refuse(value.Span, note)
		default:
			f.ignore(value.Span, driver.Advice, message.New("ignore this value"), note)
		}
	}
	for _, pair := range driver.Capped(parent.Entries()) {
		if !slices.ContainsFunc(fields, func(field schema.Field) bool { return field.Name == pair.Key.Text }) {
			f.checkTypo(parent, pair.Key, fields)
		}
	}
}

// checkTypo notes an unknown key only if it looks like a known one, since other tools read these files too.
func (f *checker) checkTypo(parent, key *tree.Node, fields []schema.Field) {
	if near := text.Nearest(key.Text, absentFields(parent, fields)); near != "" {
		f.ignore(key.Span, driver.Alters, message.New("ignore %s", text.Quote(key.Text)), driver.Note{
			Cause: message.New("it does not know this key"), Advice: message.New("Did you mean %s?", near),
			Fixes: f.rewrite(key, near, false),
		})
	}
}

// absentFields returns the names of the fields that a map does not set.
func absentFields(parent *tree.Node, fields []schema.Field) (absent []string) {
	for _, field := range fields {
		if parent.Get(field.Name) == nil {
			absent = append(absent, field.Name)
		}
	}
	return absent
}

// typeMismatch says why a value does not have its field's type.
func (f *checker) typeMismatch(field schema.Field, value *tree.Node) (note driver.Note, bad bool) {
	isPerson := field.Name == "author" || field.Name == "owner"
	switch {
	case isPerson && value.Get("name").Str() == "":
		note.Cause = message.New("%s has to be a map with a name", field.Name)
		note.Advice = message.New(`Write {"name": "…"}.`)
		if value.Str() != "" {
			note.Fixes = []change.Set{
				change.Guess(message.New("Make it the name"), f.Path, text.Edit{
					Span: value.Span, New: `{"name": ` + value.Span.In(f.Src) + "}",
				}),
			}
		}
	case !field.Type.Takes(value.Kind):
		note.Cause = message.New("%s is %s, not a %s", field.Name, value.Kind.Message(), field.Type.Message())
		if value.Is(tree.Number) && field.Type == schema.String {
			note.Advice, note.Fixes = message.New("Put it in quotes."), f.rewrite(value, value.Text, true)
		}
	case (field.Name == "keywords" || field.Name == "tags") && slices.ContainsFunc(value.Items, isNotString):
		note.Cause = message.New("%s may contain only strings", field.Name)
	case field.Name == "homepage" && !urlScheme().MatchString(value.Text):
		note.Cause, note.Advice = message.New("homepage is not a URL"), message.New("Start it with https://.")
	}
	return note, !note.Cause.IsZero()
}
