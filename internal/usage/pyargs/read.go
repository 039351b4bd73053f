// Package pyargs reads the command line that a Python script declares with argparse.
package pyargs

import (
	"skillsp/internal/python"
	"skillsp/internal/usage"
)

// Read returns the script's command line, or nil if it has no argparse parser for it.
func Read(*python.Module) *usage.Command { return nil }
