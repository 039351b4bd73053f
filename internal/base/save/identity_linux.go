package save

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// isPlain reports whether a file has one name and no extended attributes, of
// which an access control list is one.
func isPlain(file *os.File) bool {
	var stat unix.Stat_t
	size, err := unix.Flistxattr(int(file.Fd()), nil)
	return (err == nil && size == 0 || errors.Is(err, unix.ENOTSUP)) && unix.Fstat(int(file.Fd()), &stat) == nil && stat.Nlink == 1
}

func takeOwner(file *os.File, from fs.FileInfo) error {
	stat := from.Sys().(*syscall.Stat_t)
	return file.Chown(int(stat.Uid), int(stat.Gid))
}
