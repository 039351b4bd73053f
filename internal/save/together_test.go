package save_test

import (
	"os"
	"path/filepath"
	"testing"

	"skillsp/internal/change"
	"skillsp/internal/save"
)

func TestAFailedStepTakesBackTheEarlierOnes(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	names := []string{"a", "b", "taken"}
	for _, name := range names {
		if err := os.WriteFile(at(name), []byte(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		before string
		moves  []change.Move
	}{
		{before: "another text"},
		{before: "b", moves: []change.Move{{From: at("a"), To: at("c")}, {From: at("b"), To: at("taken")}}},
	} {
		texts := []save.Replacement{{Path: at("a"), Before: "a", After: "new"}, {Path: at("b"), Before: c.before, After: "new"}}
		failures := save.Together(texts, c.moves)
		if len(failures) != 1 || failures[0].Path != at("b") {
			t.Errorf("got the failures %v", failures)
		}
		for _, name := range names {
			if data, err := os.ReadFile(at(name)); string(data) != name {
				t.Errorf("%s holds %q: %v", name, data, err)
			}
		}
		if entries, _ := os.ReadDir(dir); len(entries) != len(names) {
			t.Errorf("the folder holds %v", entries)
		}
	}
}
