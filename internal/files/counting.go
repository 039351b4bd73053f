package files

import (
	"maps"
	"sync"
)

// Counter counts what views ask of the disk, by real path, so that a test can limit work instead of time.
type Counter struct {
	mu             sync.Mutex
	opened, listed map[string]int
}

// NewCountingView is like NewView, but counts the work of the view and of all views that are made from it.
func NewCountingView() (*View, *Counter) {
	counter := &Counter{opened: map[string]int{}, listed: map[string]int{}}
	return viewOf(counting{disk{}, counter}), counter
}

// Opened returns how often each file was opened.
func (c *Counter) Opened() map[string]int { return c.copyOf(c.opened) }

// Listed returns how often each folder was listed.
func (c *Counter) Listed() map[string]int { return c.copyOf(c.listed) }

// Reset sets all counts to zero.
func (c *Counter) Reset() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.opened)
	clear(c.listed)
}

func (c *Counter) copyOf(counts map[string]int) map[string]int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(counts)
}

func (c *Counter) add(counts map[string]int, path string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	counts[path]++
}

// counting is a backend that reports to a Counter.
type counting struct {
	backend
	counter *Counter
}

func (c counting) list(dir string) ([]child, error) {
	c.counter.add(c.counter.listed, dir)
	return c.backend.list(dir)
}

func (c counting) open(path string, limit int64) (*Stream, error) {
	c.counter.add(c.counter.opened, path)
	return c.backend.open(path, limit)
}
