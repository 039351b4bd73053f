package manual

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema"
)

// Fields returns docs/fields.md.
func Fields(runtimes []*resolve.Runtime) string {
	var out strings.Builder
	out.WriteString(generated + "# Fields\n\n" +
		"The frontmatter fields that each runtime reads. Checks and hover use the same catalogue.\n\n" +
		"- **Required:** the runtime needs a value.\n" +
		"- **Strict:** a wrong type or length makes the runtime skip the whole skill, not just the field.\n" +
		"- **Sensitive:** setting it makes a call by the model need approval.\n")
	for _, runtime := range runtimes {
		fmt.Fprintf(&out, "\n## %s (`%s`)\n\n| Field | Takes | Default | Meaning |\n| --- | --- | --- | --- |\n", runtime.Title, runtime.Name)
		fieldRows(&out, "", runtime.Fields())
		parts := runtime.PartFields()
		for _, kind := range slices.Sorted(maps.Keys(parts)) {
			fmt.Fprintf(&out, "\n### %s: %s\n\n| Field | Takes | Default | Meaning |\n| --- | --- | --- | --- |\n", runtime.Title, kind)
			fieldRows(&out, "", parts[kind])
		}
	}
	return out.String()
}

func fieldRows(out *strings.Builder, parent string, fields []schema.Field) {
	// Keys that all the fields have in common, such as the keys of hook events, are listed once.
	shared := len(fields) > 1 && !slices.ContainsFunc(fields, func(f schema.Field) bool { return !reflect.DeepEqual(f.Nested, fields[0].Nested) })
	for _, field := range fields {
		out.WriteString(row(strings.Join(inCode(parent, field.Keys()), ", "), takes(field), field.Default, meaning(field)))
		if !shared {
			fieldRows(out, parent+field.Name+".", field.Nested)
		}
	}
	if shared {
		fieldRows(out, parent+"*.", fields[0].Nested)
	}
}

func takes(field schema.Field) string {
	words := field.Type.Message().String()
	values := message.Or(inCode("", field.Values)).String()
	switch {
	case field.Open:
		words += ", such as " + values
	case len(field.Values) > 0:
		words = values
	}
	if field.AnyCase {
		words += ", in any letter case"
	}
	if field.MaxLength > 0 {
		words += ", up to " + message.Count(field.MaxLength, "character").String()
	}
	return words
}

func meaning(field schema.Field) string {
	marks := ""
	if field.Required {
		marks += "**Required.** "
	}
	if field.Strict {
		marks += "**Strict.** "
	}
	if field.Sensitive {
		marks += "**Sensitive.** "
	}
	return marks + field.Help
}

func inCode(prefix string, words []string) []string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "`" + prefix + word + "`"
	}
	return quoted
}
