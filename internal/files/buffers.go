package files

import (
	"maps"
	"path/filepath"
	"slices"

	"skillsp/internal/memo"
)

// WithBuffers returns a view in which the given paths hold the given texts.
// They need not exist on the disk, and neither need their folders.
func (v *View) WithBuffers(texts map[string]string) *View {
	buffers := make(map[string]*File, len(texts))
	for path, text := range texts {
		if buffers[path] = (&File{Text: text}); len(text) > MaxSize {
			buffers[path] = &File{Err: ErrTooLarge}
		}
	}
	return v.WithFiles(buffers)
}

// WithFiles is WithBuffers for files that may be unreadable.
func (v *View) WithFiles(buffers map[string]*File) *View {
	next := *v
	next.opened, next.buffers = map[string]*File{}, map[string]*File{}
	maps.Copy(next.opened, v.opened)
	maps.Copy(next.buffers, v.buffers)
	for path, file := range buffers {
		file.Buffer = true
		next.opened[path], next.buffers[v.Real(path)] = file, file
	}
	if len(next.buffers) != len(v.buffers) {
		next.relayout()
	}
	return &next
}

// WithoutBuffer returns a view in which path is read from the disk again.
func (v *View) WithoutBuffer(path string) *View {
	next := *v
	next.opened = maps.Clone(v.opened)
	delete(next.opened, path)
	return next.Forget(path)
}

// placeBuffers keys the buffers by where their paths lead now. Of two for one
// file, the one that was edited last stays on top.
func (v *View) placeBuffers() {
	disk := View{stats: v.stats, listings: v.listings, reals: new(memo.Table[string, string])}
	placed := make(map[string]*File, len(v.opened))
	for _, path := range slices.Sorted(maps.Keys(v.opened)) {
		if at := disk.Real(path); placed[at] == nil || v.buffers[at] == v.opened[path] {
			placed[at] = v.opened[path]
		}
	}
	v.buffers = placed
}

func (v *View) relayout() {
	v.placeBuffers()
	v.Layout, v.reals, v.implied = new(memo.Shelf), new(memo.Table[string, string]), map[string][]Entry{}
	known := map[string]bool{}
	for path := range v.buffers {
		kind := Regular
		for at := range Upward(path) {
			dir, name := filepath.Dir(at), filepath.Base(at)
			if known[at] || dir == at {
				break
			}
			known[at], v.implied[dir] = true, append(v.implied[dir], Entry{Name: name, Kind: kind})
			kind = Folder
		}
	}
	for _, entries := range v.implied {
		slices.SortFunc(entries, inOrder)
	}
}
