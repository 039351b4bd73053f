package validation

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// This file finds misspelled keywords. JSON Schema ignores a keyword that it does not know, so one would check nothing.

// The keywords that check something, by what their value is.
var (
	withSchema = []string{
		"additionalItems", "additionalProperties", "allOf", "anyOf", "contains", "else", "if", "items", "not", "oneOf", "prefixItems",
		"propertyNames", "then", "unevaluatedItems", "unevaluatedProperties",
	}
	withNamedSchemas = []string{"$defs", "definitions", "dependentSchemas", "patternProperties", "properties"}
	withValue        = []string{
		"$ref", "const", "dependencies", "dependentRequired", "enum", "exclusiveMaximum", "exclusiveMinimum", "format", "maxContains",
		"maximum", "maxItems", "maxLength", "maxProperties", "minContains", "minimum", "minItems", "minLength", "minProperties",
		"multipleOf", "pattern", "required", "type", "uniqueItems",
	}
)

const maxTypos = 20

// findTypos records the misspelled keywords of a schema, or of a list of schemas.
func (l *Loader) findTypos(n *tree.Node) {
	for _, item := range n.Elements() {
		l.findTypos(item)
	}
	for _, pair := range n.Entries() {
		switch key := pair.Key.Text; {
		case slices.Contains(withSchema, key):
			l.findTypos(pair.Value)
		case slices.Contains(withNamedSchemas, key):
			for _, inner := range pair.Value.Entries() {
				l.findTypos(inner.Value)
			}
		case !slices.Contains(withValue, key) && len(l.Typos) < maxTypos:
			if meant := text.Nearest(key, slices.Concat(withSchema, withNamedSchemas, withValue)); meant != "" {
				l.Typos = append(l.Typos, tree.Problem{
					Cause:  message.New("at %s, JSON Schema has no keyword %s", l.lineOf(l.path, pair.Key.Span), text.Quote(key)),
					Advice: message.New("Did you mean %s?", meant),
				})
			}
		}
	}
}
