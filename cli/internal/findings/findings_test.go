package findings

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"skillsp/analysis/finding"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/files"
	"skillsp/internal/text"
)

// findingIn writes a file whose second line is "one two", and returns a finding on "two".
func findingIn(t *testing.T, path, rest string) finding.Finding {
	if err := os.WriteFile(path, []byte("first\none two\n"+rest), 0o600); err != nil {
		t.Fatal(err)
	}
	return finding.Finding{Path: path, Span: text.Span{Start: 10, End: 13}}
}

func TestAFindingInAChangedFileHasNoExcerpt(t *testing.T) {
	dir, view := t.TempDir(), files.NewView()
	found := []finding.Finding{findingIn(t, filepath.Join(dir, "a.md"), ""), findingIn(t, filepath.Join(dir, "b.md"), "")}
	for _, f := range found {
		view.Version(f.Path)
	}
	findingIn(t, found[1].Path, "changed")

	located := Locate(view, terminal.Paths{Dir: dir}, found, Excerpts)
	if same := located[0]; same.Line != 2 || same.Column != 5 || same.excerpt != (excerpt{"one two", 4, 3}) {
		t.Errorf("the finding in the unchanged file is %+v", same)
	}
	if changed := located[1]; changed.Path != "b.md" || changed.Line != 1 || changed.Column != 1 || changed.excerpt != (excerpt{}) {
		t.Errorf("the finding in the changed file is %+v", changed)
	}
}

func TestLocateKeepsNoText(t *testing.T) {
	const count, size = 20, 200 << 10
	dir, view := t.TempDir(), files.NewView()
	var found []finding.Finding
	for i := range count {
		f := findingIn(t, filepath.Join(dir, strconv.Itoa(i)+".md"), strings.Repeat("\n", size))
		f.Span.Start = 6 // the whole line, so that the excerpt needs no joining
		found = append(found, f)
	}
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := live()
	located := Locate(view, terminal.Paths{Dir: dir}, found, Excerpts)
	if kept := live() - before; kept > count*size/4 {
		t.Errorf("%d bytes are kept for %d findings", kept, count)
	}
	runtime.KeepAlive(view)
	runtime.KeepAlive(located)
}
