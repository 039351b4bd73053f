package parallel

import (
	"runtime"
	"slices"
	"sync"
)

// Tree calls visit for root and for each item that a call returns, and returns when all calls are done. It goes
// depth first, so that few items wait. Each Tree has its own goroutines, so a visit may start another Tree, or wait
// for a result that another visit is computing. If a visit panics, Tree stops and panics with the same value.
func Tree[T any](root T, visit func(T) (children []T)) {
	t := &tree[T]{visit: visit, spare: runtime.GOMAXPROCS(0) - 1}
	t.work(root)
	t.others.Wait()
	if t.crash != nil {
		panic(t.crash)
	}
}

type tree[T any] struct {
	visit  func(T) []T
	others sync.WaitGroup

	mu      sync.Mutex
	waiting []T
	spare   int // the cores that have no goroutine
	crash   any
}

func (t *tree[T]) work(item T) {
	defer func() {
		if cause := recover(); cause != nil {
			t.mu.Lock()
			defer t.mu.Unlock()
			t.crash = cause
		}
	}()
	for ok := true; ok; {
		item, ok = t.exchange(t.visit(item))
	}
}

// exchange adds items, and takes one for the calling goroutine and one for each spare core.
func (t *tree[T]) exchange(items []T) (next T, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, item := range slices.Backward(items) {
		t.waiting = append(t.waiting, item)
	}
	if len(t.waiting) == 0 || t.crash != nil {
		t.spare++
		return next, false
	}
	next = t.take()
	for ; t.spare > 0 && len(t.waiting) > 0; t.spare-- {
		item := t.take()
		t.others.Go(func() { t.work(item) })
	}
	return next, true
}

func (t *tree[T]) take() T {
	last := len(t.waiting) - 1
	item := t.waiting[last]
	t.waiting = slices.Delete(t.waiting, last, last+1)
	return item
}
