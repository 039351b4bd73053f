package watch

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// The inner folders get no event of their own when the outer ones are renamed.
func TestAWatchedFolderTakesThePlaceOfAnother(t *testing.T) {
	top := t.TempDir()
	at := func(name string) string { return filepath.Join(top, name) }
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.MkdirAll(at("a/inner"), 0o750))
	must(os.MkdirAll(at("b/inner"), 0o750))
	sw, err := newSystemWatcher()
	must(err)
	defer func() { must(sw.notify.Close()) }()
	sw.add([]string{at("a/inner"), at("b/inner")})

	must(os.Rename(at("a"), at("c")))
	must(os.Rename(at("b"), at("a")))
	if unwatched := sw.add([]string{at("a/inner"), at("c/inner")}); !slices.Contains(unwatched, at("c/inner")) {
		t.Error("a folder counts as watched, but its events come under its old path")
	}
	for _, dir := range []string{"a/inner", "b/inner", "c/inner"} {
		sw.remove(at(dir))
	}
	if left := sw.notify.WatchList(); len(left) > 0 {
		t.Errorf("still watched: %v", left)
	}
}
