package hooks

import (
	"net/url"
	"slices"
	"strconv"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
)

// Problem is an entry or a value of the wrong shape.
type Problem struct {
	Event         string
	Key           string // whose value is wrong, or ""
	Fallback      string // what is used in place of that value, or ""
	Span          text.Span
	Cause, Advice message.Message
	Repair        string     // what to write in place of Span, or ""
	Word          *tree.Node // the unknown key or value at Span, or nil
	Meant         string     // what that word is probably a typo for, or ""
}

// opening returns the span of a map's first key, because the whole map may fill many lines.
func opening(n *tree.Node) text.Span {
	if len(n.Pairs) > 0 {
		return n.Pairs[0].Key.Span
	}
	return n.Span
}

func notMap(n *tree.Node, what message.Message) *Problem {
	if n.Is(tree.Map) {
		return nil
	}
	return &Problem{Span: n.Span, Cause: message.New("%s is %s, not a map", what, n.Kind.Message())}
}

// missing describes a required key that a map lacks. It points at the key's misspelling, if there is one.
func missing(n *tree.Node, what message.Message, key string) *Problem {
	p := &Problem{Span: opening(n), Cause: message.New("%s has no key %s", what, key), Advice: message.New("Add it.")}
	if typo := KeyMeantAs(n, key); typo != nil {
		p.Span, p.Word, p.Meant = typo.Span, typo, key
		p.Advice = message.New("Rename %s to %s.", text.Quote(typo.Text), key)
	}
	return p
}

// KeyMeantAs returns the key of a map that is a misspelling of the given one, or nil.
func KeyMeantAs(n *tree.Node, key string) *tree.Node {
	for _, pair := range n.Entries() {
		if pair.Key.Text != key && Meant(pair.Key.Text, []string{key}) != "" {
			return pair.Key
		}
	}
	return nil
}

// Meant returns the name that a word misspells, or "". Letter case, hyphens and underscores cost no typo.
func Meant(word string, names []string) string {
	plain := schema.PlainKey(word)
	if i := slices.IndexFunc(names, func(name string) bool { return schema.PlainKey(name) == plain }); i >= 0 {
		return names[i]
	}
	return text.Nearest(plain, names)
}

// wrongValue returns the way in which a value does not match its field, or nil.
func wrongValue(field schema.Field, value *tree.Node) *Problem {
	p := &Problem{Key: field.Name, Span: value.Span}
	switch {
	case !field.Type.Takes(value.Kind):
		p.Cause = message.New("%s is %s, not a %s", field.Name, value.Kind.Message(), field.Type.Message())
		number, err := strconv.Atoi(value.Str())
		isQuotedNumber := field.Type == schema.Number && err == nil && strconv.Itoa(number) == value.Text
		isQuotedBoolean := field.Type == schema.Boolean && (value.Str() == "true" || value.Str() == "false")
		if isQuotedNumber || isQuotedBoolean {
			p.Advice, p.Repair = message.New("Remove the quotes."), value.Text
		} else if field.Name == "matcher" && value.Is(tree.List) {
			p.Advice = message.New("Write the names in one string, with | between them.")
		}
		return p
	case field.Values != nil && !slices.Contains(field.Values, value.Text):
		p.Cause = message.New("%s cannot be %s", field.Name, text.Quote(value.Text))
		p.Advice = message.New("Write %s.", message.Or(field.Values))
		p.Word, p.Meant = value, Meant(value.Text, field.Values)
		if p.Meant != "" {
			p.Advice = message.New("Did you mean %s?", p.Meant)
		}
		return p
	}
	items := slices.Clone(value.Elements())
	for _, pair := range value.Entries() {
		items = append(items, pair.Value)
	}
	for _, item := range items {
		if !field.Items.Takes(item.Kind) {
			p.Span, p.Advice = item.Span, message.New("Put it in quotes.")
			p.Cause = message.New("a value in %s is %s, not a %s", field.Name, item.Kind.Message(), field.Items.Message())
			return p
		}
	}
	return nil
}

// unusable returns the problem of a handler that cannot be used although its keys have the right types, or nil.
func unusable(hook Hook) *Problem {
	if timeout := hook.Get("timeout"); timeout != nil {
		seconds, err := strconv.ParseFloat(timeout.Text, 64)
		if err == nil && seconds <= 0 {
			return &Problem{
				Span:   timeout.Span,
				Cause:  message.New("timeout is not greater than 0"),
				Advice: message.New("Give it in seconds, or remove it."),
			}
		}
	}
	if hook.Type == "http" {
		address := hook.Get("url")
		parsed, err := url.Parse(address.Text)
		if err == nil && parsed.Scheme == "" {
			return &Problem{Span: address.Span, Cause: message.New("%s is not a URL", text.Quote(address.Text))}
		}
	}
	return nil
}
