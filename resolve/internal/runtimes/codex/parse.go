package codex

import (
	"slices"
	"strings"
	"unicode"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver/frontmatter"
)

func parse(src string, yaml frontmatter.YAML) (*tree.Node, bool) {
	block, _, closed := frontmatter.Fenced(src, func(line string) bool { return strings.TrimSpace(line) == "---" })
	if !closed || block == "" {
		return nil, false
	}
	fields, ok := decode(block, yaml)
	if ok && wellTyped(fields) {
		return fields, true
	}
	if retried, ok := decode(quoteValues(block), yaml); ok && wellTyped(retried) {
		return retried, true
	}
	return fields, ok // a wrong type is reported on its field
}

// decode rejects frontmatter that repeats a key which Codex reads. It takes
// any scalar name or description as text.
func decode(block string, yaml frontmatter.YAML) (*tree.Node, bool) {
	root, ok := yaml(block)
	if !ok || root == nil {
		return nil, ok
	}
	if !root.Is(tree.Map) || repeats(root, "name", "description", "metadata") || repeats(root.Get("metadata"), "short-description") {
		return nil, false
	}
	fields := *root
	fields.Pairs = slices.Clone(root.Pairs)
	for i, pair := range fields.Pairs {
		kind := pair.Value.Kind
		if (pair.Key.Text == "name" || pair.Key.Text == "description") && kind != tree.Null && kind < tree.List {
			fields.Pairs[i].Value = frontmatter.StringNode(text.Squeeze(pair.Value.Text))
		}
	}
	return &fields, true
}

// repeats reports whether a map sets one of the keys twice.
func repeats(n *tree.Node, keys ...string) bool {
	return slices.ContainsFunc(n.Entries(), func(p tree.Pair) bool { return slices.Contains(keys, p.Key.Text) && n.Get(p.Key.Text) != p.Value })
}

func isCollection(n *tree.Node) bool { return n != nil && n.Kind >= tree.List }

func wellTyped(fields *tree.Node) bool {
	metadata := fields.Get("metadata")
	return !isCollection(fields.Get("name")) && !isCollection(fields.Get("description")) &&
		(metadata == nil || metadata.Is(tree.Null) || metadata.Is(tree.Map) && !isCollection(metadata.Get("short-description")))
}

var (
	commentStart = memo.Regexp(`(^|[\s\p{Z}])#`)
	colonAndGap  = memo.Regexp(`:[\s\p{Z}]`)
)

// quoteValues is the retry: it quotes the bare values that look like prose.
func quoteValues(block string) string {
	const none = -1
	blockIndent := none
	return frontmatter.MapLines(block, func(line string) string {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if blockIndent != none && (indent > blockIndent || strings.TrimSpace(line) == "") {
			return line
		}
		blockIndent = none
		key, rest, _ := strings.Cut(line, ":")
		value := strings.TrimLeftFunc(rest, unicode.IsSpace)
		if strings.TrimSpace(key) == "" || value == rest {
			return line
		}
		start := len(line) - len(value)
		value = strings.TrimSpace(commentStart().Split(value, 2)[0])
		if value == "" || value[0] == '"' || value[0] == '\'' {
			return line
		}
		if value[0] == '|' || value[0] == '>' {
			blockIndent = indent
			return line
		}
		if !colonAndGap().MatchString(value) && (!strings.ContainsAny(value[:1], "[{@`") || isYAML(value)) {
			return line
		}
		return line[:start] + "'" + strings.ReplaceAll(value, "'", "''") + "'" + line[start+len(value):]
	})
}

func isYAML(src string) bool {
	_, ok := tree.StrictYAML(src)
	return ok
}
