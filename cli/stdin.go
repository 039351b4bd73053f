package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"skillsp/internal/files"
)

// takeStdin reads standard input in place of a file, if "-" is among the paths.
func (a *app) takeStdin(args []string, flags checkFlags) ([]string, error) {
	at := slices.Index(args, "-")
	switch {
	case at < 0 && flags.stdinName != "":
		return nil, errors.New(`--stdin-filename needs "-" among the paths`)
	case at < 0:
		return args, nil
	case flags.stdinName == "":
		return nil, errors.New("name the file on standard input with --stdin-filename, as its place decides who reads it")
	case flags.fix:
		return nil, errors.New("--fix cannot write to standard input; use --diff")
	}
	data, err := io.ReadAll(io.LimitReader(a.Stdin, files.MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read standard input: %w", err)
	}
	a.buffers = map[string]string{a.absolute(flags.stdinName): string(data)}
	return slices.Replace(args, at, at+1, flags.stdinName), nil
}
