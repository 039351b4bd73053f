package nexent

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/tree"
	"skillsp/schema/skill"
)

func declaresParameters(view *files.View, dir string) bool {
	config := files.Child(dir, "config")
	return view.IsFolder(config) && view.IsFile(files.Child(config, "schema.yaml"))
}

// hasPlainForm reports whether the frontmatter is laid out as in Nexent's guide, and has nothing that the guide does not
// teach. Many other skills have tags too, but in brackets, or next to fields such as version or tools such as Read.
func hasPlainForm(doc *skill.Document) bool {
	fields := doc.Front.Root
	tags := fields.Get("tags")
	description := fields.Get("description")
	if !tags.Is(tree.List) || description == nil {
		return false
	}
	if tags.Style == tree.Flow && description.Style != tree.Block {
		return false
	}
	for _, pair := range fields.Entries() {
		_, isRead := skillFields.Lookup(pair.Key.Text)
		if !isRead && pair.Key.Text != "always" { // the guide lists always, although no code reads it
			return false
		}
	}
	for tool := range fields.Get("allowed-tools").All() {
		if tool.Str() != strings.ToLower(tool.Str()) {
			return false
		}
	}
	return true
}

// usesItsSyntax reports whether a skill has tags or calls that only Nexent reads.
func usesItsSyntax(doc *skill.Document) bool {
	body := doc.Body()
	return len(body.Calls) > 0 ||
		slices.ContainsFunc(body.Tags, func(t skill.Tag) bool { return t.Name == "use_script" }) ||
		slices.ContainsFunc(body.References, func(r skill.Reference) bool { return r.Form.IsTag() })
}
