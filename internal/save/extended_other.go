//go:build unix && !linux && !darwin

package save

import "os"

func copyExtended(_, _ *os.File) error { return nil }
