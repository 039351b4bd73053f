package tree

import (
	"path/filepath"
	"strings"

	"skillsp/internal/text"
)

// ParseData reads a file as JSON, YAML or TOML, whichever its name says. It reports false for any other name.
func ParseData(name, src string) (Document, bool) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".json", ".jsonc":
		return ParseJSON(src), true
	case ".yaml", ".yml":
		return ParseYAML(src, text.Span{End: len(src)}), true
	case ".toml":
		return ParseTOML(src), true
	default:
		return Document{}, false
	}
}
