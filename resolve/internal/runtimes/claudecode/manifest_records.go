package claudecode

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

// record is a map in a manifest that takes only its own fields: a language server, a monitor or an option.
// Any mistake in it keeps the plugin from loading.
type record struct {
	*tree.Node
	in     *checker
	at     text.Span       // where a missing field is reported
	title  message.Message // such as: the option "team"
	fields schema.Fields
}

// checkShape checks the keys, their types and their fixed values. It reports whether they are right.
func (r record) checkShape() bool {
	if !r.Is(tree.Map) {
		r.in.refuse(r.Span, driver.Note{Cause: message.New("%s is %s, not a map", r.title, r.Kind.Message())})
		return false
	}
	before := len(r.in.notes)
	var misspelt []string
	for _, pair := range driver.Capped(r.Entries()) {
		if field, known := r.fields.Lookup(pair.Key.Text); known {
			r.checkValue(field, pair.Value)
		} else {
			misspelt = append(misspelt, r.refuseKey(pair.Key))
		}
	}
	var required, missing []string
	for _, field := range r.fields {
		if !field.Required {
			continue
		}
		required = append(required, field.Name)
		if r.Get(field.Name) == nil && !slices.Contains(misspelt, field.Name) {
			missing = append(missing, field.Name)
		}
	}
	if missing != nil {
		r.in.refuse(r.at, driver.Note{
			Cause: message.New("%s has no %s", r.title, message.Or(missing)), Advice: message.New("It needs %s.", message.And(required)),
		})
	}
	return len(r.in.notes) == before
}

func (r record) checkValue(field schema.Field, value *tree.Node) {
	if note, bad := r.in.typeMismatch(field, value); bad {
		r.in.refuse(value.Span, note)
	} else if field.Values != nil && !field.Open && !slices.Contains(field.Values, value.Text) {
		r.refuseValue(value, message.New("%s has to be %s", field.Name, message.Or(field.Values)), field.Values)
	}
}

// refuseKey refuses an unknown key, and returns the field that it misspells, or "".
func (r record) refuseKey(key *tree.Node) string {
	note := driver.Note{Cause: message.New("%s has the unknown key %s", r.title, text.Quote(key.Text)), Advice: message.New("Remove it.")}
	near := text.Nearest(key.Text, absentFields(r.Node, r.fields))
	if near != "" {
		note.Advice, note.Fixes = message.New("Did you mean %s?", near), r.in.rewrite(key, near, false)
	}
	r.in.refuse(key.Span, note)
	return near
}

// refuseValue refuses a string that is none of the allowed ones.
func (r record) refuseValue(value *tree.Node, cause message.Message, allowed []string) {
	note := driver.Note{Cause: cause}
	if near := text.Nearest(value.Text, allowed); near != "" {
		note.Advice, note.Fixes = message.New("Did you mean %s?", text.Quote(near)), r.in.rewrite(value, near, false)
	}
	r.in.refuse(value.Span, note)
}

// refuse refuses a part of the record.
func (r record) refuse(n *tree.Node, cause, advice message.Message) {
	r.in.refuse(n.Span, driver.Note{Cause: cause, Advice: advice})
}

// checkFilled refuses each of the keys whose string is empty.
func (r record) checkFilled(keys ...string) {
	for _, key := range keys {
		if value := r.Get(key); value.Is(tree.String) && value.Text == "" {
			r.refuse(value, message.New("%s has an empty %s", r.title, key), message.New("Fill it in."))
		}
	}
}

func isNotString(n *tree.Node) bool { return !n.Is(tree.String) }

func isBlank(n *tree.Node) bool { return n.Str() == "" }
