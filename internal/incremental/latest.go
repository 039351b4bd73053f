// Package incremental keeps indexes of files current. After an edit, an index is not rebuilt: a copy that shares
// nearly all of it gets the changes. The package does not know what is indexed.
package incremental

import (
	"sync/atomic"

	"skillsp/internal/files"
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
// gets their real paths, and must leave the old value as it is. Otherwise build starts from nothing.
func (l *Latest[T]) Get(view *files.View, build func() T, update func(old T, changed []string) T) T {
	next := &state[T]{view: view}
	last := l.last.Load()
	var changed []string
	related := false
	if last != nil {
		changed, related = view.Changed(last.view)
	}
	switch {
	case !related:
		next.value = build()
	case len(changed) == 0:
		return last.value
	default:
		next.value = update(last.value, changed)
	}
	l.last.Store(next)
	return next.value
}

// IsBuilt reports whether there is a value for some view.
func (l *Latest[T]) IsBuilt() bool { return l.last.Load() != nil }
