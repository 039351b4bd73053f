package complete

import (
	"skillsp/analysis/workspace"
	"skillsp/internal/tree"
	"skillsp/server/internal/fields"
)

// completeFromSchemas proposes keys and values in a file that only JSON Schemas describe.
func completeFromSchemas(snapshot *workspace.Snapshot, path string, offset int) []Proposal {
	fs, ok := fields.OfSchemas(snapshot, path)
	if !ok {
		return nil
	}
	src := snapshot.View.Read(path).Text
	if fields.IsJSON(path) {
		c, ok := tree.CursorJSON(src, offset)
		switch {
		case !ok:
			return nil
		case c.OnKey:
			return jsonKeyProposals(fs, c)
		default:
			return quoteJSON(fs, c, valueProposals(src, c, fieldValues(fs, c, nil)))
		}
	}
	within, ok := fields.YAMLIn(snapshot, path)
	if !ok || !within.Touches(offset) || offset == within.End && offset < len(src) {
		return nil
	}
	if c, ok := tree.CursorYAML(src, within, offset); ok {
		return completeYAML(fs, src, c)
	}
	return nil
}
