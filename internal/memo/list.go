package memo

import "sync"

// List stores a few results of any type. It takes far less memory than a Cache, so there can be one for each file.
// The zero value is empty.
type List struct {
	mu      sync.Mutex
	results []any
}

// Find returns the first result of a type that passes a test.
func Find[T any](l *List, matches func(T) bool) (found T, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return find(l.results, matches)
}

// Keep adds a result, unless one that passes the test is there already. It returns the one that stays.
func Keep[T any](l *List, matches func(T) bool, result T) T {
	l.mu.Lock()
	defer l.mu.Unlock()
	if earlier, ok := find(l.results, matches); ok {
		return earlier
	}
	l.results = append(l.results, result)
	return result
}

func find[T any](results []any, matches func(T) bool) (found T, ok bool) {
	for _, result := range results {
		if typed, ok := result.(T); ok && matches(typed) {
			return typed, true
		}
	}
	return found, false
}
