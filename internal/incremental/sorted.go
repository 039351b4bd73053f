package incremental

import (
	"iter"
	"slices"
	"sync"

	"github.com/tidwall/btree"
)

// Item is an element of a Sorted set.
type Item[T any] interface {
	// Compare orders two items. Items that compare as equal are the same element.
	Compare(other T) int
}

// Sorted is an ordered set that never changes. The zero value is empty.
type Sorted[T Item[T]] struct{ shared *sharedTree[T] }

type sharedTree[T any] struct {
	*btree.BTreeG[T]
	copying sync.Mutex // a copy marks the original too, though readers never look at the mark
}

// With returns the set without some items, and then with others. It reorders added.
func (s Sorted[T]) With(removed, added []T) Sorted[T] {
	if s.shared == nil {
		tree := btree.NewBTreeGOptions(func(a, b T) bool { return a.Compare(b) < 0 }, btree.Options{NoLocks: true})
		slices.SortFunc(added, T.Compare)
		for _, item := range added {
			tree.Load(item)
		}
		// Loading leaves half of each node's array unused. A copy that visits every node gets arrays that fit.
		tree = tree.Copy()
		tree.ScanMut(func(T) bool { return true })
		return Sorted[T]{&sharedTree[T]{BTreeG: tree}}
	}
	s.shared.copying.Lock()
	tree := s.shared.Copy()
	s.shared.copying.Unlock()
	for _, item := range removed {
		tree.Delete(item)
	}
	for _, item := range added {
		tree.Set(item)
	}
	return Sorted[T]{&sharedTree[T]{BTreeG: tree}}
}

// From yields the items that are not before first, in order.
func (s Sorted[T]) From(first T) iter.Seq[T] {
	return func(yield func(T) bool) {
		if s.shared != nil {
			s.shared.Ascend(first, yield)
		}
	}
}

// Before yields the items that are before end, backward.
func (s Sorted[T]) Before(end T) iter.Seq[T] {
	return func(yield func(T) bool) {
		if s.shared != nil {
			s.shared.Descend(end, func(item T) bool { return item.Compare(end) == 0 || yield(item) })
		}
	}
}
