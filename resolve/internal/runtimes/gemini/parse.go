package gemini

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver/frontmatter"
)

// Parse uses the YAML if it gives both fields as strings. Otherwise it uses
// what a line scanner finds.
func Parse(src string, yaml frontmatter.YAML) (*tree.Node, bool) {
	block, _, ok := frontmatter.Fenced(strings.TrimPrefix(tree.FromUTF16(src), text.BOM), frontmatter.IsDashes)
	if !ok {
		return nil, false
	}
	fields, valid := yaml.Unique(block)
	isString := func(key string) bool {
		value := fields.Get(key)
		return value != nil && value.KindIn(tree.JSYAML) == tree.String
	}
	if valid && isString("name") && isString("description") {
		return fields, true
	}
	scanned := scanLines(block)
	// If one field is absent, the skill is skipped, however the other field is read.
	absent := func(key string) bool { return fields.Get(key) == nil && scanned.Get(key) == nil }
	if valid && (absent("name") || absent("description")) {
		return fields, true
	}
	return scanned, true
}

var (
	keyLine     = memo.Regexp(`^([ \t]*)([\w-]+)[ \t]*:(.*)`)
	blockHeader = memo.Regexp(`^[>|][-+]?$`)
)

// scanLines finds name and description in any case and at any depth.
func scanLines(block string) *tree.Node {
	var name, description []string
	depth := -1 // the description's indentation, while more lines may continue it
	for _, line := range text.Lines(block, text.Span{End: len(block)}) {
		var indent, key, value string
		if parts := keyLine().FindStringSubmatch(line); parts != nil {
			indent, key, value = parts[1], strings.ToLower(parts[2]), strings.TrimSpace(parts[3])
		}
		rest := strings.TrimLeft(line, " \t")
		switch {
		case key == "name":
			name, depth = []string{value}, -1
		case key == "description":
			description, depth = []string{blockHeader().ReplaceAllString(value, "")}, len(indent)
		case rest == "" || rest[0] == '#' || key != "" && len(indent) <= depth:
			depth = -1
		case depth >= 0:
			description = append(description, strings.TrimSpace(line))
		}
	}
	var pairs []string
	add := func(key string, lines []string) {
		if lines != nil {
			pairs = append(pairs, key, frontmatter.Unquote(strings.Join(slices.DeleteFunc(lines, func(s string) bool { return s == "" }), " ")))
		}
	}
	add("name", name)
	add("description", description)
	return frontmatter.StringFields(pairs...)
}
