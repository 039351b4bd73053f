package tree

import (
	"encoding/json"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// SalvageJSON reads as much as it can of a JSON text that is being typed. It
// returns nil for a text that is empty or exceeds a limit. A string, list or map
// that is not closed is Salvaged, and so is the empty node that replaces a missing value.
func SalvageJSON(src string) *Node {
	root, _ := salvageJSON(src)
	return root
}

func salvageJSON(src string) (root *Node, comments []text.Span) {
	s := &jsonSalvager{src: src, at: len(src) - len(strings.TrimPrefix(src, text.BOM))}
	if !jsonLimit(src).IsZero() || s.peek() == 0 {
		return nil, nil
	}
	root = s.value(0)
	return root, s.comments
}

type jsonSalvager struct {
	src      string
	at       int
	comments []text.Span // the offsets inside each comment
}

var (
	jsonString = memo.Regexp(`^"((?:\\[^\r\n]|[^"\\\r\n])*)("?)`)
	jsonBare   = memo.Regexp(`^(?s:.)[^\s"{}\[\],:]*`)
)

// peek skips white space and comments, and returns the next byte, or 0 at the end.
func (s *jsonSalvager) peek() byte {
	for s.at < len(s.src) {
		rest := s.src[s.at:]
		switch {
		case rest[0] <= ' ':
			s.at++
		case strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			s.comments = append(s.comments, text.Span{Start: s.at + 1, End: s.at + len(line)})
			s.at += len(line)
		case strings.HasPrefix(rest, "/*"):
			_, after, _ := strings.Cut(rest[2:], "*/")
			s.comments = append(s.comments, text.Span{Start: s.at + 1, End: len(s.src) - len(after) - 1})
			s.at = len(s.src) - len(after)
		default:
			return rest[0]
		}
	}
	return 0
}

func (s *jsonSalvager) value(depth int) *Node {
	n := &Node{Span: text.At(s.at)}
	rest := s.src[s.at:]
	switch {
	case (rest[0] == '{' || rest[0] == '[') && depth < maxDepth:
		s.collection(n, depth+1)
	case rest[0] == '"':
		m := jsonString().FindStringSubmatch(rest)
		n.Kind, n.Style = String, Quoted
		n.Salvaged = m[2] == ""
		s.at += len(m[0])
		if json.Unmarshal([]byte(m[0]), &n.Text) != nil {
			n.Text = m[1]
		}
	default:
		n.Text = jsonBare().FindString(rest)
		s.at += len(n.Text)
	}
	n.Span.End = s.at
	return n
}

func (s *jsonSalvager) collection(n *Node, depth int) {
	n.Kind, n.Style = List, Flow
	closer := byte(']')
	if s.src[s.at] == '{' {
		n.Kind, closer = Map, '}'
	}
	s.at++
	for {
		c := s.peek()
		switch {
		case c == closer:
			s.at++
			return
		case c == 0 || c == '}' || c == ']':
			n.Salvaged = true
			return
		case c == ',' || c == ':':
			s.at++
		case n.Kind == List:
			n.Items = append(n.Items, s.value(depth))
		default:
			key := s.value(depth)
			n.add(key, s.valueOf(key, depth))
		}
	}
}

func (s *jsonSalvager) valueOf(key *Node, depth int) *Node {
	if s.peek() != ':' {
		return &Node{Span: text.At(key.Span.End), Salvaged: true}
	}
	s.at++
	start := s.at
	next := s.peek()
	blank := &Node{Span: text.Span{Start: start, End: s.at}, Salvaged: true}
	if strings.IndexByte("\x00,}]", next) >= 0 {
		return blank
	}
	value := s.value(depth)
	if next == '"' && s.peek() == ':' { // it is the next key
		s.at = value.Span.Start
		return blank
	}
	return value
}
