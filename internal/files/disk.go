package files

import (
	"io"
	"io/fs"
	"os"
)

// disk is the backend of the operating system.
type disk struct{}

func (disk) lstat(path string) (fs.FileMode, error) { return modeOf(os.Lstat(path)) }
func (disk) stat(path string) (fs.FileMode, error)  { return modeOf(os.Stat(path)) }
func (disk) target(link string) (string, error)     { return os.Readlink(link) }
func (disk) follow(link string) (string, error)     { return followLink(link) }

func modeOf(info fs.FileInfo, err error) (fs.FileMode, error) {
	if err != nil {
		return 0, err
	}
	return info.Mode(), nil
}

func (disk) list(dir string) ([]child, error) {
	found, err := ReadDir(dir)
	children := make([]child, len(found))
	for i, f := range found {
		children[i] = child{f.Name(), f.Type()}
	}
	return children, err
}

func (disk) open(path string, limit int64) (*Stream, error) {
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	size, err := regularSize(file)
	if err == nil && size > limit {
		err = ErrTooLarge
	}
	if err != nil {
		_ = file.Close() // nothing was read
		return nil, err
	}
	return &Stream{io.NewSectionReader(file, 0, size), file}, nil
}
