package files

import (
	"maps"
	"path/filepath"
	"slices"

	"skillsp/internal/memo"
)

// WithBuffers returns a view in which the given paths contain the given texts. The files and their folders do not
// have to exist on the disk.
func (v *View) WithBuffers(texts map[string]string) *View {
	next := *v
	next.opened, next.buffers = map[string]*File{}, map[string]*File{}
	maps.Copy(next.opened, v.opened)
	maps.Copy(next.buffers, v.buffers)
	sameNames := true
	for path, text := range texts {
		at, file := v.Real(path), &File{Text: text}
		if len(text) > MaxSize {
			file = &File{Err: ErrTooLarge}
		}
		if sameNames && v.buffers[at] == nil {
			_, kind, ok := v.stillAt(viewOf(v.backend), path)
			sameNames = ok && kind == Regular
		}
		file = reuse(file, v.cached(at), v.lastRead(at))
		next.opened[path], next.buffers[at] = file, file
	}
	if !sameNames {
		next.relayout(changes{})
	}
	return &next
}

// WithoutBuffer returns a view in which path is read from the disk again.
func (v *View) WithoutBuffer(path string) *View {
	closed := *v
	closed.opened = maps.Clone(v.opened)
	delete(closed.opened, path)
	at, kind, ok := v.stillAt(viewOf(v.backend), path)
	if ok && kind == Regular {
		n, buffered := v.tree.add(at), v.cached(at)
		v.tree.once(n, read, func() { n.version.Store(reuse(v.readNow(at), buffered).Version()) })
		if next, ok := closed.reread([]string{path}); ok {
			next.placeBuffers()
			return next
		}
	}
	return closed.forgetNames([]string{path})
}

// placeBuffers keys the buffers by their current real paths. If two buffers are for the same file, the one that
// was edited last wins.
func (v *View) placeBuffers() {
	now := View{backend: v.backend, tree: v.tree, dangling: v.dangling}
	placed := make(map[string]*File, len(v.opened))
	for _, path := range slices.Sorted(maps.Keys(v.opened)) {
		at := now.Real(path)
		if placed[at] == nil || v.buffers[at] == v.opened[path] {
			placed[at] = v.opened[path]
		}
	}
	v.buffers = placed
}

// relayout gives the view a new Layout, with the results that outlast some changes.
func (v *View) relayout(c changes) {
	v.tree, v.near = v.tree.without(c), place{}
	for path, version := range v.saved.files {
		if !c.affect(path) {
			v.tree.add(path).setVersion(version)
		}
	}
	v.saved, v.dangling = new(revisions), new(memo.Table[string, bool])
	v.Layout = new(memo.Cache)
	v.placeBuffers()
	v.implied = map[string][]Entry{}
	known := map[string]bool{}
	for path := range v.buffers {
		kind := Regular
		for at := range Upward(path) {
			dir, name := filepath.Dir(at), filepath.Base(at)
			if known[at] || dir == at {
				break
			}
			known[at] = true
			v.implied[dir] = append(v.implied[dir], Entry{Name: name, Kind: kind})
			kind = Folder
		}
	}
	for _, entries := range v.implied {
		slices.SortFunc(entries, inOrder)
	}
}
