package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func linkTo(target string) Node {
	node := NodeOf(target)
	node.Mode = fs.ModeSymlink
	return node
}

// treeOf copies a folder of the disk.
func treeOf(t *testing.T, root string) Tree {
	t.Helper()
	tree := Tree{}
	err := filepath.WalkDir(root, func(path string, e fs.DirEntry, err error) error {
		switch name, _ := Below(root, path); {
		case err != nil:
		case e.IsDir():
			tree[name] = Node{Mode: fs.ModeDir}
		case isLink(e.Type()):
			tree[name] = linkTo(NewView().Target(path))
		default:
			tree[name] = NodeOf(NewView().Read(path).Text)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestAMountedTreeEqualsTheSameFilesOnTheDisk(t *testing.T) {
	for seed := range uint64(60) {
		p := newPlayground(t, seed)
		for range 14 {
			p.change()
		}
		want, whole := p.answers(NewView()), treeOf(t, p.root)
		if part := Child(p.root, "a"); NewView().Stat(part) == (Entry{Name: "a", Kind: Folder}) {
			tree := treeOf(t, part)
			if err := os.RemoveAll(part); err != nil {
				t.Fatal(err)
			}
			p.note("mount", part)
			p.expect(NewView().Mount(part, tree), want)
			p.expect(NewView().Overlay(part, tree).Forget(), want)
		}
		for range 8 {
			p.change()
		}
		p.note("mount all")
		p.expect(NewView().Mount(p.root, whole), want)
	}
}

func TestAnOverlayKeepsOtherNamesAndReadsOnlyWhatIsAskedFor(t *testing.T) {
	root := NewView().Real(t.TempDir())
	at := func(name string) string { return filepath.Join(root, name) }
	replace(t, at("kept"), "disk")
	replace(t, at("both"), "disk")
	script, large := NodeOf("tree"), strings.Repeat("x", MaxSize+1)
	script.Mode = 0o755
	view := NewView().Overlay(root, Tree{
		"both": script, "large": NodeOf(large), "in/link": linkTo("../kept"),
		"lazy": {Content: func() (string, error) { t.Error("it was read"); return "", nil }},
	})
	entries, err := view.List(root)
	if err != nil || len(entries) != 5 || !view.IsFile(at("lazy")) {
		t.Errorf("it lists %v, %v", entries, err)
	}
	if view.Read(at("both")).Text != "tree" || view.Read(at("in/link")).Text != "disk" || view.Target(at("in/link")) != "../kept" {
		t.Error("the tree does not overlay the disk")
	}
	if !view.IsExecutable(at("both")) || view.IsExecutable(at("large")) {
		t.Error("the modes are lost")
	}
	stream, err := view.Open(at("large"))
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Close()
	all, _ := io.ReadAll(stream)
	if string(all) != large || !errors.Is(view.Read(at("large")).Err, ErrTooLarge) {
		t.Error("Open should accept a large file, and Read should refuse it")
	}
}
