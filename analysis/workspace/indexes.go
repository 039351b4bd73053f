package workspace

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/git"
	"skillsp/internal/memo"
	"skillsp/resolve"
	"skillsp/schema/config"
)

// indexes is what snapshots share while only the content of Markdown files changes.
type indexes struct {
	configs      memo.Table[string, *config.Config]   // by folder
	walks        memo.Table[string, []string]         // the subjects, by the folder that was walked
	plugins      memo.Table[string, []resolve.Plugin] // likewise
	skillLists   memo.Table[string, skillList]        // likewise
	ignored      memo.Table[string, bool]             // by the path of a file with a key
	repositories memo.Table[string, *git.Repository]  // by the top of the working tree

	// These depend on Markdown, so each is corrected for what was edited since its baseline.
	names       memo.Table[folderIn, *nameIndex]
	uninstalled memo.Table[string, *uninstalledIndex] // by scope
}

// onlyMarkdownDiffers reports whether two views differ in nothing but the content of Markdown files.
func onlyMarkdownDiffers(a, b *files.View) bool {
	changed, ok := a.Changed(b)
	return ok && !slices.ContainsFunc(changed, func(path string) bool { return filepath.Ext(path) != ".md" })
}

// SameAs reports whether two snapshots are sure to give the same answers, as
// those before and after a file is opened or saved do.
func (s *Snapshot) SameAs(other *Snapshot) bool {
	changed, ok := s.View.Changed(other.View)
	return ok && len(changed) == 0 && s.indexes == other.indexes
}

// baseline is the view in which some files were indexed.
type baseline struct {
	view   *files.View
	byReal map[string][]string // links give a file several paths
}

func newBaseline(view *files.View, paths []string) baseline {
	b := baseline{view, make(map[string][]string, len(paths))}
	for _, path := range paths {
		b.byReal[view.Real(path)] = append(b.byReal[view.Real(path)], path)
	}
	return b
}

// editedIn returns the indexed files whose content may differ in a view. If that cannot be known, ok is false.
func (b baseline) editedIn(view *files.View) (paths []string, ok bool) {
	changed, ok := view.Changed(b.view)
	for _, path := range changed {
		paths = append(paths, b.byReal[path]...)
	}
	return paths, ok
}
