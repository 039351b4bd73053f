// Package script reads a script file: what it accepts on its command line, and what stops it from starting on someone
// else's machine. It runs nothing, and knows nothing about skills.
package script

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/git"
	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// LacksExecutableBit reports whether a file is known to be refused when it is
// called without an interpreter.
func LacksExecutableBit(view *files.View, path string) bool {
	executable, known := git.IsExecutable(view, path)
	return view.IsFile(path) && known && !executable
}

var shellLine = memo.Regexp(`^#![^\r\n]*[/ ](?:ba|da|k|z)?sh\b`)

// NamesShell reports whether a text starts with the #! line of a shell.
func NamesShell(src string) bool { return shellLine().MatchString(src) }

// BreakingCRLF returns the first line whose CRLF line end breaks a script. In a shell script that can be any line.
// In another script it is the #! line, if the script is called directly.
func BreakingCRLF(view *files.View, path string, direct bool) (text.Span, bool) {
	extension := filepath.Ext(path)
	isShell := slices.Contains([]string{".sh", ".bash", ".zsh"}, extension)
	if !isShell && !direct && extension != "" {
		return text.Span{}, false // without reading it
	}
	src := view.Read(path).Text
	if !isShell && !NamesShell(src) {
		if !direct || !strings.HasPrefix(src, "#!") {
			return text.Span{}, false
		}
		src = src[:strings.IndexByte(src, '\n')+1]
	}
	for line := range strings.Lines(src) {
		// A carriage return does no harm in a comment, nor in data that follows lines without one.
		if !strings.HasSuffix(line, "\r\n") {
			if line[0] == '#' {
				continue
			}
			break
		}
		if line[0] != '#' || direct && strings.HasPrefix(line, "#!") {
			start := strings.Index(src, line)
			return text.Span{Start: start, End: start + len(line) - len("\r\n")}, git.KeepsLineEnds(view, path)
		}
	}
	return text.Span{}, false
}
