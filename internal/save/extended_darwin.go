package save

import (
	"encoding/binary"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// setBySystem are the attributes that macOS lets no program set or remove.
var setBySystem = []string{"com.apple.provenance", "com.apple.macl"}

// copyUnlisted copies what macOS stores outside the extended attributes: the
// access control list, and the flags that a user sets.
func copyUnlisted(to, from *os.File) error {
	var stat unix.Stat_t
	if err := unix.Fstat(int(from.Fd()), &stat); err != nil {
		return err
	}
	if flags := stat.Flags & (unix.UF_HIDDEN | unix.UF_NODUMP); flags != 0 {
		if err := unix.Fchflags(int(to.Fd()), int(flags)); err != nil {
			return err
		}
	}
	// The answer is its own size, the offset and the size of the list, and the list: at most 128 entries of 24 bytes.
	wanted := unix.Attrlist{Bitmapcount: unix.ATTR_BIT_MAP_COUNT, Commonattr: unix.ATTR_CMN_EXTENDED_SECURITY}
	answer := make([]byte, 4096)
	_, _, errno := syscall.Syscall6(syscall.SYS_FGETATTRLIST, from.Fd(),
		uintptr(unsafe.Pointer(&wanted)), uintptr(unsafe.Pointer(&answer[0])), uintptr(len(answer)), 0, 0)
	switch {
	case errno == unix.ENOTSUP, errno == unix.EINVAL: // the file system has no such lists
		return nil
	case errno != 0:
		return errno
	case binary.NativeEndian.Uint32(answer[8:]) == 0:
		return nil
	}
	return unix.Setattrlist(to.Name(), &wanted, answer[4:], 0)
}
