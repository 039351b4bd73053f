//go:build !linux

package save

import (
	"errors"
	"io/fs"
	"os"
)

// isPlain is never sure here: macOS and Windows keep access control lists,
// flags and streams that a new file would lack.
func isPlain(*os.File) bool { return false }

func takeOwner(*os.File, fs.FileInfo) error { return errors.ErrUnsupported }
