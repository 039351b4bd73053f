package resolve

import (
	"regexp"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// parseOpenCode follows gray-matter, with OpenCode's one retry.
func parseOpenCode(src string, yaml yamlParser) (*tree.Node, bool) {
	if src == "" {
		return nil, false
	}
	src = strings.TrimPrefix(src, text.BOM)
	fields, ok := grayMatter(src, yaml)
	if !ok {
		// The retry takes only a bare opening fence, unlike the first attempt.
		opening, rest, _ := strings.Cut(src, "\n")
		if block, _, closed := strings.Cut(rest, "\n---"); closed && strings.TrimSuffix(opening, "\r") == "---" {
			block = strings.TrimSuffix(block, "\r")
			fields, ok = grayMatter(opening+"\n"+mapLines(block, blockForOpenCode)+rest[len(block):], yaml)
		}
	}
	return fields, ok && (fields == nil || fields.Is(tree.Map))
}

func grayMatter(src string, yaml yamlParser) (*tree.Node, bool) {
	rest, opened := strings.CutPrefix(src, "---")
	if !opened || strings.HasPrefix(rest, "-") {
		return nil, true
	}
	language := strings.TrimSpace(text.LineAt(rest, 0).In(rest))
	if language != "" && language != "yaml" && language != "yml" && language != "json" {
		return nil, false
	}
	block, _, _ := strings.Cut(rest[text.LineAt(rest, 0).End:], "\n---")
	block = mapLines(strings.TrimSuffix(block, "\n")+"\n", untabbed)
	if fields, ok := yaml.unique(block); ok {
		return fields, true
	}
	return yaml.unique(mapLines(block, splitAfterValue))
}

// closedValue matches a key with a value in quotes or brackets, and more text on its line.
var closedValue = regexp.MustCompile(`^(\w[^:#]*:[ \t]+(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|\[[^\[\]]*\]|\{[^{}]*\}))[ \t]*([^\s#'].*)`)

// splitAfterValue follows js-yaml 3, which takes what follows a closing quote
// or bracket for the next key, and also a value that starts with "? ".
func splitAfterValue(line string) string {
	if key, value, _ := strings.Cut(line, ": "); isKey(key, "_-"+digits) && strings.HasPrefix(value, "? ") {
		return key + ":\n" + value
	}
	if !strings.ContainsAny(line, `"'[{`) {
		return line
	}
	if parts := closedValue.FindStringSubmatch(line); parts != nil {
		return parts[1] + "\n" + splitAfterValue(parts[2])
	}
	return line
}

// untabbed drops tabs at the start of a line: js-yaml passes over them, and
// does not count them as indentation.
func untabbed(line string) string { return strings.TrimLeft(line, "\t") }

// blockForOpenCode is the retry: a bare value with a colon becomes a literal block.
func blockForOpenCode(line string) string {
	key, value, _ := strings.Cut(line, ":")
	key, value = strings.TrimRight(key, " \t"), strings.TrimSpace(value)
	if !isKey(key, "_"+digits) || strings.Contains(digits, key[:1]) || !strings.Contains(value, ":") || strings.ContainsAny(value[:1], `"'`) {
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
	manual, _ := r.fields.Get(manualKey).Switch()
	auto, autoSet := r.fields.Get("metadata", autoInvoke).Switch()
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
	if pair, ok := r.doc.Front.Root.Pair(autoInvoke); ok {
		note := Note{Kind: "field-ignored", Impact: Alters, Effect: "ignore " + autoInvoke, Cause: "it counts only under metadata", Advice: "Move it there."}
		if r.doc.Front.Root.Get("metadata") == nil && r.doc.Front.Root.Style == tree.Plain {
			nest := text.Edit{Span: text.At(pair.Key.Span.Start), New: "metadata:" + text.EOL(r.doc.Text) + "  "}
			note.Fixes = []change.Set{change.Guess("Move it under metadata", r.path, nest)}
		}
		r.noteKey(autoInvoke, note)
	}
	if manual && auto {
		r.noteKey(manualKey, Note{
			Kind: "field-ignored", Impact: Alters, Effect: "list this skill all the same", Cause: "metadata sets " + autoInvoke + " to true", Advice: "Keep one.",
		})
	}
}
