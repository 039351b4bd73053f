// Package incremental keeps indexes of files current. After an edit, an index is not rebuilt: a copy that shares
// nearly all of it gets the changes. The package does not know what is indexed.
package incremental

import (
	"sync/atomic"

	"skillsp/internal/files"
	"skillsp/internal/memo"
)

// Latest keeps the most recent state of a value that depends on the content of files. The zero value has none yet.
type Latest[T any] struct {
	last atomic.Pointer[state[T]]
}

type state[T any] struct {
	view  *files.View
	value T
}

// Get returns the value for a view. If only the content of some files differs from the most recent view, update
// gets their sorted real paths, and must leave the old value as it is. Otherwise build starts from nothing.
func (l *Latest[T]) Get(view *files.View, build func() T, update func(old T, changed []string) T) T {
	return l.GetIn(&Changes{View: view}, build, update)
}

// Changes compares a view with earlier ones, each only once. That matters where there is a value for each of many files.
type Changes struct {
	View  *files.View
	since memo.Table[*files.View, difference]
}

type difference struct {
	changed []string // sorted
	related bool
}

func (c *Changes) compare(earlier *files.View) (d difference) {
	d.changed, d.related = c.View.Changed(earlier)
	return d
}

// GetIn is Get for the view of some Changes.
func (l *Latest[T]) GetIn(changes *Changes, build func() T, update func(old T, changed []string) T) T {
	next := &state[T]{view: changes.View}
	last := l.last.Load()
	var d difference
	if last != nil {
		d = changes.since.Get(last.view, changes.compare)
	}
	switch {
	case !d.related:
		next.value = build()
	case len(d.changed) == 0:
		return last.value
	default:
		next.value = update(last.value, d.changed)
	}
	l.last.Store(next)
	return next.value
}

// IsBuilt reports whether there is a value for some view.
func (l *Latest[T]) IsBuilt() bool { return l.last.Load() != nil }
