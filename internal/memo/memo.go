// Package memo remembers results, so that each is computed once however many
// goroutines ask for it.
package memo

import (
	"maps"
	"slices"
	"sync"
)

// Table maps keys to results. The zero value is an empty table.
type Table[K comparable, V any] struct {
	mu      sync.RWMutex
	results map[K]func() V
}

// Get returns the result for key, computing it on first use.
func (t *Table[K, V]) Get(key K, compute func(K) V) V {
	result := t.find(key)
	if result == nil {
		result = t.add(key, compute)
	}
	return result()
}

// Known returns the result for key if anyone has asked for it.
func (t *Table[K, V]) Known(key K) (value V, ok bool) {
	if result := t.find(key); result != nil {
		return result(), true
	}
	return value, false
}

func (t *Table[K, V]) find(key K) func() V {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.results[key]
}

func (t *Table[K, V]) add(key K, compute func(K) V) func() V {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.results == nil {
		t.results = map[K]func() V{}
	}
	if t.results[key] == nil {
		t.results[key] = sync.OnceValue(func() V { return compute(key) })
	}
	return t.results[key]
}

// Keys returns the keys that were asked for, in no order.
func (t *Table[K, V]) Keys() []K {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return slices.Collect(maps.Keys(t.results))
}

// Len returns the number of keys that were asked for.
func (t *Table[K, V]) Len() int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return len(t.results)
}

// Without returns a copy of the table that lacks the stale keys.
func (t *Table[K, V]) Without(stale func(K) bool) *Table[K, V] {
	t.mu.RLock()
	results := maps.Clone(t.results)
	t.mu.RUnlock()
	maps.DeleteFunc(results, func(key K, _ func() V) bool { return stale(key) })
	return &Table[K, V]{results: results}
}

// Shelf holds results of any type. A package uses a key type of its own.
type Shelf = Table[any, any]

// Of returns the result that a shelf holds for key, computing it on first use.
func Of[T any](shelf *Shelf, key any, compute func() T) T {
	result, ok := shelf.Known(key)
	if !ok {
		result = shelf.Get(key, func(any) any { return compute() })
	}
	return result.(T)
}
