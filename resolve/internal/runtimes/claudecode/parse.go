package claudecode

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver/frontmatter"
)

// split ends the frontmatter at the next three dashes, even in the middle of a line.
func split(src string) (block, body string) {
	src = strings.TrimPrefix(src, text.BOM)
	rest, opened := strings.CutPrefix(src, "---")
	start := strings.LastIndexByte(rest[:len(rest)-len(strings.TrimLeft(rest, " \t\r\n\f"))], '\n') + 1
	block, body, closed := strings.Cut(rest[start:], "---")
	if opened && start > 0 && closed {
		return block, body
	}
	return "", src
}

// parse never refuses a file. If no repair makes the YAML valid, the file has no fields.
func parse(src string, yaml frontmatter.YAML) (*tree.Node, bool) {
	block, _ := split(src)
	for _, repair := range []func(string) string{func(s string) string { return s }, repairValues, repairCRLF} {
		repaired := repair(block)
		if fields, ok := yaml(repaired); ok && !outdents(repaired) {
			return fields, true
		}
	}
	return nil, true
}

var (
	pair          = memo.Regexp(`(?m)^[a-zA-Z_-]+:[ \t]+([^\r\n]+)$`)
	leadingTabs   = memo.Regexp(`(?m)^\t+`)
	looseLine     = memo.Regexp(`(?m)^[^ \r\n\]}#-][^:\n]*(:\S.*)?$`)
	outdentedLine = memo.Regexp(`\n[^ \r\n\]}]`)

	// A value that may be YAML's own syntax: a comment, an alias, an open list, a map.
	ambiguousValue = memo.Regexp(`\s#|^[*&]|^\[.*[^\]]$|^\{.*:`)
)

// outdents reports whether a value in quotes or brackets continues on a line that
// is not indented. YAML forbids that, although most parsers accept it.
func outdents(block string) bool {
	if !strings.ContainsAny(block, `"'[{`) || !looseLine().MatchString(block) {
		return false
	}
	root, _ := tree.StrictYAML(block)
	return slices.ContainsFunc(root.Entries(), func(p tree.Pair) bool {
		return (p.Value.Style == tree.Quoted || p.Value.Style == tree.Flow) && outdentedLine().MatchString(p.Value.Span.In(block))
	})
}

// repairValues quotes each value that looks like YAML syntax, even a valid one
// such as the header of a block. It misses the lines that end in CRLF.
func repairValues(block string) string {
	block = leadingTabs().ReplaceAllStringFunc(block, func(tabs string) string { return strings.Repeat("  ", len(tabs)) })
	return pair().ReplaceAllStringFunc(block, func(line string) string {
		if key, value := cutPair(line); needsQuotes(value) {
			return key + ": " + tree.QuoteYAML(value)
		}
		return line
	})
}

// repairCRLF is the last attempt, and runs of the program show that it is more careful:
// it leaves quoted values alone, and gives up at an ambiguous one.
func repairCRLF(block string) string {
	if !strings.Contains(block, "\r\n") {
		return block
	}
	var out strings.Builder
	for line := range strings.SplitSeq(block, "\r\n") {
		_, value := cutPair(line)
		switch {
		case pair().MatchString(line) && strings.IndexAny(value, `"'`) == 0:
			out.WriteString(line + "\n")
		case pair().MatchString(line) && needsQuotes(value) && ambiguousValue().MatchString(value):
			return block
		default:
			out.WriteString(repairValues(line) + "\n")
		}
	}
	return out.String()
}

func cutPair(line string) (key, value string) {
	key, value, _ = strings.Cut(line, ":")
	return key, strings.TrimLeft(value, " \t")
}

func needsQuotes(value string) bool {
	if strings.HasPrefix(value, "[") && strings.HasSuffix(value, "]") {
		if list, ok := tree.StrictYAML(value); ok && list.Is(tree.List) {
			return false
		}
	}
	bare := strings.TrimRight(value, " \t")
	return frontmatter.Unquote(bare) == bare && (strings.ContainsAny(value, "{}[]*&#!|>%@`") || strings.Contains(value, ": "))
}
