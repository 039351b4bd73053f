package files

import (
	"errors"
	"hash/maphash"
	"strings"
	"sync/atomic"

	"skillsp/internal/memo"
	"skillsp/internal/message"
)

// ErrChanged is the reason why a view does not give a text that it has read before, and has not kept.
var ErrChanged = message.Errorf("it changed while it was being checked")

// File is the content of a file.
type File struct {
	Text string
	Err  error // why it could not be read, without the path
	// Derived caches what was computed from Text alone, such as its syntax tree. It is dropped with the text.
	Derived memo.Cache

	version atomic.Pointer[Version]
}

type lineFeedsKey struct{}

// WithLineFeeds returns the file itself, or a copy with LF if each of its lines ends in a lone CR. Offsets stay the same.
func (f *File) WithLineFeeds() *File {
	if strings.Contains(f.Text, "\n") || !strings.Contains(f.Text, "\r") {
		return f
	}
	return memo.Of(&f.Derived, lineFeedsKey{}, func() *File { return &File{Text: strings.ReplaceAll(f.Text, "\r", "\n")} })
}

// Version stands for one content of a file, also after its text was dropped.
type Version struct {
	// Summaries has the small results that outlast the text. None of them may refer to a part of the text.
	Summaries memo.List

	digest uint64
	kept   atomic.Pointer[File]
}

var hashSeed = maphash.MakeSeed()

func digestOf(f *File) uint64 {
	if f.Err != nil {
		return ^maphash.String(hashSeed, f.Err.Error())
	}
	return maphash.String(hashSeed, f.Text)
}

// Version returns the version of the content.
func (f *File) Version() *Version {
	if f.version.Load() == nil {
		f.version.CompareAndSwap(nil, &Version{digest: digestOf(f)})
	}
	return f.version.Load()
}

// SameText reports whether two versions, of any files, have the same content.
func (v *Version) SameText(other *Version) bool { return v.digest == other.digest }

// Scratch returns the same view for one short job, such as the check of one skill. The texts that it reads at
// or below a path are dropped with it, and only their versions stay.
func (v *View) Scratch(path string) *View {
	root := v.resolve(path)
	if v.scratch != nil && Within(v.scratch.root, root.path) {
		return v
	}
	next := *v
	next.scratch = &scratch{root: root.path}
	if !root.entry.Link && root.path == path {
		next.near = root
	}
	return &next
}

type scratch struct {
	root  string
	texts memo.Table[*Version, *File]
}

// Version returns the version of a file that Read gives. It keeps no text.
func (v *View) Version(path string) *Version {
	at := v.resolve(path)
	if version := v.cachedAt(at.path, at.node); version != nil && at.entry.Kind == Regular {
		return version
	}
	return v.Scratch(at.path).Read(at.path).Version()
}

// KnownVersion is like Version, but returns nil for a file that the view has not read.
func (v *View) KnownVersion(path string) *Version {
	at := v.resolve(path)
	return v.cachedAt(at.path, at.node)
}

// readRegular returns the content of a regular file.
func (v *View) readRegular(at place) *File {
	var fresh *File
	path := at.path
	version := v.saved.files[path]
	if version == nil {
		v.tree.once(at.node, read, func() {
			fresh = v.readNow(path)
			at.node.version.Store(fresh.Version())
		})
		version = at.node.version.Load()
	}
	if kept := version.kept.Load(); kept != nil {
		return kept
	}
	load := func(*Version) *File {
		if fresh != nil {
			return fresh
		}
		return v.readAgain(path, version)
	}
	if v.scratch != nil && Within(v.scratch.root, path) {
		return v.scratch.texts.Get(version, load)
	}
	file := load(version)
	if version.kept.CompareAndSwap(nil, file) {
		return file
	}
	return version.kept.Load()
}

// readAgain never gives another text than the first time, because edits and findings refer to places in that one.
func (v *View) readAgain(path string, version *Version) *File {
	file := readAll(v.backend.open(path, MaxSize))
	if digestOf(file) != version.digest {
		// Results may now depend on the error, so the version is not used again even if the old text comes back.
		changed := &File{Err: ErrChanged}
		changed.version.Store(version)
		version.kept.CompareAndSwap(nil, changed)
		return version.kept.Load()
	}
	file.version.Store(version)
	return file
}

// isLost reports whether a second read has found another text.
func (v *Version) isLost() bool {
	kept := v.kept.Load()
	return kept != nil && errors.Is(kept.Err, ErrChanged)
}

// reuse gives a file a known version with the same text if there is one, so that its summaries are kept.
func reuse(file *File, known ...*Version) *File {
	digest := digestOf(file)
	for _, old := range known {
		if old != nil && file.Err == nil && old.digest == digest && !old.isLost() {
			if kept := old.kept.Load(); kept != nil {
				return kept
			}
			file.version.Store(old)
			return file
		}
	}
	file.version.Store(&Version{digest: digest})
	return file
}
