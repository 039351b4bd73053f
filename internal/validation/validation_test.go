package validation

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"skillsp/internal/message"
	"skillsp/internal/tree"
)

type generator struct{ *rand.Rand }

func pick[T any](g generator, items ...T) T { return items[g.IntN(len(items))] }

func (g generator) key() string {
	return pick(g, "a", "b", "0", "a/b", "~ %", "名", "not", "propertyNames", "")
}

func (g generator) value(depth int) any {
	switch kind := g.IntN(4); {
	case depth > 0 && kind == 0:
		return []any{g.value(depth - 1), g.value(depth - 1)}[:g.IntN(3)]
	case depth > 0 && kind < 3:
		return map[string]any{g.key(): g.value(depth - 1), g.key(): g.value(depth - 1)}
	default:
		return pick[any](g, nil, true, 1, 2.5, "", "a", "a long one")
	}
}

func (g generator) schema(depth int) any {
	if depth == 0 {
		return pick[any](g, true, false, map[string]any{"type": "string"}, map[string]any{"const": g.value(0)})
	}
	s := map[string]any{}
	for range 1 + g.IntN(3) {
		switch g.IntN(8) {
		case 0:
			s[pick(g, "allOf", "anyOf", "oneOf", "prefixItems")] = []any{g.schema(depth - 1), g.schema(depth - 1)}
		case 1, 2:
			keyword := pick(g, "not", "if", "then", "else", "items", "contains", "propertyNames", "additionalProperties", "unevaluatedProperties", "unevaluatedItems")
			s[keyword] = g.schema(depth - 1)
		case 3, 4:
			s[pick(g, "properties", "properties", "patternProperties", "dependentSchemas")] = map[string]any{g.key(): g.schema(depth - 1)}
		case 5:
			s[pick(g, "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "maxContains", "minimum", "multipleOf")] = 1 + g.IntN(2)
		default:
			leaves := map[string]any{
				"type": pick(g, "object", "array", "integer", "null"), "required": []string{g.key()}, "enum": []any{g.value(1)}, "pattern": "^a$",
				"format": "date", "uniqueItems": true, "dependentRequired": map[string]any{g.key(): []string{g.key()}}, "$ref": "#/$defs/shared",
			}
			keyword := pick(g, "type", "required", "enum", "pattern", "format", "uniqueItems", "dependentRequired", "$ref")
			s[keyword] = leaves[keyword]
		}
	}
	return s
}

// TestFaultsAgreeWithTheLibrary also checks that each fault has words of our own, and that they are the same each time.
func TestFaultsAgreeWithTheLibrary(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(28, 1))}
	rejected := 0
	for range 300 {
		root := g.schema(3).(map[string]any)
		root["$defs"] = map[string]any{"shared": g.schema(0)}
		raw, _ := json.Marshal(root)
		s := MustCompile(string(raw))
		for range 10 {
			src, _ := json.Marshal(g.value(3))
			var value any
			_ = json.Unmarshal(src, &value)
			_, isRejected := s.Root.Validate(value).(*jsonschema.ValidationError) //nolint:errorlint // the library does not wrap it
			said := say(t, s, string(src))
			if isRejected != (said != "") || strings.Contains(said, "%!") || said != say(t, s, string(src)) {
				t.Fatalf("the schema %s\nrejects %s: %v, and the faults are:\n%s", raw, src, isRejected, said)
			}
			if isRejected {
				rejected++
			}
		}
	}
	if rejected < 500 {
		t.Errorf("only %d values were rejected", rejected)
	}
}

func say(t *testing.T, s *Schema, src string) (said string) {
	faults, err := s.Validate(tree.ParseJSON(src).Root, message.New("the file"), message.New("the project"))
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range faults {
		said += fault.Span.In(src) + ": " + fault.Problem.String() + "\n"
	}
	return said
}
