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
		next.relayout()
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
		v.contents.Get(at, func(string) *Version { return reuse(v.readNow(at), v.cached(at)).Version() })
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
	now := View{backend: v.backend, dangling: v.dangling, stats: v.stats, listings: v.listings, reals: new(memo.Table[string, string])}
	placed := make(map[string]*File, len(v.opened))
	for _, path := range slices.Sorted(maps.Keys(v.opened)) {
		at := now.Real(path)
		if placed[at] == nil || v.buffers[at] == v.opened[path] {
			placed[at] = v.opened[path]
		}
	}
	v.buffers = placed
}

func (v *View) relayout() {
	v.placeBuffers()
	v.inherited = v.knownFolders()
	v.Layout = new(memo.Cache)
	v.reals = new(memo.Table[string, string])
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
