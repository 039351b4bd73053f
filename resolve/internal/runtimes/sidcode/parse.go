package sidcode

import (
	"strings"
	"unicode"

	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver/frontmatter"
)

func parse(src string, yaml frontmatter.YAML) (*tree.Node, bool) {
	src = strings.TrimLeftFunc(src, func(c rune) bool { return unicode.IsSpace(c) || string(c) == text.BOM })
	if !strings.HasPrefix(src, "---") {
		return nil, true
	}
	block, _, closed := frontmatter.Fenced(src, func(line string) bool { return strings.HasPrefix(line, "---") })
	if !closed {
		return nil, false
	}
	fields, ok := yaml.Unique(block)
	if ok && strings.HasSuffix(block, "\r\n") {
		fields, ok = withCarriageReturn(fields, block, yaml)
	}
	if ok {
		return fields, true
	}
	fields = scanLines(strings.TrimSuffix(block, "\n"))
	return fields, len(fields.Pairs) > 0
}

// withCarriageReturn models a CRLF block whose last line keeps its "\r". sid-code's parser
// treats that as an ordinary character. So a placeholder character is parsed instead, to see
// where it ends up: in a comment, in a value, or where it is a syntax error.
func withCarriageReturn(fields *tree.Node, block string, yaml frontmatter.YAML) (*tree.Node, bool) {
	const placeholder = "\ue000"
	block = strings.TrimSuffix(block, "\r\n")
	if len(fields.Entries()) == 0 {
		return fields, true
	}
	if strings.HasSuffix(block, ":") {
		block += " "
	}
	marked, ok := yaml.Unique(block + placeholder + "\n")
	if !ok || len(marked.Entries()) != len(fields.Pairs) {
		return nil, false
	}
	last := len(fields.Pairs) - 1
	value := marked.Pairs[last].Value
	if value.Style != tree.Plain || !strings.HasSuffix(value.Text, placeholder) {
		return fields, true
	}
	marked.Pairs[last].Value = frontmatter.StringNode(strings.TrimSuffix(value.Text, placeholder) + "\r")
	return marked, true
}

// scanLines is the fallback for YAML that fails. Every value is raw text, which
// goes on until a line is blank or not indented.
func scanLines(block string) *tree.Node {
	var keys []string
	values := map[string][]string{}
	open := ""
	for line := range strings.SplitSeq(strings.ReplaceAll(block, "\r\n", "\n"), "\n") {
		trimmed := strings.TrimSpace(line)
		key, value, found := strings.Cut(trimmed, ":")
		switch {
		case open != "" && trimmed != "" && strings.IndexAny(line, " \t") == 0:
			values[open] = append(values[open], trimmed)
		case found && frontmatter.IsKey(key, "_-"+frontmatter.Digits) && (value == "" || !strings.HasSuffix(line, "\r")):
			if values[key] == nil {
				keys = append(keys, key)
			}
			values[key], open = []string{strings.TrimSpace(value)}, key
		default:
			open = ""
		}
	}
	pairs := make([]string, 0, 2*len(keys))
	for _, key := range keys {
		pairs = append(pairs, key, strings.TrimSpace(strings.Join(values[key], " ")))
	}
	return frontmatter.StringFields(pairs...)
}
