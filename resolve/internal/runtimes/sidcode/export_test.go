package sidcode

import (
	"encoding/json"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/skill"
)

// KeptFields returns the optional fields as the model reads them, in the form of the recording.
func KeptFields(file *files.File, doc *skill.Document) map[string]any {
	kept := map[string]any{}
	observer := *reader
	observer.Interpret = func(r *frontmatter.File) {
		lists := map[string][]driver.Item{
			"allowed-tools": r.Items("allowed-tools", true), "paths": r.PlainItems("paths"), "arguments": r.Items("arguments", true),
		}
		read(r)
		for _, field := range skillFields {
			name, kind := strings.ReplaceAll(field.Name, "_", "-"), r.Kind(field.Name)
			items, isList := lists[name]
			isTyped := name == "hooks" || name == "max-turns" || name == "timeout-mins" || isList
			switch {
			case kind == tree.Null || isTyped && !field.Type.Takes(kind):
			case isList:
				kept[name] = textsOf(items)
			default:
				kept[name] = valueOf(r.Fields.Get(r.Key(field.Name)))
			}
		}
		for _, name := range []string{"name", "description", "mode", "context", "user-invocable", driver.ManualKey} {
			delete(kept, name)
		}
		if checkFork(r) {
			kept["context"] = "fork"
		}
		if r.Manual {
			kept[driver.ManualKey] = true
		}
		if traitsOf(&r.Summary).noSlashName {
			kept["user-invocable"] = false
		}
	}
	reading := driver.NewReading(Runtime, driver.Candidate{Stem: "skill"}, driver.UserLayer, file)
	reading.Doc = doc
	observer.Read(reading)
	return kept
}

func textsOf(items []driver.Item) []any {
	texts := []any{}
	for _, item := range items {
		texts = append(texts, item.Text)
	}
	return texts
}

// valueOf returns a node as encoding/json would decode it.
func valueOf(n *tree.Node) (value any) {
	switch n.Kind {
	case tree.Map:
		object := map[string]any{}
		for _, pair := range n.Pairs {
			object[pair.Key.Text] = valueOf(pair.Value)
		}
		return object
	case tree.List:
		array := []any{}
		for _, item := range n.Items {
			array = append(array, valueOf(item))
		}
		return array
	}
	if n.Kind == tree.String || json.Unmarshal([]byte(strings.ToLower(n.Text)), &value) != nil {
		return n.Text
	}
	return value
}
