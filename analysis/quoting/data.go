package quoting

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// style is how a value of JSON, YAML or TOML is written.
type style int

const (
	plainYAML style = iota
	blockYAML
	singleYAML
	literalTOML
	doubleQuoted
)

// value is a string in data.
type value struct {
	span  text.Span
	style style
	role  role
}

// valueAt returns the string that contains a span: in a file of data, in frontmatter or in a fence of data. Else it returns nil.
func (f file) valueAt(span text.Span) *value {
	within := text.Span{End: len(f.src)}
	language := strings.TrimPrefix(filepath.Ext(f.name), ".")
	if skill.IsMarkdown(f.name) {
		doc := resolve.Document(f.content)
		fence, fenced := doc.Body().FenceAt(span.Start)
		switch {
		case span.Start < doc.Front.End:
			return f.valueIn(doc.Front.Root, 0, span, "yaml")
		case !fenced:
			return nil
		}
		within = text.Span{Start: min(text.NextLine(f.src, fence.Span.Start), span.Start), End: fence.Span.End}
		language = fence.Language
		if fence.Closed {
			within.End = max(within.Start, text.LineAt(f.src, fence.Span.End).Start)
		}
	}
	language = strings.ToLower(language)
	if _, done := f.parsed[within.Start]; !done {
		f.parsed[within.Start] = parse(within.In(f.src), language)
	}
	return f.valueIn(f.parsed[within.Start], within.Start, span, language)
}

func parse(src, language string) *tree.Node {
	switch language {
	case "json", "jsonc", "json5":
		return tree.SalvageJSON(src)
	case "yaml", "yml":
		return tree.ParseYAML(src, text.Span{End: len(src)}).Root
	case "toml":
		return tree.ParseTOML(src).Root
	default:
		return nil
	}
}

// valueIn looks in a tree whose spans count from an offset of the file.
func (f file) valueIn(root *tree.Node, offset int, span text.Span, language string) *value {
	way, ok := wayTo(root, span.Start-offset, map[*tree.Node]bool{})
	if !ok {
		return nil
	}
	node := way[len(way)-1].node
	v := &value{span: text.Span{Start: offset + node.Span.Start, End: offset + node.Span.End}, role: roleOf(f.name, way)}
	first := f.src[v.span.Start]
	switch {
	case node.Style == tree.Plain:
	case first == '"':
		v.style = doubleQuoted
	case first == '\'' && language == "toml":
		v.style = literalTOML
	case first == '\'':
		v.style = singleYAML
	case first == '|', first == '>':
		v.style = blockYAML
	}
	return v
}

// step is a node on the way down to a string, with the key whose value it is.
type step struct {
	key  string
	node *tree.Node
}

// wayTo returns the nodes from n down to the string or key that contains an offset.
func wayTo(n *tree.Node, offset int, seen map[*tree.Node]bool) ([]step, bool) {
	if n == nil || seen[n] { // an alias repeats a node
		return nil, false
	}
	seen[n] = true
	if n.Is(tree.String) {
		return []step{{node: n}}, n.Span.Start <= offset && offset < n.Span.End
	}
	var below []step
	for _, item := range n.Elements() {
		below = append(below, step{node: item})
	}
	for _, pair := range n.Entries() {
		below = append(below, step{node: pair.Key}, step{pair.Key.Text, pair.Value})
	}
	for _, next := range below {
		if way, ok := wayTo(next.node, offset, seen); ok {
			way[0].key = next.key
			return slices.Insert(way, 0, step{node: n}), true
		}
	}
	return nil, false
}

var (
	intoString      = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	outOfString     = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n", `\t`, "\t")
	intoSingleYAML  = strings.NewReplacer(`'`, `''`)
	outOfSingleYAML = strings.NewReplacer(`''`, `'`)
)

func (v *value) spell(src string, span text.Span, path string) (spelling, bool) {
	inner := v.span
	escapes := strings.NewReplacer()
	unescapes := strings.NewReplacer()
	switch v.style {
	case doubleQuoted:
		escapes, unescapes = intoString, outOfString
	case singleYAML:
		escapes, unescapes = intoSingleYAML, outOfSingleYAML
	case plainYAML, blockYAML, literalTOML:
	}
	if v.style != plainYAML && v.style != blockYAML {
		quotes := 1
		if written := v.span.In(src); strings.HasPrefix(written, `"""`) || v.style == literalTOML && strings.HasPrefix(written, "'''") {
			quotes = 3
		}
		inner = text.Span{Start: v.span.Start + quotes, End: v.span.End - quotes}
	}
	at := placeIn(src, inner, span)
	at.before = unescapes.Replace(at.before)
	at.before = strings.TrimLeft(at.before[strings.LastIndexByte(at.before, '\n')+1:], " \t")
	at.after, _, _ = strings.Cut(unescapes.Replace(at.after), "\n")
	s, ok := v.role(at, path)
	return s.escaped(escapes), ok && (v.style != literalTOML || !strings.Contains(s.new, "'"))
}

var (
	endsPlainYAML   = memo.Regexp(`: |:$| #|[,?\[\]{}]`)
	bracedVariable  = memo.Regexp(`\$\{\w+\}`)
	startsPlainYAML = memo.Regexp(`^[\pL\pN_./$]`)
)

// keepingYAML returns the edits to a value without quotes, and puts it in quotes if they would end it.
// The rest of the value stays free for other edits.
func keepingYAML(src string, value text.Span, edits []text.Edit) []text.Edit {
	breaks := func(e text.Edit) bool {
		if isPlain(e.New) {
			return false
		}
		return endsPlainYAML().MatchString(bracedVariable().ReplaceAllString(e.New, "")) || e.Start == value.Start && !startsPlainYAML().MatchString(e.New)
	}
	if !slices.ContainsFunc(edits, breaks) {
		return edits
	}
	all := []text.Edit{{Span: text.At(value.Start), New: "'"}, {Span: text.At(value.End), New: "'"}}
	for _, e := range edits {
		all = append(all, text.Edit{Span: e.Span, New: intoSingleYAML.Replace(e.New)})
	}
	for at := value.Start; at < value.End; at++ {
		quote := text.Span{Start: at, End: at + 1}
		if src[at] == '\'' && !slices.ContainsFunc(edits, func(e text.Edit) bool { return e.Overlaps(quote) }) {
			all = append(all, text.Edit{Span: quote, New: "''"})
		}
	}
	// Editors differ on the order of edits that touch, so these become one.
	text.Sort(all)
	joined := all[:1]
	for _, e := range all[1:] {
		if last := &joined[len(joined)-1]; last.End == e.Start {
			last.End = e.End
			last.New += e.New
		} else {
			joined = append(joined, e)
		}
	}
	return joined
}
