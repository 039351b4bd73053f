//go:build !windows

package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// open does not block if the file has become a pipe with no writer.
func open(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) }

// ReadDir returns the current entries of a folder on the disk, in no order.
func ReadDir(dir string) ([]fs.DirEntry, error) { return os.ReadDir(dir) }

func isLink(mode fs.FileMode) bool { return mode&fs.ModeSymlink != 0 }

func followLink(path string) (string, error) { return filepath.EvalSymlinks(path) }
