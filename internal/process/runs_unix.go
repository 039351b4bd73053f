//go:build unix

package process

import (
	"errors"
	"syscall"
)

// isRunning sends signal 0, which only checks that the process exists.
func isRunning(id int32) bool { return !errors.Is(syscall.Kill(int(id), 0), syscall.ESRCH) }
