//go:build unix

package process

import (
	"errors"
	"syscall"
)

// runs sends signal 0, which only asks.
func runs(id int32) bool { return !errors.Is(syscall.Kill(int(id), 0), syscall.ESRCH) }
