package views

import (
	"skillsp/analysis/workspace"
	"skillsp/internal/tree"
	"skillsp/server/internal/fields"
)

// schemaTip explains a field of a file that only JSON Schemas describe.
func schemaTip(snapshot *workspace.Snapshot, path string, offset int) (Tip, bool) {
	fs, ok := fields.OfSchemas(snapshot, path)
	if !ok {
		return Tip{}, false
	}
	src := snapshot.View.Read(path).Text
	var root *tree.Node
	if fields.IsJSON(path) {
		root = tree.SalvageJSON(src)
	} else if within, ok := fields.YAMLIn(snapshot, path); ok {
		root = tree.ParseYAML(src, within).Root
	}
	keys, span := fieldAt(root, offset)
	if keys == nil {
		return Tip{}, false
	}
	help := fs.Help(keys...)
	return Tip{span, help}, help != ""
}
