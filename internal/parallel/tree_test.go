package parallel

import (
	"sync/atomic"
	"testing"
)

// below returns the children of a number in a binary tree of the numbers from 1 to 1023.
func below(n int) []int {
	if n >= 512 {
		return nil
	}
	return []int{2 * n, 2*n + 1}
}

func TestTreeVisitsEachItemOnceAndMayBeNested(t *testing.T) {
	var sum atomic.Int64
	Tree(1, func(n int) []int {
		Tree(n, func(int) []int {
			sum.Add(int64(n))
			return nil
		})
		return below(n)
	})
	if sum.Load() != 1023*1024/2 {
		t.Errorf("the sum is %d", sum.Load())
	}
}

func TestTreeGivesAPanicToItsCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != 700 {
			t.Errorf("it recovers %v", cause)
		}
	}()
	Tree(1, func(n int) []int {
		if n == 700 {
			panic(n)
		}
		return below(n)
	})
}
