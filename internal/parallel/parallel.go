// Package parallel spreads a loop over every core.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// runsPerCore is high enough that all cores finish at about the same time.
const runsPerCore = 16

// Each calls do for each number below n, and returns when all calls are done. It uses one goroutine for each core,
// because every new goroutine would have to grow its stack. A goroutine takes several consecutive numbers at a
// time, because neighbouring items often wait for the same result. A panic in any call reaches the caller.
func Each(n int, do func(i int)) {
	cores := runtime.GOMAXPROCS(0)
	run := max(1, n/(cores*runsPerCore))
	var taken atomic.Int64
	work := func() {
		for start := 0; start < n; {
			start = int(taken.Add(int64(run))) - run
			for i := start; i < min(start+run, n); i++ {
				do(i)
			}
		}
	}
	var others sync.WaitGroup
	var crash atomic.Pointer[any]
	for range min(n, cores) - 1 {
		others.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					crash.CompareAndSwap(nil, &cause)
				}
			}()
			work()
		})
	}
	defer others.Wait() // also if this goroutine's share panics
	work()
	others.Wait()
	if cause := crash.Load(); cause != nil {
		panic(*cause)
	}
}
