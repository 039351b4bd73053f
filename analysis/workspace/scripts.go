package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/script"
)

// ScriptExtensions returns the extensions of scripts.
func ScriptExtensions() []string {
	return []string{".py", ".sh", ".bash", ".zsh", ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"}
}

// IsScript reports whether a file is a script, by its extension or, without one, by its #! line.
func IsScript(view *files.View, path string) bool {
	if extension := filepath.Ext(path); extension != "" {
		return slices.Contains(ScriptExtensions(), extension)
	}
	return strings.HasPrefix(view.Scratch(path).Read(path).Text, "#!")
}

// isPlainScript reports whether a file is a script on which no runtime has a note. A runtime reads a hook's script
// only for its line ends, and through the view of its setup. So an edit needs a new setup only if those matter.
func isPlainScript(view *files.View, path string) bool {
	view = view.Scratch(path)
	if !IsScript(view, path) {
		return false
	}
	_, breaks := script.BreakingCRLF(view, path, true)
	return !breaks
}
