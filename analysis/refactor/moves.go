package refactor

import (
	"context"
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
// target when files or folders move. They are made before the moves. It fails only if ctx ends.
func Moved(ctx context.Context, snapshot *workspace.Snapshot, moves []change.Move) (Renaming, error) {
	set := Renaming{Set: change.Set{Moves: moves}}
	if len(moves) > 0 {
		set.followPaths(ctx, snapshot)
		set.followIDs(ctx, snapshot)
		set.skipOtherEncodings(ctx, snapshot, moves[0].From, movedNames(moves))
	}
	if ctx.Err() != nil {
		return Renaming{}, ctx.Err()
	}
	return set, nil
}

// movedPaths returns the edits to paths alone.
func movedPaths(ctx context.Context, snapshot *workspace.Snapshot, moves []change.Move) []change.Edit {
	set := Renaming{Set: change.Set{Moves: moves}}
	set.followPaths(ctx, snapshot)
	return set.Edits
}

// followPaths adds the edits that keep paths on their targets.
func (set *Renaming) followPaths(ctx context.Context, snapshot *workspace.Snapshot) {
	if len(set.Moves) == 0 {
		return
	}
	var moving []string
	for _, move := range set.Moves {
		moving = append(moving, move.From)
	}
	searched, wanted := xref.FilesAround(snapshot, set.Moves[0].From), xref.Reaching(snapshot, moving...)
	follow := func(own *workspace.Snapshot, f xref.File) []Renaming {
		part := Renaming{Set: change.Set{Moves: set.Moves}}
		if f.Skill != "" {
			part.followInPage(f.Page(own), wanted.Lines(f))
		} else {
			part.write(own.View, f.Path, part.repoint(xref.PathsOutside(own, f.Path, wanted.Lines(f))))
		}
		return []Renaming{part}
	}
	for _, part := range xref.Gather(ctx, snapshot, slices.Concat(searched.Others, searched.Pages), wanted.Passes, follow) {
		set.Edits = append(set.Edits, part.Edits...)
		set.Unquotable = append(set.Unquotable, part.Unquotable...)
	}
}

func (set *Renaming) followInPage(p xref.Page, lines xref.LineFilter) {
	loose := p.LoosePaths(lines)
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
	set.write(p.Snapshot.View, p.Path, bare)
	if p.IsSkill() {
		set.Edits = append(set.Edits, relisted(p.Snapshot.View, p.Owner.Dir, set.moved)...)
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
