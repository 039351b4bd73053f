package ide

import (
	"path/filepath"

	"skillsp/analysis"
	"skillsp/internal/app/workspace"
	"skillsp/internal/base/change"
	"skillsp/internal/base/files"
	"skillsp/internal/base/text"
	"skillsp/internal/base/tree"
	"skillsp/internal/catalog"
)

// Moved returns the edits that keep every reference in the workspace on its
// target when files or folders move. They are made before the moves. A mention
// in doubt stays.
func Moved(snapshot *workspace.Snapshot, moves []change.Move) []change.Edit {
	set := Renaming{Set: change.Set{Moves: moves, Edits: movedPaths(snapshot, moves)}}
	if len(moves) > 0 {
		set.followIDs(snapshot)
	}
	return set.Edits
}

// movedPaths returns the edits to paths alone.
func movedPaths(snapshot *workspace.Snapshot, moves []change.Move) (edits []change.Edit) {
	if len(moves) == 0 {
		return nil
	}
	moved := func(path string) string { return change.After(moves, path) }
	pages := pagesAround(snapshot, moves[0].From)
	for _, path := range othersAround(snapshot, moves[0].From, pages) {
		edits = append(edits, repointed(pathsOutside(snapshot, path), moved)...)
	}
	for _, p := range pages {
		edits = append(edits, repointed(p.loosePaths(), moved)...)
		for _, ref := range p.references() {
			if path, ok := analysis.Repoint(p.owner, p.path, ref, moved); ok {
				edits = append(edits, change.Edit{Path: p.path, Edit: analysis.PathEdit(p.doc, ref, path)})
			}
		}
		if p.isSkill() {
			edits = append(edits, relisted(snapshot.View, p.owner.Dir, moved)...)
		}
	}
	return edits
}

// relisted returns the edits to the entry that a catalog has for a folder.
func relisted(view *files.View, dir string, moved func(string) string) (edits []change.Edit) {
	entry, index, ok := catalog.EntryOf(view, dir)
	if !ok || filepath.Dir(moved(dir)) != filepath.Dir(moved(index)) {
		return nil
	}
	set := func(n *tree.Node, value string) {
		if value != n.Text {
			edits = append(edits, change.Edit{Path: index, Edit: text.Edit{Span: n.Span, New: tree.QuoteJSON(value)}})
		}
	}
	if entry.Files != nil { // else the index is half typed
		set(entry.Name, filepath.Base(moved(dir)))
	}
	for _, file := range entry.Files.Elements() {
		before := filepath.Join(dir, filepath.FromSlash(file.Text))
		if rel, inside := files.Below(moved(dir), moved(before)); inside && moved(before) != before {
			set(file, rel)
		}
	}
	return edits
}
