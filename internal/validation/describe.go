package validation

import (
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"skillsp/internal/message"
)

// Parts returns schemas, and those that they apply to the same value: by a reference, or as a branch.
func Parts(schemas ...*jsonschema.Schema) (parts []*jsonschema.Schema) {
	seen := map[*jsonschema.Schema]bool{nil: true}
	for queue := schemas; len(queue) > 0; queue = queue[1:] {
		if s := queue[0]; !seen[s] {
			seen[s] = true
			parts = append(parts, s)
			queue = slices.Concat(queue, []*jsonschema.Schema{s.Ref, s.Then, s.Else}, s.AllOf, s.AnyOf, s.OneOf)
		}
	}
	return parts
}

// Unconditional returns those of some Parts that are not a branch of another.
func Unconditional(parts []*jsonschema.Schema) []*jsonschema.Schema {
	var branches []*jsonschema.Schema
	for _, s := range parts {
		branches = slices.Concat(branches, []*jsonschema.Schema{s.Then, s.Else}, s.AnyOf, s.OneOf)
	}
	branches = Parts(branches...)
	return slices.DeleteFunc(slices.Clone(parts), func(s *jsonschema.Schema) bool { return slices.Contains(branches, s) })
}

// describe names the values that a schema accepts, as far as a few words can.
func describe(s *jsonschema.Schema) message.Message {
	var all []message.Message
	for _, part := range Parts(s) {
		all = appendNew(all, forms(part)...)
	}
	if all == nil {
		return message.New("a value that the schema describes")
	}
	return message.OrMore(all, maxNamed)
}

// forms returns the alternatives that a schema itself names, by its most exact keyword.
func forms(s *jsonschema.Schema) (all []message.Message) {
	switch {
	case s.Constant != nil || s.Enum != nil:
		return values(slices.Concat(s.Constant, s.Enum))
	case s.Pattern != nil && len(s.Types) < 2:
		return []message.Message{matching(s)}
	case len(s.Required) > 0 && len(s.Types) < 2:
		return []message.Message{message.New("a map with %s", message.And(quoted(s.Required)))}
	}
	for _, name := range s.Types {
		all = append(all, typeName(name))
	}
	return all
}

func matching(s *jsonschema.Schema) message.Message {
	return message.New("a string that matches \"%s\"", s.Pattern.String())
}

func typeName(name string) message.Message {
	switch name {
	case "string":
		return message.New("a string")
	case "number":
		return message.New("a number")
	case "integer":
		return message.New("a whole number")
	case "boolean":
		return message.New("a boolean")
	case "array":
		return message.New("a list")
	case "object":
		return message.New("a map")
	default:
		return message.New("an empty value")
	}
}

func formatName(format string) message.Message {
	switch format {
	case "date":
		return message.New("a date such as 2026-01-31")
	case "date-time":
		return message.New("a date and time such as 2026-01-31T12:00:00Z")
	case "email":
		return message.New("an email address")
	case "uri":
		return message.New("a full address such as https://example.com")
	case "regex":
		return message.New("a regular expression in Go's syntax, which has no lookahead, lookbehind or backreference")
	default:
		return message.New("a string in the format %s", format)
	}
}
