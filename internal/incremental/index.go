package incremental

import (
	"cmp"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/parallel"
)

// Contents is what an Index makes of its summaries. Its zero value is empty.
type Contents[S, C any] interface {
	// With returns the contents without some summaries and with others, and leaves the receiver as it is.
	With(removed, added []S) C
}

// Index keeps contents of type C that are made from one summary of type S for each of some files.
// The zero value has none yet.
type Index[S any, C Contents[S, C]] struct{ latest Latest[indexed[S, C]] }

type indexed[S any, C Contents[S, C]] struct {
	files    Sorted[*file[S]]
	contents C
}

type file[S any] struct {
	realPath, path string // links give a file several paths
	summary        S
}

func (f *file[S]) Compare(other *file[S]) int {
	return cmp.Or(strings.Compare(f.realPath, other.realPath), strings.Compare(f.path, other.path))
}

// Get returns the contents for a view. The paths must differ from each other, and must not depend on anything
// that an edit can change. It calls summarize from several goroutines, and only for the files that have changed.
func (x *Index[S, C]) Get(view *files.View, paths func() []string, summarize func(path string) S) C {
	build := func() indexed[S, C] { return indexed[S, C]{}.with(view, nil, paths(), summarize) }
	update := func(old indexed[S, C], changed []string) indexed[S, C] {
		var edited []string
		var outdated []S
		for _, realPath := range changed {
			for f := range old.files.From(&file[S]{realPath: realPath}) {
				if f.realPath != realPath {
					break
				}
				edited = append(edited, f.path)
				outdated = append(outdated, f.summary)
			}
		}
		if edited == nil {
			return old
		}
		return old.with(view, outdated, edited, summarize)
	}
	return x.latest.Get(view, build, update).contents
}

// IsBuilt reports whether there are contents for some view.
func (x *Index[S, C]) IsBuilt() bool { return x.latest.IsBuilt() }

func (old indexed[S, C]) with(view *files.View, outdated []S, paths []string, summarize func(path string) S) indexed[S, C] {
	read, summaries := make([]*file[S], len(paths)), make([]S, len(paths))
	parallel.Each(len(paths), func(i int) {
		summaries[i] = summarize(paths[i])
		read[i] = &file[S]{view.Real(paths[i]), paths[i], summaries[i]}
	})
	return indexed[S, C]{old.files.With(nil, read), old.contents.With(outdated, summaries)}
}
