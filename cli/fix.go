package cli

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"skillsp/analysis/workspace"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/save"
	"skillsp/internal/text"
)

// fixes returns the fixed texts by real path. It leaves a file alone, and warns about it,
// if the file has changed meanwhile, if it is not UTF-8, or if a symbolic link to it leads out of the checked paths.
func (a *app) fixes(snapshot *workspace.Snapshot, paths []string) map[string]string {
	trees := make([]string, len(paths))
	for i, path := range paths {
		trees[i] = snapshot.View.Real(folderToFix(snapshot, path))
	}
	reasons := map[string]message.Message{}
	var isUTF8 memo.Table[string, bool]
	_, texts := snapshot.Fixed(paths, func(file string) bool {
		if !slices.ContainsFunc(trees, func(tree string) bool { return files.Within(tree, file) }) {
			reasons[file] = message.New("it is outside the checked paths. To fix it, name its folder too.")
		} else if err := snapshot.View.Read(file).Err; err != nil {
			reasons[file] = message.New("%s.", err)
		} else if !isUTF8.Get(file, func(string) bool { return change.IsUTF8(snapshot.View.Read(file).Text) }) {
			reasons[file] = message.New("it is not UTF-8. To fix it, save it as UTF-8 first.")
		}
		return reasons[file].IsZero()
	})
	for _, file := range slices.Sorted(maps.Keys(reasons)) {
		a.out.Warn(message.New("did not change %s: %s", terminal.Printable(a.realPathOf(snapshot.View, file)), reasons[file]))
	}
	return texts
}

// folderToFix returns the folder whose files may be fixed when the user names a path.
func folderToFix(snapshot *workspace.Snapshot, path string) string {
	if snapshot.View.IsFolder(path) {
		return path
	}
	if owner, ok := snapshot.Owner(path); ok {
		return owner.Dir
	}
	return filepath.Dir(path)
}

func (a *app) printDiff(snapshot *workspace.Snapshot, paths []string) {
	texts := a.fixes(snapshot, paths)
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		name := terminal.Printable(a.realPathOf(snapshot.View, path))
		old := snapshot.View.Read(path).Text
		masked := udiff.Unified("a/"+name.Shown, "b/"+name.Shown, text.MaskFile(path, old), text.MaskFile(path, texts[path]))
		switch {
		case a.Terminal:
			a.out.Printf("%s", text.PrintableLines(masked))
		case masked == udiff.Unified("a/"+name.Shown, "b/"+name.Shown, old, texts[path]):
			a.out.Printf("%s", masked)
		default: // A masked patch would not apply, and an unmasked one could put the key into a log.
			a.out.Warn(message.New("left %s out of the patch, because the patch would show a key. Remove the key, or use --fix.", name))
		}
	}
}

// applyFixes writes the fixes, and returns a snapshot of the result.
func (a *app) applyFixes(snapshot *workspace.Snapshot, paths []string) *workspace.Snapshot {
	texts := a.fixes(snapshot, paths)
	if len(texts) == 0 {
		return snapshot
	}
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		name := a.realPathOf(snapshot.View, path)
		if err := save.Edit(path, snapshot.View.Read(path).Text, texts[path]); err != nil {
			a.out.Warn(message.New("cannot fix %s: %s", name, err))
		} else {
			a.out.Warn(message.New("fixed %s", name))
		}
	}
	return snapshot.Forget()
}

// realPathOf is PathOf for a path whose symbolic links are resolved. It resolves the links in the working directory too.
func (a *app) realPathOf(view *files.View, path string) message.Path {
	return terminal.Paths{Dir: view.Real(a.Dir)}.PathOf(path)
}
