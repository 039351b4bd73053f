package tree

import (
	"path/filepath"
	"strings"

	"skillsp/internal/text"
)

// ParserFor returns the parser of a JSON, YAML or TOML file, by its name. It returns nil for any other name.
func ParserFor(name string) func(src string) Document {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".json", ".jsonc":
		return ParseJSON
	case ".yaml", ".yml":
		return func(src string) Document { return ParseYAML(src, text.Span{End: len(src)}) }
	case ".toml":
		return ParseTOML
	default:
		return nil
	}
}
