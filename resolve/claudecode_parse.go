package resolve

import (
	"regexp"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// The block ends at the next three dashes, wherever they stand.
var claudeCodeFence = regexp.MustCompile(`^---\s*\n((?s).*?)---`)

func splitForClaudeCode(src string) (block, body string) {
	src = strings.TrimPrefix(src, text.BOM)
	if !strings.HasPrefix(src, "---") {
		return "", src
	}
	// The pattern is slow on a long text, and needs none past the second dashes.
	inner, _, closed := strings.Cut(src[len("---"):], "---")
	if !closed {
		return "", src
	}
	m := claudeCodeFence.FindStringSubmatch(src[:len(inner)+2*len("---")])
	if m == nil {
		return "", src
	}
	return m[1], src[len(m[0]):]
}

// parseClaudeCode never refuses a file: YAML that fails twice has no fields.
func parseClaudeCode(src string, yaml yamlParser) (*tree.Node, bool) {
	block, _ := splitForClaudeCode(src)
	if fields, ok := yaml(block); ok {
		return fields, true
	}
	if fields, ok := yaml(mapLines(block, repairForClaudeCode)); ok {
		return fields, true
	}
	return nil, true
}

var claudeCodePair = regexp.MustCompile(`^([a-zA-Z_-]+):\s+(.+)$`)

// repairForClaudeCode quotes each value that looks like syntax, even a sound
// one such as the header of a block.
func repairForClaudeCode(line string) string {
	m := claudeCodePair.FindStringSubmatch(line)
	if m == nil {
		rest := strings.TrimLeft(line, "\t")
		return strings.Repeat("  ", len(line)-len(rest)) + rest
	}
	key, value := m[1], m[2]
	if unquote(value) != value || !strings.ContainsAny(value, "{}[]*&#!|>%@`") && !strings.Contains(value, ": ") {
		return line
	}
	if strings.HasPrefix(value, "[") && strings.HasSuffix(value, "]") {
		if list, ok := tree.StrictYAML(value); ok && list.Is(tree.List) {
			return line
		}
	}
	return key + ": " + tree.QuoteYAML(value)
}
