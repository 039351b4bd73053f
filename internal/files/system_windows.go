package files

import (
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sys/windows"
)

// open, unlike os.Open, lets other programs rename or delete the file while it is open.
func open(path string) (*os.File, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.GENERIC_READ, share, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), path), nil
}

func regularSize(file *os.File) (int64, error) {
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, ErrNotRegular
	}
	return info.Size(), nil
}

// ReadDir returns the current entries of a folder on the disk, in no order. Unlike os.ReadDir, it lets other
// programs rename or delete the folder while it is being read.
func ReadDir(dir string) ([]fs.DirEntry, error) {
	file, err := open(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return file.ReadDir(-1)
}

// isLink is also true for a junction, which Go reports as an irregular file and not as a folder.
func isLink(mode fs.FileMode) bool {
	return mode&fs.ModeSymlink != 0 || mode.Type() == fs.ModeIrregular
}

// followLink asks Windows for the final path, because filepath.EvalSymlinks stops at a junction.
func followLink(path string) (string, error) {
	file, err := open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only asked for its name
	name := make([]uint16, windows.MAX_LONG_PATH)
	if _, err := windows.GetFinalPathNameByHandle(windows.Handle(file.Fd()), &name[0], windows.MAX_LONG_PATH, 0); err != nil {
		return "", err
	}
	target := strings.TrimPrefix(windows.UTF16ToString(name), `\\?\`)
	if share, ok := strings.CutPrefix(target, `UNC\`); ok {
		return `\\` + share, nil
	}
	return target, nil
}
