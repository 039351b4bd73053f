package manual

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

func TestConfigSchemaIsCurrent(t *testing.T) {
	const path, start = "../../../schema/config/skillsp.schema.json", `    "runtime": `
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var rules []string
	for _, page := range rule.Pages() {
		rules = append(rules, fmt.Sprintf(`        %q: {"description": %s, "allOf": [{"$ref": "#/definitions/level"}]}`, page.Name, tree.QuoteJSON(page.Summary)))
	}
	runtimes, _ := json.Marshal(resolve.Names())
	written, _, _ := strings.Cut(string(got), start)
	want := written + start + `{"type": "string", "enum": ` + strings.ReplaceAll(string(runtimes), ",", ", ") + `},
    "rules": {
      "type": ["object", "null"],
      "additionalProperties": false,
      "properties": {
` + strings.Join(rules, ",\n") + "\n      }\n    }\n  }\n}\n"
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(got) != want {
		t.Error("skillsp.schema.json is stale; run: go test ./cli/internal/manual -update")
	}
}

func TestConfigSchemaAgreesWithTheReader(t *testing.T) {
	names := config.Names{Runtimes: resolve.Names(), Rules: rule.Names()}
	for layout, keys := range map[string][]string{
		"%s:":                                    nil,
		"overrides:\n- %s:":                      {"overrides"},
		"policies:\n- %s:":                       {"policies"},
		"policies:\n- files: a\n  tokens: {%s:}": {"policies", "tokens"},
	} {
		// The reader lists the keys that it knows when it meets another.
		field, _ := schema.Declared(config.Schema(), keys)
		advice := config.Parse("/", fmt.Sprintf(layout, "zzzzzz"), names).Problems[0].Advice.String()
		if listed := strings.Count(advice, ",") + 2; listed != len(field.Nested) {
			t.Errorf("the schema has %d keys in %v, and the reader says: %s", len(field.Nested), keys, advice)
		}
		for _, key := range field.Nested {
			if !strings.Contains(advice, " "+key.Name) || key.Help == "" {
				t.Errorf("the key %s in %v is not known to the reader, or has no description", key.Name, keys)
			}
		}
	}
	manual, err := os.ReadFile("../../../docs/policies.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range strings.Split(string(manual), "```yaml\n")[1:] {
		src, _, _ := strings.Cut(block, "```")
		faults, err := config.Schema().Validate(tree.ParseYAML(src, text.Span{End: len(src)}).Root, message.Message{}, message.Message{})
		if problems := config.Parse("/", src, names).Problems; err != nil || len(faults)+len(problems) > 0 {
			t.Errorf("%s\ngives %v, %v and %v", src, faults, problems, err)
		}
	}
}
