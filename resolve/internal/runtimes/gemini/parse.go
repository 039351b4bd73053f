package gemini

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver/frontmatter"
)

// parse takes the YAML if it gives both fields as strings, and else
// what a line scanner finds.
func parse(src string, yaml frontmatter.YAML) (*tree.Node, bool) {
	if tree.IsUTF16(src) {
		src, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().String(src) // it replaces, and never fails
	}
	block, _, ok := frontmatter.Fenced(strings.TrimPrefix(src, text.BOM), frontmatter.IsDashes)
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
	// A field that is simply absent costs the skill, however the other is read.
	absent := func(key string) bool { return fields.Get(key) == nil && scanned.Get(key) == nil }
	if valid && (absent("name") || absent("description")) {
		return fields, true
	}
	return scanned, true
}

var (
	keyLine     = regexp.MustCompile(`^([ \t]*)([\w-]+)[ \t]*:(.*)`)
	blockHeader = regexp.MustCompile(`^[>|][-+]?$`)
)

// scanLines finds name and description in any case and at any depth.
func scanLines(block string) *tree.Node {
	var name, description []string
	depth := -1 // of the description, while it may go on
	for _, line := range text.Lines(block, text.Span{End: len(block)}) {
		var indent, key, value string
		if parts := keyLine.FindStringSubmatch(line); parts != nil {
			indent, key, value = parts[1], strings.ToLower(parts[2]), strings.TrimSpace(parts[3])
		}
		switch rest := strings.TrimLeft(line, " \t"); {
		case key == "name":
			name, depth = []string{value}, -1
		case key == "description":
			description, depth = []string{blockHeader.ReplaceAllString(value, "")}, len(indent)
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
