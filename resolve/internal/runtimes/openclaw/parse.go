package openclaw

import (
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
)

var (
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	keyLine     = memo.Regexp(`^([\w-]+):\s*(.*)`)
	blockHeader = memo.Regexp(`^[|>]([1-9][+-]?|[+-][1-9]?)?$`)
)

// parse accepts only valid YAML, after one try at quoting the fields of free text.
// The Text of each value is the string that OpenClaw makes of it.
func parse(src string, yaml frontmatter.YAML) (*tree.Node, bool) {
	block, _, ok := frontmatter.Fenced(lineEnds.Replace(strings.TrimPrefix(src, text.BOM)), frontmatter.IsDashes)
	if !ok {
		return nil, false
	}
	root, valid := yaml.Standard(block)
	if !valid {
		root, valid = yaml.Standard(quoteFreeText(block, yaml))
	}
	if !valid {
		return nil, false
	}
	scanned := scanLines(block)
	fields := &tree.Node{Kind: tree.Map}
	for _, pair := range root.Entries() {
		fields.Pairs = append(fields.Pairs, tree.Pair{Key: pair.Key, Value: flatten(pair, scanned[pair.Key.Text])})
	}
	for _, key := range []string{"name", "description", driver.ManualKey} {
		if found := scanned[key].text; found != "" && root.Get(key) == nil {
			fields.Pairs = append(fields.Pairs, frontmatter.StringFields(key, strings.TrimSpace(found)).Pairs...)
		}
	}
	return fields, true
}

// quoteFreeText quotes the first line of each field of free text whose error is on that line.
func quoteFreeText(block string, yaml frontmatter.YAML) string {
	all := frontmatter.Parts(block)
	for i, part := range all {
		line, rest, _ := strings.Cut(part, "\n")
		m := frontmatter.FieldLine().FindStringSubmatch(line)
		if m == nil || m[2] != "" {
			continue
		}
		key, value := m[1], strings.TrimSpace(m[3])
		isFree := key == "description" || (key == "summary" || key == "read_when") && strings.Contains(value, ": ")
		if !isFree || value == "" || blockHeader().MatchString(value) {
			continue
		}
		// The error of an unclosed value is at the start of the next line.
		if _, valid := yaml.Standard(part); !valid && (!isOpen(value) || i == len(all)-1 && rest == "") {
			all[i] = key + ": " + tree.QuoteYAML(frontmatter.Unquote(value)) + "\n" + rest
		}
	}
	return strings.Join(all, "")
}

var openValue = memo.Regexp(`^("([^"\\]|\\[^'])*|'([^']|'')*|\[[^\]]*|\{[^}]*)$`)

func isOpen(value string) bool { return openValue().MatchString(value) }

// scannedValue is what a line scanner, which runs in addition to the parser, finds for a key.
type scannedValue struct {
	text     string
	hasColon bool // on the line of the key
}

func scanLines(block string) map[string]scannedValue {
	found := map[string]scannedValue{}
	for _, part := range frontmatter.Parts(block) {
		line, rest, _ := strings.Cut(part, "\n")
		m := keyLine().FindStringSubmatch(line)
		if m == nil {
			continue
		}
		value := strings.TrimSpace(m[2])
		if value == "" && strings.HasPrefix(rest, " ") {
			found[m[1]] = scannedValue{text: strings.TrimSpace(rest)}
		} else {
			found[m[1]] = scannedValue{frontmatter.Unquote(value), strings.Contains(value, ":")}
		}
	}
	return found
}

func flatten(pair tree.Pair, scanned scannedValue) *tree.Node {
	value := *pair.Value
	switch {
	case value.Kind == tree.Null && scanned.text == "":
		return pair.Value
	case value.Kind == tree.Null, value.Kind >= tree.List && scanned.hasColon:
		value.Text = scanned.text
	case value.Kind == tree.String:
		value.Text = strings.TrimSpace(value.Text)
	default:
		value.Text = stringify(pair.Value)
	}
	if slices.Contains([]string{"name", "description"}, pair.Key.Text) {
		return frontmatter.StringNode(strings.TrimSpace(value.Text))
	}
	return &value
}

// stringify is JavaScript's JSON.stringify.
func stringify(n *tree.Node) string {
	var items []string
	switch n.Kind {
	case tree.Null:
		return "null"
	case tree.Bool:
		return strings.ToLower(n.Text)
	case tree.Number:
		if number, err := strconv.ParseFloat(n.Text, 64); err == nil {
			return strconv.FormatFloat(number, 'f', -1, 64)
		}
	case tree.List:
		for _, item := range n.Items {
			items = append(items, stringify(item))
		}
		return "[" + strings.Join(items, ",") + "]"
	case tree.Map:
		for _, pair := range n.Pairs {
			items = append(items, tree.QuoteJSON(pair.Key.Text)+":"+stringify(pair.Value))
		}
		return "{" + strings.Join(items, ",") + "}"
	}
	return tree.QuoteJSON(n.Text)
}
