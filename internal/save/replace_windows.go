package save

import (
	"errors"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"

	"skillsp/internal/message"
)

var replaceFile = windows.NewLazySystemDLL("kernel32.dll").NewProc("ReplaceFileW")

func countHardLinks(file *os.File) (int, error) {
	var info windows.ByHandleFileInformation
	err := windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info)
	return int(info.NumberOfLinks), err
}

// copyAttributes does nothing, because ReplaceFile keeps the access control list and the streams.
func copyAttributes(_, _ *os.File) error { return nil }

// swapIn gives ReplaceFile a backup name. Without one, a failed call may delete the old file.
func swapIn(temporary, path string) error {
	backup := temporaryName(path)
	var names [3]*uint16
	for i, name := range []string{path, temporary, backup} {
		var err error
		if names[i], err = windows.UTF16PtrFromString(name); err != nil {
			return err
		}
	}
	done, _, err := replaceFile.Call(
		uintptr(unsafe.Pointer(names[0])), uintptr(unsafe.Pointer(names[1])), uintptr(unsafe.Pointer(names[2])), 0, 0, 0)
	if done != 0 {
		_ = os.Remove(backup) // the new content is in place
		return nil
	}
	if errors.Is(err, windows.ERROR_UNABLE_TO_MOVE_REPLACEMENT_2) && os.Rename(backup, path) != nil {
		return message.Errorf("%w; its old content is in %s", err, filepath.Base(backup))
	}
	return err
}
