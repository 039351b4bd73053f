package schema

import (
	"cmp"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// Parameter is one entry of a skill's config/schema.yaml.
type Parameter struct {
	Name        string
	Span        text.Span  // of the name
	Type        string     // as written; "" if it is left out, which means string
	Description string     // in English if there is one, else in Chinese
	Node        *tree.Node // the map of its keys, as written
}

// Parameters returns the parameters that the root of a config/schema.yaml
// declares, in order. An entry that is not a map declares none.
func Parameters(root *tree.Node) []Parameter {
	var all []Parameter
	for _, pair := range root.Entries() {
		if !pair.Value.Is(tree.Map) || pair.Key.Text == tree.MergeKey {
			continue
		}
		p := Parameter{Name: pair.Key.Text, Span: pair.Key.Span, Node: pair.Value}
		p.Type = p.Get("type").Str()
		p.Description = cmp.Or(p.Get("description_en").Str(), p.Get("description").Str(), p.Get("description_zh").Str())
		all = append(all, p)
	}
	return all
}

// Get returns the value of one of the parameter's keys, or nil.
func (p Parameter) Get(key string) *tree.Node { return p.Node.Merged(key) }

// TypeOf returns the parameter type that accepts a value.
func TypeOf(value *tree.Node) string {
	for _, name := range ParameterTypes() {
		if (Parameter{Type: name}).Takes(value) {
			return name
		}
	}
	return "string"
}

// Takes reports whether a value matches the parameter's type. Any value matches
// a type that is left out or unknown. An empty value means "to be filled in",
// and matches every type.
func (p Parameter) Takes(value *tree.Node) bool {
	if value == nil || value.Is(tree.Null) || value.Is(tree.String) && value.Text == "" {
		return true
	}
	switch p.Type {
	case "string":
		return value.Is(tree.String)
	case "number":
		// Nexent's parser also reads 1_000 as a number.
		return value.Is(tree.Number) || value.KindIn(tree.JSYAML) == tree.Number
	case "boolean":
		return value.Is(tree.Bool)
	case "array":
		return value.Is(tree.List)
	case "object":
		return value.Is(tree.Map)
	default:
		return true
	}
}
