package files

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"testing"
	"weak"
)

func TestAViewGivesItsFirstTextOrErrChanged(t *testing.T) {
	refused := 0
	for seed := range uint64(40) {
		p, view := newPlayground(t, seed), NewView()
		for range 12 {
			p.change()
		}
		first := map[string]string{}
		for _, path := range p.paths {
			if file := view.Scratch(p.root).Read(path); file.Err == nil {
				first[path] = file.Text
			}
		}
		for range 12 {
			p.change()
		}
		for path, text := range first {
			now, again := NewView().Read(view.Real(path)), view.Read(path)
			isSame := now.Err == nil && now.Text == text
			if isSame && again.Text != text || !isSame && !errors.Is(again.Err, ErrChanged) {
				t.Fatalf("after %v, %s reads %q, %v", p.log, path, again.Text, again.Err)
			}
			if !isSame {
				refused++
			}
		}
		p.expect(view.Forget(p.root), p.answers(NewView()))
	}
	if refused == 0 {
		t.Error("no file changed")
	}
}

func TestAScratchViewReadsOnceAndKeepsOnlyTextsFromElsewhere(t *testing.T) {
	root := NewView().Real(t.TempDir())
	own, other := Child(root, "own"), Child(root, "other")
	replace(t, own, "own")
	replace(t, other, "other")
	view, counter := NewCountingView()
	scratch := view.Scratch(own)
	file := scratch.Read(own)
	if scratch.Read(own) != file || view.Version(own) != file.Version() || scratch.Read(other) != view.Read(other) {
		t.Error("the views disagree")
	}
	if opened := counter.Opened(); opened[own] != 1 || opened[other] != 1 {
		t.Errorf("it opened %v", opened)
	}
	dropped := weak.Make(file)
	runtime.GC()
	if dropped.Value() != nil || view.KnownVersion(own) == nil {
		t.Error("the view should keep the version, and not the text")
	}
}

func TestNoTextIsKeptUnlessItWasRead(t *testing.T) {
	root := NewView().Real(t.TempDir())
	path := Child(root, "a.md")
	for name, change := range map[string]func(*View) *View{
		"nothing": func(v *View) *View { return v },
		"a save":  func(v *View) *View { return v.Forget(replace(t, path, "second")...) },
		"closing": func(v *View) *View { return v.WithBuffers(map[string]string{path: "first"}).WithoutBuffer(path) },
		"a revision": func(v *View) *View {
			return v.MountVersion(root, Tree{"a.md": NodeOf("first")}, func(path string) string { return path })
		},
	} {
		replace(t, path, "first")
		view := NewView()
		_, _ = view.List(root)
		before := view.Version(path)
		after := change(view).Version(path)
		if before.kept.Load() != nil || after.kept.Load() != nil || (before == after) != (name != "a save") {
			t.Errorf("after %s, a text is kept or the version is wrong", name)
		}
	}

	open := NewView().WithBuffers(map[string]string{path: "first"})
	buffer, closed := weak.Make(open.Read(path)), open.WithoutBuffer(path)
	runtime.GC()
	if buffer.Value() != nil || closed.Read(path).Text == "" {
		t.Error("a closed buffer is kept")
	}
}

func TestAViewKeepsLittleForEachFolder(t *testing.T) {
	const folders, limit = 1000, 550
	root := NewView().Real(t.TempDir())
	tree := Tree{}
	for i := range folders {
		for _, name := range []string{"MAIN.md", "references/guide.md", "scripts/run.py", "assets/form.txt"} {
			tree[fmt.Sprintf("task-%05d/%s", i, name)] = NodeOf("text")
		}
	}
	view := NewView().Mount(root, tree)
	before := liveBytes()
	Walker{View: view, Way: always, Landmark: "MAIN.md", Visit: func(dir string, entries []Entry, _ error) {
		for _, e := range entries {
			if e.Kind == Regular {
				view.Version(Child(dir, e.Name))
				view.Exists(Child(Child(dir, "absent"), e.Name))
			}
		}
	}}.Walk(root)
	each := (liveBytes() - before) / folders
	t.Logf("%d bytes for each folder", each)
	if each > limit {
		t.Errorf("that is more than %d", limit)
	}
	runtime.KeepAlive(view)
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestAFileBelowAFolderThatWasMissingOutdatesTheView(t *testing.T) {
	root, view := NewView().Real(t.TempDir()), NewView()
	replace(t, Child(root, "mark"), "text")
	Walker{View: view, Way: always, Landmark: "mark", Visit: func(string, []Entry, error) {}}.Walk(root)
	path := Child(Child(root, "new"), "file")
	existed := view.Exists(path)
	if err := os.Mkdir(Parent(path), 0o755); err != nil {
		t.Fatal(err)
	}
	replace(t, path, "text")
	if existed || !view.Outdated(path, true) || !view.Forget(path).IsFile(path) {
		t.Error("the new file is not noticed")
	}
}
