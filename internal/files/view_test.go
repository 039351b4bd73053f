package files

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// playground is a small folder tree that changes at random.
type playground struct {
	t     *testing.T
	r     *rand.Rand
	root  string
	paths []string
	log   []string
}

func newPlayground(t *testing.T, seed uint64) *playground {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	link := filepath.Join(t.TempDir(), "link")
	_ = os.Symlink("nothing", link) // Wine 8 makes nothing and reports success
	if _, err := os.Lstat(link); err != nil {
		t.Skip("this system makes no symbolic links")
	}
	p := &playground{t: t, r: rand.New(rand.NewPCG(seed, 0)), root: root}
	for _, name := range []string{"a", "b", "邮 c", "a/a", "a/b", "b/a", "邮 c/a", "a/a/b", "b/a/b"} {
		p.paths = append(p.paths, filepath.Join(root, name))
	}
	return p
}

func (p *playground) pick() string { return p.paths[p.r.IntN(len(p.paths))] }

func (p *playground) note(words ...string) {
	p.log = append(p.log, strings.ReplaceAll(strings.Join(words, " "), p.root, ""))
}

// change alters one path on the disk, and returns it.
func (p *playground) change() string {
	path := p.pick()
	var err error
	switch p.r.IntN(5) {
	case 0:
		p.note("remove", path)
		err = os.RemoveAll(path)
	case 1:
		target := p.pick()
		p.note("link", path, "to", target)
		err = os.Symlink(target, path)
	case 2:
		p.note("write", path)
		err = os.WriteFile(path, fmt.Append(nil, len(p.log)), 0o644)
	default:
		p.note("make folder", path)
		err = os.MkdirAll(path, 0o755)
	}
	if err != nil {
		p.note("(refused)")
	}
	return path
}

// answers runs every query on a view. The order is random, because the view's caches depend on each other.
func (p *playground) answers(v *View) []string {
	if p.r.IntN(4) == 0 {
		Walker{View: v, Way: always, Visit: func(string, []Entry, error) {}}.Walk(p.root)
	}
	all := make([]string, 3*len(p.paths))
	for _, i := range p.r.Perm(len(all)) {
		path := p.paths[i/3]
		switch i % 3 {
		case 0:
			scratch := v.Scratch(p.pick())
			all[i] = fmt.Sprint(path, " is ", scratch.Stat(path), " at ", v.Real(path))
		case 1:
			var version *Version
			reader := v
			switch p.r.IntN(4) {
			case 0:
				reader = v.Scratch(p.pick())
			case 1:
				version = v.Version(path)
			}
			file := reader.Read(path)
			if version != nil && version != file.Version() {
				p.t.Fatalf("after %v, %s has two versions", p.log, path)
			}
			all[i] = fmt.Sprint(path, " reads ", file.Text, file.Err)
		default:
			entries, err := v.List(path)
			all[i] = fmt.Sprint(path, " lists ", entries, err != nil)
		}
	}
	return all
}

func (p *playground) expect(v *View, want []string) {
	p.t.Helper()
	for i, got := range p.answers(v) {
		if got != want[i] {
			p.t.Fatalf("after %s\ngot  %s\nwant %s", strings.Join(p.log, "; "), got, want[i])
		}
	}
}

func TestForgettingAChangeEqualsAFreshView(t *testing.T) {
	for seed := range uint64(60) {
		p, view := newPlayground(t, seed), NewView()
		for range 20 {
			before := p.answers(view)
			next := view.Forget(p.change())
			p.expect(next, p.answers(NewView()))
			p.expect(view, before)
			view = next
		}
	}
}

func TestBuffersOverlayTheDisk(t *testing.T) {
	for seed := range uint64(100) {
		p := newPlayground(t, seed)
		for range 8 {
			p.change()
		}
		disk, path := NewView(), p.pick()
		if disk.IsFolder(path) {
			continue
		}
		before := p.answers(disk)
		p.note("open", path)
		view := disk.WithBuffers(map[string]string{path: "first"}).WithBuffers(map[string]string{path: "unsaved"})
		for _, alias := range p.paths {
			if disk.Real(alias) == disk.Real(path) && (view.Read(alias).Text != "unsaved" || !view.IsFile(alias)) {
				t.Fatalf("after %v, %s does not show the buffer", p.log, alias)
			}
		}
		if entries, _ := view.List(filepath.Dir(path)); !slices.Contains(entries, view.Stat(path)) {
			t.Fatalf("after %v, the folder lists %v", p.log, entries)
		}
		p.expect(view.Forget(), p.answers(view))
		p.expect(disk, before)
		p.expect(view.WithoutBuffer(path), before)
	}
}

func TestClosingABufferAfterAChangeEqualsAFreshView(t *testing.T) {
	for seed := range uint64(100) {
		p := newPlayground(t, seed)
		for range 8 {
			p.change()
		}
		path := p.pick()
		p.note("open", path)
		view := NewView().WithBuffers(map[string]string{path: "unsaved"})
		for range 4 {
			p.answers(view)
			view = view.Forget(p.change())
			if got := view.Read(path); got.Text != "unsaved" {
				t.Fatalf("after %v, the open file reads %q, %v", p.log, got.Text, got.Err)
			}
		}
		p.expect(view.WithoutBuffer(path), p.answers(NewView()))
	}
}
