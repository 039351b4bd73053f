package compare

import (
	"context"
	"slices"

	"skillsp/analysis/finding"
	"skillsp/analysis/references"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/files"
	"skillsp/schema/skill"
)

// Place is a line of a file.
type Place struct {
	Path string
	Line int
}

// AddStillNamed gives each change that removes or renames something the places in a later snapshot that still
// have its name.
func (r Result) AddStillNamed(after *workspace.Snapshot, dir string, removed references.Removed) {
	if len(removed) == 0 {
		return
	}
	searched := xref.FilesAround(after, files.Child(dir, skill.FileName)) // the search starts at a file
	isProse := func(f xref.File) bool { return skill.IsMarkdown(f.Path) }
	type use struct {
		of string
		at Place
	}
	find := func(own *workspace.Snapshot, f xref.File) (found []use) {
		lineOf := finding.LineFinder(own.View)
		for _, u := range removed.UsesIn(own.View, f.Path) {
			found = append(found, use{own.View.Real(removed[u.Name].Path), Place{u.Path, lineOf(u.Path, u.Span)}})
		}
		return slices.Compact(found)
	}
	byOldPath := map[string][]Place{}
	for _, u := range xref.Gather(context.Background(), after, slices.Concat(searched.Pages, searched.Others), isProse, find) {
		byOldPath[u.of] = append(byOldPath[u.of], u.at)
	}
	for i, c := range r.Changes {
		if c.Kind == Removed {
			r.Changes[i].StillNamed = byOldPath[after.View.Real(c.Path)]
		}
	}
}
