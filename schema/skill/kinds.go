package skill

import (
	"path/filepath"
	"strings"
)

// IsMarkdown reports whether a bundled file has headings and links.
func IsMarkdown(file string) bool {
	extension := strings.ToLower(filepath.Ext(file))
	return extension == ".md" || extension == ".markdown"
}

// IsScript reports whether a tag or a helper call can run a bundled file.
func IsScript(file string) bool {
	return strings.HasSuffix(file, ".py") || strings.HasSuffix(file, ".sh")
}

// IsReadme reports whether a file is a README in Markdown, in any language.
func IsReadme(path string) bool {
	return strings.HasPrefix(strings.ToUpper(filepath.Base(path)), "README") && strings.EqualFold(filepath.Ext(path), ".md")
}
