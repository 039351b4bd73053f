package files

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"
)

// replace saves a file as many editors do, and returns the paths of the events.
func replace(t *testing.T, path, text string) []string {
	t.Helper()
	temporary := fmt.Sprintf("%s.%.8s.tmp", path, text)
	if err := errors.Join(os.WriteFile(temporary, []byte(text), 0o644), os.Rename(temporary, path)); err != nil {
		t.Fatal(err)
	}
	return []string{temporary, path}
}

func TestRandomWorkEqualsAFreshViewAndChangedIsComplete(t *testing.T) {
	kept := 0
	for seed := range uint64(60) {
		p := newPlayground(t, seed)
		for range 8 {
			p.change()
		}
		view, open := NewView(), map[string]string{}
		var history []*View
		for step := range 30 {
			p.answers(view)
			_, _ = view.List(p.root)
			history = append(history, view)
			path, text, disk := p.pick(), fmt.Sprint(step%4), NewView()
			// A fresh view cannot know which of two buffers for one file was edited last.
			clashes := func(path string) bool {
				return slices.ContainsFunc(slices.Collect(maps.Keys(open)), func(other string) bool {
					a, b := NewView().Real(path), NewView().Real(other)
					return other != path && (Within(a, b) || Within(b, a) || Within(path, other) || Within(other, path))
				})
			}
			switch n := p.r.IntN(8); {
			case n < 2:
				p.note("edit", path)
				open[path], view = text, view.WithBuffers(map[string]string{path: text})
			case n < 4:
				p.note("close", path)
				delete(open, path)
				view = view.WithoutBuffer(path)
			case n < 7 && disk.IsFile(path):
				p.note("save", path)
				view = view.Forget(replace(t, disk.Real(path), text)...)
			default:
				view = view.Forget(p.change())
			}
			for _, path := range slices.Sorted(maps.Keys(open)) {
				if clashes(path) {
					p.note("close", path)
					delete(open, path)
					view = view.WithoutBuffer(path)
				}
			}
			p.expect(view, p.answers(NewView().WithBuffers(open)))
			for _, old := range history {
				changed, ok := view.Changed(old)
				back, _ := old.Changed(view)
				if ok != (view.Layout == old.Layout) || !slices.Equal(changed, back) {
					t.Fatalf("after %v, Changed gives %v, %v and backwards %v", p.log, changed, ok, back)
				}
				for _, path := range p.paths {
					if ok && view.Read(path).Version() != old.Read(path).Version() && !slices.Contains(changed, view.Real(path)) {
						t.Fatalf("after %v, %v is missing %s", p.log, changed, path)
					}
				}
				kept += len(changed)
			}
		}
	}
	if kept < 100 {
		t.Errorf("only %d changes kept their Layout", kept)
	}
}

func TestAChangeOfContentKeepsTheLayout(t *testing.T) {
	root := NewView().Real(t.TempDir())
	path := filepath.Join(root, "a.md")
	replace(t, path, "first")
	view := NewView()
	_, _ = view.List(root)
	view.Read(path)
	progress := view.Progress()
	step := func(what string, next *View, text string, changed ...string) {
		t.Helper()
		got, ok := next.Changed(view)
		if !ok || !slices.Equal(got, changed) || next.Read(path).Text != text ||
			next.Progress() != progress || !next.Outdated(path, false) {
			t.Fatalf("%s changes %v, %v and reads %q", what, got, ok, next.Read(path).Text)
		}
		view = next
	}
	step("opening", view.WithBuffers(map[string]string{path: "first"}), "first")
	step("an edit", view.WithBuffers(map[string]string{path: "second"}), "second", path)
	step("a save", view.Forget(replace(t, path, "second")...), "second")
	step("closing", view.WithoutBuffer(path), "second")
	step("another program", view.Forget(replace(t, path, "third")...), "third", path)

	early, nodes := weak.Make(view.Read(path)), nodesBelow(&view.tree.top)
	for i := range 50 {
		text := fmt.Sprint(i)
		view = view.WithBuffers(map[string]string{path: text}).Forget(replace(t, path, text)...)
	}
	runtime.GC()
	if early.Value() != nil || view.Progress() != progress || nodesBelow(&view.tree.top) != nodes {
		t.Error("edits and saves leave something behind")
	}
}

func TestANewFileIsNoticedThoughItWasAskedForBeforeItsEvent(t *testing.T) {
	for name, look := range map[string]func(v *View, root string){
		"a walk": func(v *View, root string) {
			Walker{View: v, Way: func(string) Way { return Usual }, Visit: func(string, []Entry, error) {}}.Walk(root)
		},
		"a link": func(v *View, root string) { v.Stat(Child(root, "link")) },
	} {
		root, view := newPlayground(t, 0).root, NewView()
		path := Child(root, "new")
		if err := os.Symlink(path, Child(root, "link")); err != nil {
			t.Fatal(err)
		}
		look(view, root)
		replace(t, path, strings.ToUpper(name))
		if !view.IsFile(path) || view.Forget(path).Layout == view.Layout {
			t.Errorf("what %s saw is kept", name)
		}
	}
}

func nodesBelow(n *node) (count int) {
	for child := range n.children() {
		count += 1 + nodesBelow(child)
	}
	return count
}
