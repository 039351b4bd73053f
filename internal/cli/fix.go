package cli

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/natefinch/atomic"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/internal/workspace"
)

// fixes returns the fixed texts by real path. A link that leads out of the
// checked paths is not followed.
func fixes(snapshot *workspace.Snapshot, paths []string) map[string]string {
	trees := make([]string, len(paths))
	for i, path := range paths {
		if owner, ok := snapshot.Owner(path); ok && !snapshot.View.IsFolder(path) {
			path = owner.Dir
		} else if !snapshot.View.IsFolder(path) {
			path = filepath.Dir(path)
		}
		trees[i] = snapshot.View.Real(path)
	}
	_, texts := snapshot.Fixed(paths, func(file string) bool {
		return slices.ContainsFunc(trees, func(tree string) bool { return files.Within(tree, file) })
	})
	return texts
}

func (a *app) printDiff(snapshot *workspace.Snapshot, paths []string) {
	texts := fixes(snapshot, paths)
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		name := text.Printable(files.Show(snapshot.View.Real(a.Dir), path))
		patch := udiff.Unified("a/"+name, "b/"+name, snapshot.View.Read(path).Text, texts[path])
		if a.Terminal {
			patch = text.PrintableLines(patch) // anywhere else it has to apply, byte for byte
		}
		a.printf("%s", patch)
	}
}

// applyFixes writes the fixes, and returns a snapshot of the result.
func (a *app) applyFixes(snapshot *workspace.Snapshot, paths []string) *workspace.Snapshot {
	texts := fixes(snapshot, paths)
	if len(texts) == 0 {
		return snapshot
	}
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		name := files.Show(snapshot.View.Real(a.Dir), path)
		if err := replaceFile(path, snapshot.View.Read(path).Text, texts[path]); err != nil {
			a.warn("cannot fix %s: %s", name, err)
		} else {
			a.warn("fixed %s", name)
		}
	}
	return snapshot.Forget()
}

// replaceFile writes a file at once and keeps its mode, if it still holds before.
func replaceFile(path, before, after string) error {
	now, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if string(now) != before {
		return errors.New("it changed during the check")
	}
	return atomic.WriteFile(path, strings.NewReader(after))
}
