package server

import (
	"path/filepath"
	"strings"

	"go.lsp.dev/uri"
)

// pathOf returns the file that a URI names. Others, such as untitled:, name none.
func pathOf(u uri.URI) (string, bool) {
	if !u.IsFile() {
		return "", false
	}
	path := filepath.Clean(capitalDrive(u.FsPath()))
	return path, filepath.IsAbs(path)
}

// capitalDrive spells a drive as Windows does in the home folder's path and
// when it resolves a link. A URI has it in lower case, and paths are compared as text.
func capitalDrive(path string) string {
	if len(path) > 1 && path[1] == ':' {
		return strings.ToUpper(path[:1]) + path[1:]
	}
	return path
}

func pathOfString(raw string) (string, bool) {
	u, err := uri.Parse(raw)
	if err != nil {
		return "", false
	}
	return pathOf(u)
}

func (st *state) uriOf(path string) uri.URI {
	if doc, open := st.open[path]; open {
		return doc.uri
	}
	return uri.File(path)
}
