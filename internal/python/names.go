package python

import (
	"slices"
	"sort"
	"strings"
)

// Dotted returns the text of a name or of its attributes, such as "os.path.join", or "" for any other node.
func Dotted(node Node) string {
	switch n := node.(type) {
	case *Name:
		return n.ID
	case *Attribute:
		if owner := Dotted(n.Value); owner != "" {
			return owner + "." + n.Name
		}
	}
	return ""
}

// Resolve is like Dotted, but replaces an imported name with what it stands for: after `import subprocess as sp`,
// sp.run is "subprocess.run". A relative import keeps its dots. Any other name stays as it is, such as "open". It
// ignores scopes and star imports, and the first import of a name wins.
func (m *Module) Resolve(node Node) string {
	dotted := Dotted(node)
	first, _, _ := strings.Cut(dotted, ".")
	if origin, ok := m.origins[first]; ok && origin != first {
		return origin + dotted[len(first):]
	}
	return dotted
}

// origins returns what each imported name stands for.
func origins(imports []*Import) map[string]string {
	all := map[string]string{}
	for _, statement := range slices.Backward(imports) {
		prefix := strings.Repeat(".", statement.Level)
		if statement.Module != "" {
			prefix += statement.Module + "."
		}
		for _, item := range statement.Names {
			switch {
			case item.Bound == nil:
			case statement.From || item.Alias:
				all[item.Bound.ID] = prefix + item.Name
			default:
				all[item.Bound.ID] = item.Bound.ID
			}
		}
	}
	return all
}

// Keyword returns the value of a keyword argument, or nil.
func (c *Call) Keyword(name string) Node {
	for _, keyword := range c.Keywords {
		if keyword.Name == name {
			return keyword.Value
		}
	}
	return nil
}

// Unpacks reports whether the call has *args or **kwargs.
func (c *Call) Unpacks() bool {
	for _, arg := range c.Args {
		if _, ok := arg.(*Starred); ok {
			return true
		}
	}
	return c.Keyword("") != nil
}

// Text returns the value of a node if it is a string whose value is known exactly.
func Text(node Node) (value string, ok bool) {
	s, ok := node.(*String)
	if !ok || s.Bytes || s.Inexact {
		return "", false
	}
	return s.Value, true
}

// Items returns the items of a list, a tuple or a set.
func Items(node Node) (items []Node, ok bool) {
	switch n := node.(type) {
	case *List:
		return n.Items, true
	case *Tuple:
		return n.Items, true
	case *Set:
		return n.Items, true
	}
	return nil, false
}

// Docstring returns the string that starts a body, or "".
func Docstring(body []Node) string {
	if len(body) == 0 {
		return ""
	}
	if s, ok := body[0].(*String); ok {
		return s.Value
	}
	return ""
}

// Offset returns where an offset of the value, up to its length, is in the source. A decoded character is at the start
// of its escape.
func (s *String) Offset(inValue int) int {
	i := sort.Search(len(s.marks), func(i int) bool { return s.marks[i].value > inValue }) - 1
	if i < 0 {
		return s.start + inValue
	}
	return s.marks[i].source + inValue - s.marks[i].value
}
