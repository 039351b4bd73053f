// Package process detects when another process ends. It knows nothing about skills.
package process

import (
	"context"
	"time"
)

const interval = 500 * time.Millisecond

// OnEnd calls ended, on another goroutine, if a process ends before ctx does.
// A process that is not visible at the start is not watched: it may be running outside our container.
func OnEnd(ctx context.Context, id int32, ended func()) {
	if id <= 0 || !isRunning(id) {
		return
	}
	go func() {
		for isRunning(id) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(interval):
			}
		}
		ended()
	}()
}
