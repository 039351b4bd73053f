package tree

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// ParseTOML reads TOML that may have a byte-order mark. A text that breaks the
// syntax gives one problem and no tree. A table's span is its name in the header.
func ParseTOML(src string) Document {
	switch {
	case len(src) > MaxSize:
		return pastLimit(src, 0, tooLarge("TOML"))
	case strings.Count(src, "=")+strings.Count(src, "[") > maxTOMLKeys:
		return pastLimit(src, 0, message.New("the TOML has more than %s keys and brackets, which is skillsp's limit", message.Number(maxTOMLKeys)))
	}
	clean := []byte(src)
	if strings.HasPrefix(src, text.BOM) {
		copy(clean, strings.Repeat(" ", len(text.BOM)))
	}
	// Only the decoder finds a key that is set twice, and only the parser gives positions.
	if err := toml.Unmarshal(clean, new(map[string]any)); err != nil {
		return Document{Problems: []Problem{tomlProblem(src, err)}}
	}
	var parser unstable.Parser
	parser.Reset(clean)
	root := &Node{Kind: Map}
	table := root
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind == unstable.KeyValue {
			table.setTOML(expression)
		} else {
			table = root.openTOML(expression)
		}
	}
	return Document{Root: root}
}

func tomlProblem(src string, err error) Problem {
	if problem, ok := wholeFileProblem(src); ok {
		return problem
	}
	at := 0
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		for line, _ := located.Position(); line > 1; line-- {
			at = text.NextLine(src, at)
		}
	}
	reason := text.Printable(strings.TrimPrefix(err.Error(), "toml: "))
	return Problem{Span: text.LineAt(src, at), Cause: message.New("it is not valid TOML (%s)", reason)}
}

func tomlSpan(t *unstable.Node) text.Span {
	return text.Span{Start: int(t.Raw.Offset), End: int(t.Raw.Offset + t.Raw.Length)}
}

// parentTOML follows a dotted key up to its last part, and makes the tables on the way.
func (n *Node) parentTOML(t *unstable.Node) (parent, key *Node) {
	for parts := t.Key(); parts.Next(); {
		if key != nil {
			n = n.member(key, Map)
		}
		if len(n.Items) > 0 {
			n = n.Items[len(n.Items)-1]
		}
		key = &Node{Kind: String, Text: string(parts.Node().Data), Span: tomlSpan(parts.Node())}
	}
	return n, key
}

// member returns the value of a key, and adds the key if it is missing.
func (n *Node) member(key *Node, kind Kind) *Node {
	value := n.Get(key.Text)
	if value == nil {
		value = &Node{Kind: kind, Span: key.Span}
		n.add(key, value)
	}
	return value
}

// openTOML returns the table that a header opens.
func (n *Node) openTOML(header *unstable.Node) *Node {
	parent, key := n.parentTOML(header)
	if header.Kind == unstable.Table {
		return parent.member(key, Map)
	}
	list := parent.member(key, List)
	table := &Node{Kind: Map, Span: key.Span}
	list.Items = append(list.Items, table)
	return table
}

func (n *Node) setTOML(pair *unstable.Node) {
	parent, key := n.parentTOML(pair)
	parent.add(key, tomlValue(pair.Value(), key.Span))
}

// tomlValue converts a value. The library gives no position for an array, so an array gets the span of its key.
func tomlValue(t *unstable.Node, key text.Span) *Node {
	n := &Node{Kind: Date, Text: string(t.Data), Span: tomlSpan(t)}
	switch t.Kind {
	case unstable.String:
		n.Kind, n.Style = String, Quoted
	case unstable.Bool:
		n.Kind = Bool
	case unstable.Integer, unstable.Float:
		n.Kind = Number
	case unstable.Array:
		n = &Node{Kind: List, Style: Flow, Span: key}
		for items := t.Children(); items.Next(); {
			n.Items = append(n.Items, tomlValue(items.Node(), key))
		}
	case unstable.InlineTable:
		n.Kind, n.Style = Map, Flow
		for pairs := t.Children(); pairs.Next(); {
			n.setTOML(pairs.Node())
		}
	}
	return n
}
