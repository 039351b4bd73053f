// Package memo caches results, so that each is computed only once, even if many goroutines ask for it.
package memo

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
)

// Table maps keys to results. The zero value is an empty table.
type Table[K comparable, V any] struct {
	mu      sync.RWMutex
	few     []keyed[K, *Cell[V]] // used until there are more than maxFew
	results map[K]*Cell[V]
}

// maxFew is the number of keys up to which a table has no map. Most tables belong to one file, and stay that small.
const maxFew = 8

// Cell holds one result. The zero value is an empty cell.
type Cell[V any] struct {
	mu    sync.Mutex
	done  atomic.Bool
	value V
}

// Get returns the result, computing it on first use. After a panic the cell is still empty.
func (c *Cell[V]) Get(compute func() V) V {
	if !c.done.Load() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if !c.done.Load() {
			c.value = compute()
			c.done.Store(true)
		}
	}
	return c.value
}

// Get returns the result for key, computing it on first use.
func (t *Table[K, V]) Get(key K, compute func(K) V) V {
	cell := t.find(key)
	if cell == nil {
		cell = t.add(key)
	}
	return cell.Get(func() V { return compute(key) })
}

// Put sets the result for a key that has none.
func (t *Table[K, V]) Put(key K, value V) { t.Get(key, func(K) V { return value }) }

// Delete drops the result for key.
func (t *Table[K, V]) Delete(key K) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.results, key)
	t.few = slices.DeleteFunc(t.few, func(k keyed[K, *Cell[V]]) bool { return k.key == key })
}

// Known returns the result for key if there is one. It waits for one that is being computed.
func (t *Table[K, V]) Known(key K) (value V, ok bool) {
	cell := t.find(key)
	if cell == nil {
		return value, false
	}
	if !cell.done.Load() {
		cell.mu.Lock()
		defer cell.mu.Unlock()
	}
	return cell.value, cell.done.Load()
}

// Has reports whether anyone has asked for key.
func (t *Table[K, V]) Has(key K) bool { return t.find(key) != nil }

func (t *Table[K, V]) find(key K) *Cell[V] {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.lookUp(key)
}

func (t *Table[K, V]) lookUp(key K) *Cell[V] {
	for _, k := range t.few {
		if k.key == key {
			return k.value
		}
	}
	if t.results == nil {
		return nil // even a nil map would check that it can hash the key
	}
	return t.results[key]
}

func (t *Table[K, V]) add(key K) *Cell[V] {
	t.mu.Lock()
	defer t.mu.Unlock()
	if cell := t.lookUp(key); cell != nil {
		return cell
	}
	cell := new(Cell[V])
	if t.results == nil && len(t.few) < maxFew {
		t.few = append(t.few, keyed[K, *Cell[V]]{key, cell})
		return cell
	}
	if t.results == nil {
		t.results, t.few = t.asMap(), nil
	}
	t.results[key] = cell
	return cell
}

// asMap returns a copy of all cells.
func (t *Table[K, V]) asMap() map[K]*Cell[V] {
	if t.results != nil {
		return maps.Clone(t.results)
	}
	cells := make(map[K]*Cell[V], len(t.few))
	for _, k := range t.few {
		cells[k.key] = k.value
	}
	return cells
}

// Keys returns the keys that were asked for, in no order.
func (t *Table[K, V]) Keys() []K {
	t.mu.RLock()
	defer t.mu.RUnlock()
	keys := slices.Collect(maps.Keys(t.results))
	for _, k := range t.few {
		keys = append(keys, k.key)
	}
	return keys
}

// Len returns the number of keys that were asked for.
func (t *Table[K, V]) Len() int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return len(t.few) + len(t.results)
}

// Without returns a copy of the table without the stale keys.
func (t *Table[K, V]) Without(stale func(K) bool) *Table[K, V] {
	t.mu.RLock()
	results := t.asMap()
	t.mu.RUnlock()
	maps.DeleteFunc(results, func(key K, cell *Cell[V]) bool { return !cell.done.Load() || stale(key) })
	return &Table[K, V]{results: results}
}

// Cache stores results of any type. Each package uses its own key types.
type Cache = Table[any, any]

// Of returns the cached result for key, computing it on first use.
func Of[T any](cache *Cache, key any, compute func() T) T {
	return cache.Get(key, func(any) any { return compute() }).(T)
}

// Last caches the result for the most recent key. The zero value is empty.
type Last[K comparable, V any] struct {
	cached atomic.Pointer[keyed[K, V]]
}

type keyed[K comparable, V any] struct {
	key   K
	value V
}

// Get returns the result for key, computing it unless key is the most recent key.
func (l *Last[K, V]) Get(key K, compute func(K) V) V {
	cached := l.cached.Load()
	if cached == nil || cached.key != key {
		cached = &keyed[K, V]{key, compute(key)}
		l.cached.Store(cached)
	}
	return cached.value
}
