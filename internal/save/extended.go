//go:build linux || darwin

package save

import (
	"errors"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"skillsp/internal/message"
)

// copyExtended copies the extended attributes. It also removes those that a new file inherits from its folder,
// such as an access control list.
func copyExtended(to, from *os.File) error {
	want, err := readExtended(from)
	if err != nil {
		return err
	}
	have, err := readExtended(to)
	if err != nil {
		return err
	}
	for name := range have {
		if _, wanted := want[name]; !wanted {
			if err := unix.Fremovexattr(int(to.Fd()), name); err != nil {
				return message.Errorf("%q: %w", name, err)
			}
		}
	}
	for name, value := range want {
		current, present := have[name]
		if !present || current != value {
			if err := unix.Fsetxattr(int(to.Fd()), name, []byte(value), 0); err != nil {
				return message.Errorf("%q: %w", name, err)
			}
		}
	}
	return copyUnlisted(to, from)
}

func readExtended(file *os.File) (map[string]string, error) {
	fd, values := int(file.Fd()), map[string]string{}
	names, err := readSized(func(into []byte) (int, error) { return unix.Flistxattr(fd, into) })
	if err != nil && !errors.Is(err, unix.ENOTSUP) {
		return nil, err
	}
	for name := range strings.SplitSeq(names, "\x00") {
		if name == "" || slices.Contains(setBySystem, name) {
			continue
		}
		values[name], err = readSized(func(into []byte) (int, error) { return unix.Fgetxattr(fd, name, into) })
		if err != nil {
			return nil, message.Errorf("%q: %w", name, err)
		}
	}
	return values, nil
}

// readSized calls read twice: without a buffer to get the size of the result, and then to get the result.
func readSized(read func(into []byte) (int, error)) (string, error) {
	size, err := read(nil)
	if err != nil || size == 0 {
		return "", err
	}
	buffer := make([]byte, size)
	if size, err = read(buffer); err != nil {
		return "", err
	}
	return string(buffer[:size]), nil
}
