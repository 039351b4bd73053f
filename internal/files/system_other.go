//go:build !windows

package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// descriptor is an open file. An os.File would cost more system calls, because it tries to join the network poller.
type descriptor struct{ fd int }

// open does not block if the file has become a pipe with no writer.
func open(path string) (*descriptor, error) {
	fd, err := uninterrupted(func() (int, error) {
		return syscall.Open(path, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	})
	if err != nil {
		return nil, err
	}
	return &descriptor{fd}, nil
}

func regularSize(file *descriptor) (int64, error) {
	var info syscall.Stat_t
	if _, err := uninterrupted(func() (int, error) { return 0, syscall.Fstat(file.fd, &info) }); err != nil {
		return 0, err
	}
	if info.Mode&syscall.S_IFMT != syscall.S_IFREG {
		return 0, ErrNotRegular
	}
	return info.Size, nil
}

func (d *descriptor) ReadAt(data []byte, offset int64) (done int, err error) {
	for done < len(data) {
		n, err := uninterrupted(func() (int, error) { return syscall.Pread(d.fd, data[done:], offset+int64(done)) })
		if err != nil {
			return done, err
		}
		if n == 0 {
			return done, io.EOF
		}
		done += n
	}
	return done, nil
}

func (d *descriptor) Close() error {
	fd := d.fd
	d.fd = -1 // a second call must not close another file that got the number
	return syscall.Close(fd)
}

// uninterrupted repeats a system call until no signal interrupts it.
func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}

// ReadDir returns the current entries of a folder on the disk, in no order.
func ReadDir(dir string) ([]fs.DirEntry, error) { return os.ReadDir(dir) }

func isLink(mode fs.FileMode) bool { return mode&fs.ModeSymlink != 0 }

func followLink(path string) (string, error) { return filepath.EvalSymlinks(path) }
