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

// fixes returns the fixed texts by real path. A link that leads out of the
// checked paths is not followed, a file that is not UTF-8 is left alone, and the user is told.
func (a *app) fixes(snapshot *workspace.Snapshot, paths []string) map[string]string {
	trees := make([]string, len(paths))
	for i, path := range paths {
		if owner, ok := snapshot.Owner(path); ok && !snapshot.View.IsFolder(path) {
			path = owner.Dir
		} else if !snapshot.View.IsFolder(path) {
			path = filepath.Dir(path)
		}
		trees[i] = snapshot.View.Real(path)
	}
	reasons := map[string]message.Message{}
	var isUTF8 memo.Table[string, bool]
	_, texts := snapshot.Fixed(paths, func(file string) bool {
		if !slices.ContainsFunc(trees, func(tree string) bool { return files.Within(tree, file) }) {
			reasons[file] = message.New("it lies outside the checked paths. To fix it, name its folder too.")
		} else if !isUTF8.Get(file, func(string) bool { return change.IsUTF8(snapshot.View.Read(file).Text) }) {
			reasons[file] = message.New("it is not UTF-8. To fix it, save it as UTF-8 first.")
		}
		return reasons[file].IsZero()
	})
	for _, file := range slices.Sorted(maps.Keys(reasons)) {
		a.out.Warn(message.New("left %s alone: %s", terminal.Printable(a.realPathOf(snapshot.View, file)), reasons[file]))
	}
	return texts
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
		default: // it has to apply, byte for byte, and may end up in a log
			a.out.Warn(message.New("left %s out of the patch, which would show a key. Remove the key, or use --fix.", name))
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

// realPathOf shows a path without symbolic links relative to the working directory, which may have some.
func (a *app) realPathOf(view *files.View, path string) message.Path {
	return terminal.Paths{Dir: view.Real(a.Dir)}.PathOf(path)
}
