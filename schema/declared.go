package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"skillsp/internal/validation"
)

// Declared returns the field to which keys lead in a JSON Schema, with its own keys as Nested. Without keys,
// that is the whole file. As elsewhere, a list stands for its items.
func Declared(s *validation.Schema, keys []string) (Field, bool) {
	var parents []*jsonschema.Schema
	own, name := []*jsonschema.Schema{s.Root}, ""
	for _, name = range keys {
		parents = withItems(own)
		own = propertiesOf(parents, name)
	}
	field, parts := fieldOf(name, own, parents), withItems(own)
	names := map[string]bool{}
	for _, part := range parts {
		for key := range part.Properties {
			names[key] = true
		}
		for _, key := range part.Required {
			names[key] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(names)) {
		if inner := propertiesOf(parts, key); !slices.ContainsFunc(inner, forbids) {
			field.Nested = append(field.Nested, fieldOf(key, inner, parts))
		}
	}
	return field, (len(own) > 0 || field.Required) && !slices.ContainsFunc(own, forbids)
}

func forbids(s *jsonschema.Schema) bool { return s.Always != nil && !*s.Always }

// withItems returns all that describes a value and, if it is a list, its items.
func withItems(schemas []*jsonschema.Schema) []*jsonschema.Schema {
	parts := validation.Parts(schemas...)
	var items []*jsonschema.Schema
	for _, part := range parts {
		older, _ := part.Items.(*jsonschema.Schema)
		items = append(items, older, part.Items2020)
	}
	return append(parts, validation.Parts(items...)...)
}

func propertiesOf(parts []*jsonschema.Schema, key string) (found []*jsonschema.Schema) {
	for _, part := range parts {
		before := len(found)
		if property := part.Properties[key]; property != nil {
			found = append(found, property)
		}
		for pattern, property := range part.PatternProperties {
			if pattern.MatchString(key) {
				found = append(found, property)
			}
		}
		if other, ok := part.AdditionalProperties.(*jsonschema.Schema); ok && len(found) == before {
			found = append(found, other)
		}
	}
	return found
}

func fieldOf(name string, own, parents []*jsonschema.Schema) Field {
	parts := withItems(own)
	field := Field{Name: name, Type: typeOf(validation.Parts(own...))}
	// What only one branch requires is not always required.
	for _, parent := range validation.Unconditional(parents) {
		field.Required = field.Required || slices.Contains(parent.Required, name)
	}
	var closed, examples []string
	for _, part := range parts {
		field.Help = cmp.Or(field.Help, part.Description, part.Title)
		if defaults := scalars([]any{part.Default}); field.Default == "" && defaults != nil {
			field.Default = defaults[0]
		}
		field.MaxLength = max(field.MaxLength, part.MaxLength)
		closed = append(closed, scalars(slices.Concat(part.Enum, part.Constant))...)
		examples = append(examples, scalars(part.Examples)...)
	}
	for _, value := range slices.Concat(closed, examples) {
		if !slices.Contains(field.Values, value) {
			field.Values = append(field.Values, value)
		}
	}
	field.Open = closed == nil
	return field
}

func typeOf(parts []*jsonschema.Schema) (t Type) {
	types := map[string]Type{"string": String, "boolean": Boolean, "number": Number, "integer": Number, "array": List, "object": Map}
	for _, part := range parts {
		for _, name := range part.Types {
			t |= types[name]
		}
		for _, value := range slices.Concat(part.Enum, part.Constant) {
			switch value.(type) {
			case string:
				t |= String
			case bool:
				t |= Boolean
			case json.Number:
				t |= Number
			}
		}
	}
	return t
}

func scalars(values []any) (texts []string) {
	for _, value := range values {
		switch value.(type) {
		case nil, []any, map[string]any:
		default:
			texts = append(texts, fmt.Sprint(value))
		}
	}
	return texts
}
