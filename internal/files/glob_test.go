package files

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAGlobDependsOnNoFolderAboveItsStart(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	dir, guide := filepath.Join(root, "project", "skill"), filepath.Join(root, "project", "docs", "guide")
	for _, folder := range []string{dir, guide} {
		if err := os.MkdirAll(folder, 0o750); err != nil {
			t.Fatal(err)
		}
	}
	view := NewView()
	for pattern, want := range map[string][]string{"../docs/*": {guide}, "../Docs/*": nil, "../skill": {dir}, "evals/*": nil} {
		if got := slices.Collect(view.Glob(dir, pattern)); !slices.Equal(got, want) {
			t.Errorf("%s matches %q, want %q", pattern, got, want)
		}
	}
	if view.Outdated(filepath.Join(root, "other"), true) {
		t.Error("a new file beside the project outdates the view")
	}
	if !view.Outdated(filepath.Join(dir, "evals"), true) {
		t.Error("a new folder that a pattern names does not outdate the view")
	}
}
