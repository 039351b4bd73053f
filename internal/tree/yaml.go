package tree

import (
	"errors"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// ParseYAML reads a part of src. Where the text breaks the syntax it returns
// the problems together with the tree that the author most likely meant.
// Duplicate keys are kept, and are not a problem.
func ParseYAML(src string, within text.Span) Document {
	return parseYAML(src, within, func(string) bool { return false })
}

// ParseFields is ParseYAML for a text that is meant to be a map, some of whose
// keys take a list. It also finds the typos that leave valid YAML of another
// shape, as when every colon is a full-width one.
func ParseFields(src string, within text.Span, isList func(key string) bool) Document {
	doc := parseYAML(src, within, isList)
	if len(doc.Problems) == 0 && (doc.Root.Is(String) || hasOddSpace(within.In(src))) {
		if typos := layoutProblems(src, within, doc.Root); len(typos) > 0 {
			return salvageLayout(src, within, typos, isList)
		}
	}
	return doc
}

func parseYAML(src string, within text.Span, isList func(string) bool) Document {
	if strings.HasPrefix(within.In(src), text.BOM) {
		within.Start += len(text.BOM)
	}
	if within.Start == 0 && IsUTF16(within.In(src)) {
		problem, _ := NotUTF8(src)
		return Document{Problems: []Problem{problem}} // the library would decode it, and give offsets of another text
	}
	root, err := decode(within.In(src), within.Start)
	if err == nil {
		return Document{Root: root}
	}
	if limit, ok := errors.AsType[limitError](err); ok {
		return pastLimit(src, within.Start, limit.cause)
	}
	if conflict, ok := Conflict(src, within); ok {
		return Document{Root: firstSide(src, within), Problems: []Problem{conflict}}
	}
	doc := salvage(src, within, isList)
	if typos := layoutProblems(src, within, doc.Root); len(typos) > 0 {
		return salvageLayout(src, within, typos, isList)
	}
	return doc
}

// StrictYAML reads a whole text, and reports whether it is valid. An empty
// text gives a nil node.
func StrictYAML(src string) (*Node, bool) {
	root, err := decode(src, 0)
	return root, err == nil
}

// QuoteYAML puts a value's source text in double quotes. Its line breaks stay,
// and fold as they did before.
func QuoteYAML(s string) string { return `"` + doubleQuoted.Replace(s) + `"` }

var doubleQuoted = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// limitError says which limit a text exceeds.
type limitError struct{ cause message.Message }

func (e limitError) Error() string { return e.cause.String() }

func (e limitError) Message() message.Message { return e.cause }

var errSecondDocument = message.Errorf("a second document starts")

// decode parses src, which starts at offset base in its file.
func decode(src string, base int) (*Node, error) {
	if len(src) > MaxSize {
		return nil, limitError{tooLarge("YAML")}
	}
	if root := flatMap(src, base); root != nil {
		return root, nil
	}
	return decodeAny(src, base)
}

func decodeAny(src string, base int) (*Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(maskSlashes(src)))
	var first, second yaml.Node
	err := decoder.Decode(&first)
	switch {
	case errors.Is(err, io.EOF):
		return nil, nil
	case err != nil:
		return nil, err
	}
	err = decoder.Decode(&second)
	switch {
	case err == nil:
		return nil, errSecondDocument
	case !errors.Is(err, io.EOF):
		return nil, err
	}
	b := builder{spanner: newSpanner(src), base: base, anchors: map[*yaml.Node]anchor{}}
	root := b.node(first.Content[0], 0)
	if b.err != nil {
		return nil, b.err
	}
	return root, nil
}

// builder turns the library's nodes into ours.
type builder struct {
	spanner
	base    int
	anchors map[*yaml.Node]anchor
	count   int
	err     error
}

type anchor struct {
	node *Node
	size int
}

func (b *builder) node(y *yaml.Node, depth int) *Node {
	before := b.count
	b.count++
	if depth > maxDepth {
		b.err = limitError{message.New("the YAML is nested more than %d levels deep", maxDepth)}
	}
	if b.err != nil {
		return &Node{}
	}
	start := b.skipProperties(b.offset(y.Line, y.Column), y)
	n := &Node{tagged: y.Style&yaml.TaggedStyle != 0}
	var end int
	switch y.Kind {
	case yaml.AliasNode:
		*n = b.alias(y)
		end = start + len("*") + len(y.Value)
	case yaml.ScalarNode:
		n.Text, n.Style = unmaskSlashes(y), scalarStyle(y.Style)
		n.Kind = scalarKind(n, y.Tag)
		end = b.scalarEnd(start, n)
		if y.Style&yaml.DoubleQuotedStyle != 0 && escapesApostrophe(b.src[start:end]) {
			b.err = errEscapedApostrophe
		}
	default:
		end = b.collection(n, y, start, depth)
	}
	n.Span = text.Span{Start: b.base + start, End: b.base + min(max(start, end), len(b.src))}
	if y.Anchor != "" {
		b.anchors[y] = anchor{n, b.count - before}
	}
	return n
}

func (b *builder) alias(y *yaml.Node) Node {
	target, done := b.anchors[y.Alias]
	if !done {
		b.err = limitError{message.New("the alias *%s refers to the value that contains it", text.Excerpt(y.Value))}
		return Node{}
	}
	b.count += target.size
	if b.count > maxNodes {
		b.err = limitError{message.New("the YAML's aliases expand to more than %s values", message.Number(maxNodes))}
	}
	return *target.node
}

// collection fills in a list or a map, and returns where it ends.
func (b *builder) collection(n *Node, y *yaml.Node, start, depth int) int {
	end := start
	children := make([]*Node, len(y.Content))
	for i, child := range y.Content {
		children[i] = b.node(child, depth+1)
		end = max(end, children[i].Span.End-b.base)
	}
	if y.Kind == yaml.SequenceNode {
		n.Kind, n.Items = List, children
	} else {
		n.Kind, n.Pairs = Map, make([]Pair, 0, len(children)/2)
		for i := range len(children) / 2 {
			n.add(children[2*i], children[2*i+1])
		}
	}
	if y.Style&yaml.FlowStyle != 0 {
		n.Style = Flow
		return b.flowEnd(start, end)
	}
	return end
}

func scalarStyle(style yaml.Style) Style {
	switch {
	case style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return Quoted
	case style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return Block
	default:
		return Plain
	}
}

func scalarKind(n *Node, tag string) Kind {
	if n.Style != Plain || n.tagged && tag == "!!str" {
		return String
	}
	return Core.kindOf(n.Text)
}
