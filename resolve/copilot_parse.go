package resolve

import (
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

func parseCopilot(src string, yaml yamlParser) (*tree.Node, bool) {
	block, _, ok := splitForCopilot(src)
	if !ok {
		return nil, false
	}
	fields, ok := yaml.unique(block)
	// The block is cut before its last line end, which only a block scalar would keep.
	if pairs := fields.Entries(); ok && len(pairs) > 0 && pairs[len(pairs)-1].Value.Style == tree.Block {
		fields, ok = yaml.unique(strings.TrimSuffix(strings.TrimSuffix(block, "\n"), "\r"))
	}
	return fields, ok
}

func splitForCopilot(src string) (block, body string, ok bool) {
	src = strings.TrimPrefix(src, text.BOM)
	if block, _, ok = fenced(src, isDashes); !ok {
		return "", src, false
	}
	return block, src[text.NextLine(src, text.NextLine(src, 0)+len(block)):], true
}
