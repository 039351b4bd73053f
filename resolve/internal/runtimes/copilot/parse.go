package copilot

import (
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver/frontmatter"
)

func parse(src string, yaml frontmatter.YAML) (*tree.Node, bool) {
	block, _, ok := split(src)
	if !ok {
		return nil, false
	}
	fields, ok := yaml.Unique(block)
	// The block is cut before its last line end, which only a block scalar would keep.
	pairs := fields.Entries()
	if ok && len(pairs) > 0 && pairs[len(pairs)-1].Value.Style == tree.Block {
		fields, ok = yaml.Unique(strings.TrimSuffix(strings.TrimSuffix(block, "\n"), "\r"))
	}
	return fields, ok
}

func split(src string) (block, body string, ok bool) {
	src = strings.TrimPrefix(src, text.BOM)
	block, _, ok = frontmatter.Fenced(src, frontmatter.IsDashes)
	if !ok {
		return "", src, false
	}
	return block, src[text.NextLine(src, text.NextLine(src, 0)+len(block)):], true
}
