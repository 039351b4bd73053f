package main

import (
	"fmt"
	"os"
	"strings"

	"skillsp/internal/text"
)

// eachLine reads the lines of a file, except empty ones and those that start with "#".
func eachLine(file string, read func(line string) error) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	src := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(data), text.BOM))
	for i, line := range strings.Split(src, "\n") {
		if strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#") {
			continue
		}
		if err := read(line); err != nil {
			return fmt.Errorf("%s:%d: %w", file, i+1, err)
		}
	}
	return nil
}
