//go:build unix

package save

import (
	"os"
	"syscall"

	"skillsp/internal/message"
)

func countHardLinks(file *os.File) (int, error) {
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	return int(info.Sys().(*syscall.Stat_t).Nlink), nil
}

// copyAttributes changes only what differs, as some file systems, such as FAT, refuse any change.
func copyAttributes(to, from *os.File) error {
	want, err := from.Stat()
	if err != nil {
		return err
	}
	have, err := to.Stat()
	if err != nil {
		return err
	}
	owner, creator := want.Sys().(*syscall.Stat_t), have.Sys().(*syscall.Stat_t)
	if owner.Uid != creator.Uid || owner.Gid != creator.Gid {
		if err := to.Chown(int(owner.Uid), int(owner.Gid)); err != nil {
			return message.Errorf("its owner and group cannot be kept (%w); run this as its owner", cause(err))
		}
	}
	if err := copyExtended(to, from); err != nil {
		return message.Errorf("its extended attributes cannot be kept: %w", cause(err))
	}
	if want.Mode() == have.Mode() {
		return nil
	}
	return to.Chmod(want.Mode())
}

func swapIn(temporary, path string) error { return os.Rename(temporary, path) }
