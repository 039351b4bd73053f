// Package save writes files so that neither an error nor Ctrl-C leaves one
// half written, and so that a file stays the same in all but its content. It
// knows nothing of skills.
package save

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

var (
	errChanged    = errors.New("it changed during the check")
	errDangling   = errors.New("it is a link to nothing")
	errNoFolder   = errors.New("its folder does not exist")
	errNotRegular = errors.New("it is not a regular file")
	errReadOnly   = errors.New("it is read-only; make it writable first")
)

// File creates a file or replaces its content. It writes through a symbolic
// link. An error is a clause, without the path.
func File(path string, data []byte) error {
	defer holdInterrupts()()
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return cause(replace(path, data, func([]byte) bool { return true }))
	}
	err := create(path, data)
	if errors.Is(err, fs.ErrNotExist) {
		return errNoFolder
	}
	return cause(err)
}

// Edit is File for a file that has to hold before still.
func Edit(path, before, after string) error {
	defer holdInterrupts()()
	return cause(replace(path, []byte(after), func(now []byte) bool { return string(now) == before }))
}

// Folder creates a folder with all of its files, which are given by their full
// paths, or does not create it.
func Folder(dir string, texts map[string]string) error {
	defer holdInterrupts()()
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	for path, text := range texts {
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			err = create(path, []byte(text))
		}
		if err != nil {
			return errors.Join(cause(err), os.RemoveAll(dir))
		}
	}
	return nil
}

func create(path string, data []byte) error {
	temporary, err := createBeside(path, 0o666)
	if err != nil {
		return err
	}
	defer discard(temporary)
	return moveInto(path, temporary, data)
}

func replace(path string, data []byte, expected func([]byte) bool) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Lstat(path); err == nil {
			return errDangling
		}
		return errChanged
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errNotRegular
	case info.Mode()&0o200 == 0: // the system would let root write
		return errReadOnly
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	old, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	if !expected(old) {
		return errChanged
	}
	// A rename survives even a power cut, but puts another file in this one's place.
	if isPlain(file) {
		if temporary, err := createBeside(path, 0o600); err == nil {
			defer discard(temporary)
			if isPlain(temporary) && takeOwner(temporary, info) == nil && temporary.Chmod(info.Mode()) == nil {
				return moveInto(path, temporary, data)
			}
		}
	}
	return overwrite(file, old, data)
}

func createBeside(path string, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(filepath.Join(filepath.Dir(path), ".skillsp-"+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// discard cleans up a temporary file. After moveInto there is nothing left to do.
func discard(temporary *os.File) { _, _ = temporary.Close(), os.Remove(temporary.Name()) }

func moveInto(path string, temporary *os.File, data []byte) error {
	_, err := temporary.Write(data)
	if err = errors.Join(err, temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}

// overwrite writes in place, and puts the old content back if that fails. The
// file grows first, so that a full disk shows before an old byte is lost.
func overwrite(file *os.File, old, data []byte) error {
	if len(data) > len(old) {
		if _, err := file.WriteAt(data[len(old):], int64(len(old))); err != nil {
			return errors.Join(err, file.Truncate(int64(len(old))))
		}
	}
	put := func(content []byte) error {
		if _, err := file.WriteAt(content, 0); err != nil {
			return err
		}
		return errors.Join(file.Truncate(int64(len(content))), file.Sync())
	}
	err := put(data)
	if err != nil && put(old) != nil {
		return errors.New(cause(err).Error() + ", and its old content could not be put back")
	}
	return err
}

// cause strips the paths, one of which may be that of a temporary file.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}
