// Package save writes files atomically: nothing, not even SIGKILL, leaves a file half written. It changes only a
// file's content, and keeps its owner, mode and other attributes. It refuses to write a file if it cannot
// guarantee both. It knows nothing about skills.
package save

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"skillsp/internal/message"
)

var (
	errChanged    = message.Errorf("it changed during the check")
	errDangling   = message.Errorf("it is a broken link")
	errHardLinked = message.Errorf("it is hard-linked, and its other names would keep the old content; replace it with a copy or a symbolic link first")
	errNoFolder   = message.Errorf("its folder does not exist")
	errNotRegular = message.Errorf("it is not a regular file")
	errReadOnly   = message.Errorf("it is read-only; make it writable first")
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

// Edit is like File, but fails unless the file's content is still equal to before.
func Edit(path, before, after string) error {
	defer holdInterrupts()()
	return edit(path, before, after)
}

func edit(path, before, after string) error {
	return cause(replace(path, []byte(after), func(now []byte) bool { return string(now) == before }))
}

// Folder creates a folder with all of its files, which are given by their full paths. If any file fails, it
// removes the folder again.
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
	temporary, err := createTemporary(path, 0o666)
	if err != nil {
		return err
	}
	defer discard(temporary)
	_, err = temporary.Write(data)
	if err = errors.Join(err, temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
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
	switch names, err := countHardLinks(file); {
	case err != nil:
		return err
	case names > 1:
		return errHardLinked
	}
	return replaceContent(file, data)
}

// replaceContent replaces an open file with a new file that has the same attributes and the given content.
func replaceContent(old *os.File, data []byte) error {
	temporary, err := createTemporary(old.Name(), 0o600)
	if err != nil {
		return message.Errorf("its new version cannot be written in the same folder: %w", cause(err))
	}
	defer discard(temporary)
	if _, err := temporary.Write(data); err != nil {
		return err
	}
	// A write clears some attributes, so they come after it.
	if err := copyAttributes(temporary, old); err != nil {
		return err
	}
	if err := errors.Join(temporary.Sync(), temporary.Close(), old.Close()); err != nil {
		return err
	}
	return swapIn(temporary.Name(), old.Name())
}

func temporaryName(path string) string {
	return filepath.Join(filepath.Dir(path), ".skillsp-"+rand.Text()+".tmp")
}

func createTemporary(path string, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(temporaryName(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// discard cleans up a temporary file. After its rename there is nothing left to do.
func discard(temporary *os.File) {
	_ = temporary.Close()
	_ = os.Remove(temporary.Name())
}

// cause removes the paths from an error, because one of them may name a temporary file.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}
