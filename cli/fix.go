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
func (a *app) fixes(snapshot *workspace.Snapshot, paths []string, withGuesses bool) (texts map[string]string) {
	trees := make([]string, len(paths))
	for i, path := range paths {
		trees[i] = snapshot.View.Real(folderToFix(snapshot, path))
	}
	reasons := map[string]message.Message{}
	var isUTF8 memo.Table[string, bool]
	allow := func(file string) bool {
		if !slices.ContainsFunc(trees, func(tree string) bool { return files.Within(tree, file) }) {
			reasons[file] = message.New("it is outside the checked paths. To fix it, name its folder too.")
		} else if err := snapshot.View.Read(file).Err; err != nil {
			reasons[file] = message.New("%s.", err)
		} else if !isUTF8.Get(file, func(string) bool { return change.IsUTF8(snapshot.View.Read(file).Text) }) {
			reasons[file] = message.New("it is not UTF-8. To fix it, save it as UTF-8 first.")
		}
		return reasons[file].IsZero()
	}
	if withGuesses {
		guessed := snapshot.Guessed(paths, allow)
		texts = guessed.Texts
		for _, file := range slices.Sorted(maps.Keys(guessed.Refused)) {
			a.out.WarnLine(message.New("left out a guess for %s: %s", a.realPathOf(snapshot.View, file), guessed.Refused[file]))
		}
	} else {
		_, texts = snapshot.Fixed(paths, allow)
	}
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

// printDiff prints the patch that gives files new texts.
func (a *app) printDiff(view *files.View, texts map[string]string) {
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		name := terminal.Printable(a.realPathOf(view, path))
		patch, ok := a.patch(name, name, view.Read(path).Text, texts[path])
		if !ok {
			a.out.Warn(message.New("left %s out of the patch, because the patch would show a key. Remove the key, or use --fix.", name))
		}
		a.out.Printf("%s", patch)
	}
}

// patch returns the patch for one file. If that would show a key, there is none except for a terminal: a masked patch
// would not apply, and an unmasked one could put the key into a log.
func (a *app) patch(from, to message.Path, old, now string) (string, bool) {
	unified := func(old, now string) string { return udiff.Unified("a/"+from.Shown, "b/"+to.Shown, old, now) }
	switch masked := unified(text.MaskFile(from.Full, old), text.MaskFile(from.Full, now)); {
	case a.Terminal:
		return text.PrintableLines(masked), true
	case masked == unified(old, now):
		return masked, true
	default:
		return "", false
	}
}

// applyFixes writes the fixes, and returns a snapshot of the result.
func (a *app) applyFixes(snapshot *workspace.Snapshot, texts map[string]string) *workspace.Snapshot {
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
