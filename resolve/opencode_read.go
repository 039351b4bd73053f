package resolve

import (
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// parseOpenCode follows gray-matter, with OpenCode's one retry.
func parseOpenCode(src string, yaml yamlParser) (*tree.Node, bool) {
	if src == "" {
		return nil, false
	}
	rest, opened := strings.CutPrefix(strings.TrimPrefix(src, text.BOM), "---")
	if !opened || strings.HasPrefix(rest, "-") {
		return nil, true
	}
	language := strings.TrimSpace(text.LineAt(rest, 0).In(rest))
	if language != "" && language != "yaml" && language != "yml" && language != "json" {
		return nil, false
	}
	rest = rest[text.LineAt(rest, 0).End:]
	block, _, closed := strings.Cut(rest, "\n---")
	block = mapLines(block+"\n", untabbed)
	fields, ok := yaml.unique(block)
	if !ok && closed {
		fields, ok = yaml.unique(mapLines(block, blockForOpenCode))
	}
	return fields, ok
}

// untabbed drops tabs at the start of a line: js-yaml passes over them, and
// does not count them as indentation.
func untabbed(line string) string { return strings.TrimLeft(line, "\t") }

// blockForOpenCode is the retry: a bare value with a colon becomes a literal block.
func blockForOpenCode(line string) string {
	key, value, _ := strings.Cut(line, ":")
	key, value = strings.TrimRight(key, " \t"), strings.TrimSpace(value)
	if !isKey(key, "_"+digits) || !strings.Contains(value, ":") || strings.ContainsAny(value[:1], `"'`) {
		return line
	}
	return key + ": |-\n  " + value
}

const autoInvoke = "opencode/autoinvoke"

func readOpenCode(r *reading) {
	if r.name = r.id; r.kind("name") == tree.String {
		r.name = r.text("name")
	}
	r.describe(r.text("description"))
	manual, _ := switchOf(r.fields.Get("disable-model-invocation"))
	auto, autoSet := switchOf(r.fields.Get("metadata", autoInvoke))
	switch {
	case autoSet && !auto:
		r.set(Hidden, "metadata sets "+autoInvoke+" to false")
	case manual && !autoSet:
		r.set(Hidden, manualOnly)
	case r.fields.Get("description") == nil:
		note := r.missing("description")
		r.set(Hidden, note.Cause)
		note.Impact, note.Effect = Drops, "never show this skill to the model"
		r.replaceNote("description", note)
	case r.status == Listed && strings.TrimSpace(r.description) == "":
		note := r.missing("description")
		note.Impact, note.Effect = Alters, "give the model nothing to choose this skill by"
		r.noteOn("description", note)
	}
	if manual && auto {
		r.noteKey("disable-model-invocation", Note{
			Kind: "field-ignored", Impact: Alters, Effect: "list this skill all the same", Cause: "metadata sets " + autoInvoke + " to true", Advice: "Keep one.",
		})
	}
}
