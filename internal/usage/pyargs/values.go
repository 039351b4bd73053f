package pyargs

import (
	"slices"
	"strconv"

	"skillsp/internal/python"
)

// value is what is known of a Python value. It is nil if nothing is known, a string, a bool, an int, or one of the types
// of this package. All of them can be compared with ==.
type value any

type (
	none     struct{}
	fraction string // a number that is no int, as written
	rough    string // a text that is only known well enough to show it
	// imported is something from outside the file, by its full name, such as "argparse.SUPPRESS" or "len".
	imported string
	argv     struct{ from int } // sys.argv[from:]
	argc     struct{ from int } // its length
)

// list is a list, a tuple, a set, or the keys of a dict.
type list struct {
	items   []value
	values  []value // of a dict
	isDict  bool
	frozen  bool    // it is a tuple
	partial bool    // it may have other items, or lack some
	escaped bool    // unknown code has it
	branch  *branch // where it was made
}

// either is one of several values.
type either struct {
	values  []value
	escaped bool
}

// method is an attribute of a value that is followed.
type method struct {
	receiver value
	name     string
}

// function is a function, a lambda or a class of the file.
type function struct {
	node     python.Node
	params   []*python.Param
	defaults map[*python.Param]value
	scope    *scope
	isParser bool // it is a subclass of ArgumentParser
	running  bool
	escaped  bool
}

func (r *reader) newList(items []value) *list {
	r.step(len(items))
	return &list{items: items[:min(len(items), maxItems)], partial: len(items) > maxItems, branch: r.branch}
}

// isConstant reports whether all items are known strings.
func (l *list) isConstant() bool {
	return !l.partial && !slices.ContainsFunc(l.items, func(item value) bool { return !is[string](item) })
}

// hasKnownKeys reports whether it is certain which items equal a constant.
func (l *list) hasKnownKeys() bool {
	return !l.partial && !slices.ContainsFunc(l.items, func(item value) bool { return !isScalar(item) })
}

func (l *list) set(key, v value) {
	if i := slices.Index(l.items, key); i >= 0 && isScalar(key) {
		l.values[i] = v
		return
	}
	l.items, l.values = append(l.items, key), append(l.values, v)
	l.partial = l.partial || !isScalar(key)
}

func is[T any](v value) bool {
	_, ok := v.(T)
	return ok
}

// isScalar reports whether Python compares a value with other such values as Go does.
func isScalar(v value) bool { return is[string](v) || is[int](v) || is[none](v) }

func merge(a, b value) value {
	if a == b {
		return a
	}
	return &either{values: []value{a, b}}
}

// exactText returns what Python's str makes of a value.
func exactText(v value) (text string, ok bool) {
	switch v := v.(type) {
	case string:
		return v, true
	case int:
		return strconv.Itoa(v), true
	}
	return "", false
}

// shown returns a value's text for a reader, or "".
func shown(v value) string {
	switch v := v.(type) {
	case rough:
		return string(v)
	case fraction:
		return string(v)
	}
	text, _ := exactText(v)
	return text
}

// truth returns whether a value counts as true, if that is known.
func (r *reader) truth(v value) (isTrue, known bool) {
	switch v := v.(type) {
	case bool:
		return v, true
	case none:
		return false, true
	case string:
		return v != "", true
	case int:
		return v != 0, true
	case *list:
		return len(v.items) > 0, !v.partial
	case *parser, *function:
		return true, true
	case argv:
		if v.from <= 1 {
			r.mayBeEmpty = true
			return true, true
		}
	}
	r.inspect(v)
	return false, false
}

// inspect notes that values are read in a way that is not followed, and that does not change them.
func (r *reader) inspect(values ...value) {
	for _, v := range values {
		if is[argv](v) || is[argc](v) || is[*either](v) {
			r.escape(v)
		}
	}
}

// escape notes that unknown code has values. It may change them, and all that can be reached from them.
func (r *reader) escape(values ...value) {
	pending := slices.Clone(values)
	for len(pending) > 0 && r.step(1) {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch v := v.(type) {
		case argv, argc:
			r.open = true
		case *parser:
			v.open, v.escaped = true, true
		case part:
			pending = append(pending, v.owner())
		case method:
			pending = append(pending, v.receiver)
		case *either:
			if !v.escaped {
				v.escaped = true
				pending = append(pending, v.values...)
			}
		case *list:
			if !v.escaped {
				v.escaped, v.partial = true, v.partial || !v.frozen
				pending = append(append(pending, v.items...), v.values...)
			}
		case *function:
			if !v.escaped {
				v.escaped = true
				r.escaped = append(r.escaped, v)
				pending = append(pending, r.usedBy(v)...)
			}
		}
	}
}

// escapeAgain lets the functions that unknown code has use the variables that were set since it got them.
func (r *reader) escapeAgain() {
	for _, f := range r.escaped {
		r.escape(r.usedBy(f)...)
	}
}

// usedBy returns the values outside a function that it may use, and forgets the variables that it may set.
func (r *reader) usedBy(f *function) (used []value) {
	python.Walk(f.node, func(node python.Node) bool {
		switch n := node.(type) {
		case *python.Name:
			if v, _ := f.scope.get(n.ID); !n.Bound {
				used = append(used, v)
			}
		case *python.Subscript:
			if index, ok := n.Index.(*python.Number); ok && index.Text == "0" && r.module.Resolve(n.Value) == "sys.argv" {
				return false
			}
		case *python.Attribute:
			r.open = r.open || isParsing(n.Name) || n.Name == "argv" && r.module.Resolve(n) == "sys.argv"
		case *python.Other:
			if n.Kind == "global" || n.Kind == "nonlocal" {
				r.forget(f.scope, n.Children)
			}
		}
		return r.step(1)
	})
	return used
}
