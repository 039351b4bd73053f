// Package process tells when another process ends. It knows nothing of skills.
package process

import (
	"context"
	"time"
)

const interval = 500 * time.Millisecond

// OnEnd calls ended, on another goroutine, if a process ends before ctx does.
// One that cannot be seen now is not followed: it may well run, outside our container.
func OnEnd(ctx context.Context, id int32, ended func()) {
	if id <= 0 || !runs(id) {
		return
	}
	go func() {
		for runs(id) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(interval):
			}
		}
		ended()
	}()
}
