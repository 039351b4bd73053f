package fields

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/config"
	"skillsp/schema/skill"
	"skillsp/server/internal/describe"
)

// This file has the fields that JSON Schemas declare: those of the project's policies, and that of .skillsp.yaml.

// OfSchemas returns the fields of a file that no runtime reads. It reports false if no schema describes the file.
func OfSchemas(snapshot *workspace.Snapshot, path string) (Set, bool) {
	fs := Set{Site: snapshot.Site(path), inUse: snapshot.RuntimesInUse(path), path: path, schemas: snapshot.Schemas(path)}
	return fs, len(fs.schemas) > 0
}

// IsJSON reports whether a file's fields are written as JSON.
func IsJSON(path string) bool { return strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".json") }

// YAMLIn returns the part of a file that is YAML: its frontmatter, or all of a YAML file.
func YAMLIn(snapshot *workspace.Snapshot, path string) (text.Span, bool) {
	file := snapshot.View.Read(path)
	if skill.IsMarkdown(path) {
		front := resolve.Document(file).Front
		return front.Inner, front.Found
	}
	whole := text.Span{Start: len(file.Text) - len(strings.TrimPrefix(file.Text, text.BOM)), End: len(file.Text)}
	return whole, slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(path)))
}

// declared returns the field to which keys lead, for each schema that knows it.
func (fs Set) declared(keys []string) (found []schema.Field) {
	for _, s := range fs.schemas {
		field, known := schema.Declared(s, keys)
		if !known {
			continue
		}
		if field.Type&(schema.Boolean|schema.Number) == 0 && !IsJSON(fs.path) {
			for i, value := range field.Values {
				field.Values[i] = asYAML(value)
			}
		}
		found = append(found, field)
	}
	return found
}

// asYAML writes a string so that a schema's check reads it back, also within brackets.
func asYAML(value string) string {
	if list, _ := tree.StrictYAML("[" + value + "]"); len(list.Elements()) == 1 && list.Items[0].Str() == value {
		return value
	}
	return tree.QuoteJSON(value)
}

// declaredHelp returns the paragraphs about a key. A project's own words are shown as code, so that they stay text.
func (fs Set) declaredHelp(keys []string) (paragraphs []string) {
	for _, field := range fs.declared(keys) {
		if field.Default != "" {
			field.Default = text.CodeSpan(field.Default)
		}
		source, help := message.New("This project").String(), field.Help
		if filepath.Base(fs.path) == config.FileName {
			source = "skillsp"
		} else if help != "" {
			help = text.CodeBlock(text.CodePoints.Cut(help, describe.MaxPreview))
		}
		paragraphs = append(paragraphs, message.New("%s (%s)", describe.Bold(source), facts(field, field.Name)).String())
		if help != "" {
			paragraphs = append(paragraphs, help)
		}
	}
	return paragraphs
}
