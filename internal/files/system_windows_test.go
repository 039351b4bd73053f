package files

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestAJunctionIsALink(t *testing.T) {
	root := NewView().Real(t.TempDir())
	target, junction := filepath.Join(root, "target"), filepath.Join(root, "junction")
	if err := os.MkdirAll(filepath.Join(target, "a"), 0o750); err != nil {
		t.Fatal(err)
	}
	out, _ := exec.CommandContext(t.Context(), "cmd", "/c", "mklink", "/J", junction, target).CombinedOutput()
	if _, err := os.Lstat(junction); err != nil {
		t.Skipf("this system makes no junctions: %s", out)
	}
	view := NewView()
	got := view.Stat(junction)
	if !got.Link || got.Kind != Folder {
		t.Errorf("it is %+v", got)
	}
	if got := view.Real(filepath.Join(junction, "a")); got != filepath.Join(target, "a") {
		t.Errorf("it leads to %s", got)
	}
}

func TestWhatIsOpenCanBeRenamed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a")
	if err := os.Mkdir(dir, 0o750); err != nil {
		t.Fatal(err)
	}
	file, err := open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if err := os.Rename(dir, dir+"b"); err != nil {
		t.Error(err)
	}
}
