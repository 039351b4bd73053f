package opencode

import (
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver/frontmatter"
)

// Parse follows gray-matter, with OpenCode's one retry.
func Parse(src string, yaml frontmatter.YAML) (*tree.Node, bool) {
	if src == "" {
		return nil, false
	}
	src = strings.TrimPrefix(src, text.BOM)
	fields, ok := GrayMatter(src, yaml)
	if !ok {
		// The retry takes only a bare opening fence, unlike the first attempt.
		opening, rest, _ := strings.Cut(src, "\n")
		block, _, closed := strings.Cut(rest, "\n---")
		if closed && len(block) <= tree.MaxSize && strings.TrimSuffix(opening, "\r") == "---" {
			block = strings.TrimSuffix(block, "\r")
			fields, ok = GrayMatter(opening+"\n"+frontmatter.MapLines(block, asBlock)+rest[len(block):], yaml)
		}
	}
	return fields, ok && (fields == nil || fields.Is(tree.Map))
}

// GrayMatter is the first attempt, on a text without a byte-order mark.
func GrayMatter(src string, yaml frontmatter.YAML) (*tree.Node, bool) {
	rest, opened := strings.CutPrefix(src, "---")
	if !opened || strings.HasPrefix(rest, "-") {
		return nil, true
	}
	language := strings.TrimSpace(text.LineAt(rest, 0).In(rest))
	if language != "" && language != "yaml" && language != "yml" && language != "json" {
		return nil, false
	}
	block, _, _ := strings.Cut(rest[text.LineAt(rest, 0).End:], "\n---")
	if len(block) > tree.MaxSize {
		return nil, false
	}
	block = frontmatter.MapLines(strings.TrimSuffix(block, "\n")+"\n", untabbed)
	if fields, ok := yaml.Unique(block); ok {
		return fields, true
	}
	return yaml.Unique(frontmatter.MapLines(block, splitAfterValue))
}

// closedValue matches a key with a value in quotes or brackets, and more text on its line.
var closedValue = memo.Regexp(`^(\w[^:#]*:[ \t]+(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|\[[^\[\]]*\]|\{[^{}]*\}))[ \t]*([^\s#'].*)`)

// splitAfterValue follows js-yaml 3, which takes what follows a closing quote
// or bracket for the next key, and also a value that starts with "? ".
func splitAfterValue(line string) string {
	key, value, _ := strings.Cut(line, ": ")
	if frontmatter.IsKey(key, "_-"+frontmatter.Digits) && strings.HasPrefix(value, "? ") {
		return key + ":\n" + value
	}
	if !strings.ContainsAny(line, `"'[{`) {
		return line
	}
	if parts := closedValue().FindStringSubmatch(line); parts != nil {
		return parts[1] + "\n" + splitAfterValue(parts[2])
	}
	return line
}

// untabbed drops tabs at the start of a line: js-yaml skips them, and
// does not count them as indentation.
func untabbed(line string) string { return strings.TrimLeft(line, "\t") }

// asBlock is the retry: a bare value with a colon becomes a literal block.
func asBlock(line string) string {
	key, value, _ := strings.Cut(line, ":")
	key, value = strings.TrimRight(key, " \t"), strings.TrimSpace(value)
	isIdentifier := frontmatter.IsKey(key, "_"+frontmatter.Digits) && !strings.Contains(frontmatter.Digits, key[:1])
	if !isIdentifier || !strings.Contains(value, ":") || strings.ContainsAny(value[:1], `"'`) {
		return line
	}
	return key + ": |-\n  " + value
}
