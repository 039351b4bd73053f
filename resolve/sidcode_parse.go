package resolve

import (
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

func parseSidCode(src string, yaml yamlParser) (*tree.Node, bool) {
	src = strings.TrimLeft(src, " \t\r\n"+text.BOM)
	if !strings.HasPrefix(src, "---") {
		return nil, true
	}
	block, _, closed := fenced(src, func(line string) bool { return strings.HasPrefix(line, "---") })
	if !closed {
		return nil, false
	}
	fields, ok := yaml.unique(block)
	if ok && strings.HasSuffix(block, "\r\n") {
		fields, ok = withCarriageReturn(fields, block)
	}
	if ok {
		return fields, true
	}
	fields = scanForSidCode(strings.TrimSuffix(block, "\n"))
	return fields, len(fields.Pairs) > 0
}

// withCarriageReturn models a CRLF block whose last line keeps its "\r": a
// bare value there becomes a string that ends in it, and any other is an error.
func withCarriageReturn(fields *tree.Node, block string) (*tree.Node, bool) {
	if len(fields.Entries()) == 0 {
		return fields, true
	}
	last := fields.Pairs[len(fields.Pairs)-1]
	line := strings.TrimSpace(text.LineAt(block, len(block)-len("\r\n")).In(block))
	switch value := last.Value; {
	case line == "" || line[0] == '#' || strings.Contains(line, " #") && value.Style == tree.Plain, value.Style == tree.Block:
		return fields, true
	case value.Style != tree.Plain:
		return nil, false
	case value.Kind >= tree.List:
		return fields, true
	}
	changed := *fields
	changed.Pairs = append(slices.Clone(fields.Pairs[:len(fields.Pairs)-1]), tree.Pair{Key: last.Key, Value: stringNode(last.Value.Text + "\r")})
	return &changed, true
}

// scanForSidCode is the fallback for YAML that fails. Every value is raw text.
func scanForSidCode(block string) *tree.Node {
	var pairs []string
	open := false
	for line := range strings.SplitSeq(strings.ReplaceAll(block, "\r\n", "\n"), "\n") {
		key, value, found := strings.Cut(line, ":")
		switch {
		case open && strings.IndexAny(line, " \t") == 0:
			pairs[len(pairs)-1] = strings.TrimSpace(pairs[len(pairs)-1] + " " + strings.TrimSpace(line))
		case found && isKey(key, "_-"+digits) && !strings.HasSuffix(line, "\r"):
			pairs, open = append(pairs, key, strings.TrimSpace(value)), true
		}
	}
	return stringFields(pairs...)
}
