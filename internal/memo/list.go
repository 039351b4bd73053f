package memo

import "sync/atomic"

// List stores a few results of any type. It takes far less memory than a Cache, so there can be one for each file.
// The zero value is empty.
type List struct{ first atomic.Pointer[item] }

type item struct {
	result any
	next   atomic.Pointer[item]
}

// Find returns the first result of a type that passes a test.
func Find[T any](l *List, matches func(T) bool) (found T, ok bool) {
	for at := l.first.Load(); at != nil; at = at.next.Load() {
		if typed, ok := at.result.(T); ok && matches(typed) {
			return typed, true
		}
	}
	return found, false
}

// Keep adds a result, unless one that passes the test is there already. It returns the one that stays.
func Keep[T any](l *List, matches func(T) bool, result T) T {
	added := &item{result: result}
	for link := &l.first; !link.CompareAndSwap(nil, added); link = &link.Load().next {
		if earlier, ok := link.Load().result.(T); ok && matches(earlier) {
			return earlier
		}
	}
	return result
}
