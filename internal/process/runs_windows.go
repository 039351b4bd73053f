package process

import (
	"errors"
	"syscall"
)

func isRunning(id int32) bool {
	handle, err := syscall.OpenProcess(syscall.SYNCHRONIZE, false, uint32(id))
	if err != nil {
		return errors.Is(err, syscall.ERROR_ACCESS_DENIED)
	}
	defer func() { _ = syscall.CloseHandle(handle) }()
	event, _ := syscall.WaitForSingleObject(handle, 0)
	return event != syscall.WAIT_OBJECT_0
}
