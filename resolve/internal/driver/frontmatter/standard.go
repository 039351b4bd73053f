package frontmatter

import (
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/tree"
)

// This file reads YAML as strictly as the npm package yaml does.

// FieldLine matches the first line of a field. Its groups are the key, the spaces before the colon, and the value.
var FieldLine = memo.Regexp(`^["']?([\w-]+)["']?( *):\s*(.*)`)

// Parts splits a block before each line that is not indented by a space, and so ends a value.
func Parts(block string) []string {
	var all []string
	start, at := 0, 0
	for line := range strings.Lines(block) {
		if at > 0 && strings.TrimSpace(line) != "" && !strings.ContainsAny(line[:1], " ]}") {
			all = append(all, block[start:at])
			start = at
		}
		at += len(line)
	}
	return append(all, block[start:])
}

// Standard is Unique that also refuses what YAML 1.2 forbids and the library accepts: quotes
// or brackets that continue without indentation, and the escape \'.
func (yaml YAML) Standard(block string) (*tree.Node, bool) {
	root, valid := yaml.Unique(block)
	if !valid {
		return nil, false
	}
	for _, part := range Parts(block) {
		m := FieldLine().FindStringSubmatch(part)
		if m == nil || m[3] == "" || !strings.ContainsAny(m[3][:1], `"'[{`) {
			continue
		}
		if m[3][0] == '"' && strings.Contains(strings.ReplaceAll(part, `\\`, ""), `\'`) {
			return nil, false
		}
		if value := root.Get(m[1]); value != nil && value.Span.End-value.Span.Start > len(m[3]) {
			if _, alone := yaml(part); !alone {
				return nil, false
			}
		}
	}
	return root, true
}
