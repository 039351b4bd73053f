package refactor

import (
	"path/filepath"
	"slices"

	"skillsp/analysis/paths"
	"skillsp/analysis/quoting"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema/catalog"
	"skillsp/schema/skill"
)

// Moved returns the edits that keep every reference in the workspace on its
// target when files or folders move. They are made before the moves.
func Moved(snapshot *workspace.Snapshot, moves []change.Move) Renaming {
	set := Renaming{Set: change.Set{Moves: moves}}
	if len(moves) > 0 {
		set.followPaths(snapshot)
		set.followIDs(snapshot)
		set.skipOtherEncodings(snapshot, moves[0].From, movedNames(moves))
	}
	return set
}

// movedPaths returns the edits to paths alone.
func movedPaths(snapshot *workspace.Snapshot, moves []change.Move) []change.Edit {
	set := Renaming{Set: change.Set{Moves: moves}}
	set.followPaths(snapshot)
	return set.Edits
}

// followPaths adds the edits that keep paths on their targets.
func (set *Renaming) followPaths(snapshot *workspace.Snapshot) {
	if len(set.Moves) == 0 {
		return
	}
	pages := xref.PagesAround(snapshot, set.Moves[0].From)
	for _, path := range xref.OthersAround(snapshot, set.Moves[0].From, pages) {
		set.write(snapshot.View, path, set.repoint(xref.PathsOutside(snapshot, path)))
	}
	for _, p := range pages {
		loose := p.LoosePaths()
		bare := set.repoint(loose)
		for _, ref := range p.References() {
			path, ok := paths.Repoint(p.Owner, p.Path, ref, set.moved)
			switch {
			case !ok || slices.ContainsFunc(loose, func(whole xref.LoosePath) bool { return whole.Span.Overlaps(ref.Span) }):
			case ref.Form == skill.InLink || ref.Label:
				set.Edits = append(set.Edits, change.Edit{Path: p.Path, Edit: paths.PathEdit(p.Doc, ref, path)})
			default:
				bare = append(bare, text.Edit{Span: ref.Span, New: path})
			}
		}
		set.write(snapshot.View, p.Path, bare)
		if p.IsSkill() {
			set.Edits = append(set.Edits, relisted(snapshot.View, p.Owner.Dir, set.moved)...)
		}
	}
}

func (set *Renaming) moved(path string) string { return change.After(set.Moves, path) }

// repoint returns the new paths, without quotes or escapes.
func (set *Renaming) repoint(paths []xref.LoosePath) (bare []text.Edit) {
	for _, p := range paths {
		if path, ok := p.After(set.moved); ok {
			bare = append(bare, text.Edit{Span: p.Span, New: path})
		}
	}
	return bare
}

// write adds the edits that put paths into a file, each as its place needs it.
func (set *Renaming) write(view *files.View, path string, bare []text.Edit) {
	edits, unquotable := quoting.Edits(path, view.Read(path), bare)
	for _, edit := range edits {
		set.Edits = append(set.Edits, change.Edit{Path: path, Edit: edit})
	}
	for _, span := range unquotable {
		set.Unquotable = append(set.Unquotable, paths.Target{Path: path, Span: span})
	}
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
