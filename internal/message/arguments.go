package message

import "strconv"

// Number is a count, written with thousands separators. A line number is a plain int.
type Number int

func (n Number) String() string {
	digits := strconv.Itoa(int(n))
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count returns a number with its noun: "1 skill", "1,200 skills". The noun is
// a constant with a regular plural.
func Count(n int, noun string) Message {
	format := "%s " + noun
	if n != 1 {
		format += "s"
	}
	return build(formatted, format, []any{Number(n)})
}

// Path is a file or a folder that a message names.
type Path struct {
	Full  string // for code
	Shown string // for the reader
}

func (p Path) String() string { return p.Shown }

// Paths returns the paths that a message names, at any depth, in the order of its arguments.
func (m Message) Paths() (paths []Path) {
	for _, arg := range m.arguments() {
		switch arg := arg.(type) {
		case Path:
			paths = append(paths, arg)
		case Message:
			paths = append(paths, arg.Paths()...)
		}
	}
	return paths
}

// Map returns the message with each argument of type T, at any depth, replaced
// by what replace returns for it. An inner message's own arguments come first.
func Map[T comparable](m Message, replace func(T) T) Message {
	m.args, _ = mapChain(m.args, replace)
	return m
}

// mapChain shares the links in which nothing is replaced.
func mapChain[T comparable](args any, replace func(T) T) (_ any, changed bool) {
	link, ok := args.(chain)
	if !ok {
		return args, false
	}
	if inner, ok := link.first.(Message); ok {
		if inner.args, changed = mapChain(inner.args, replace); changed {
			link.first = inner
		}
	}
	if arg, ok := link.first.(T); ok {
		if replaced := replace(arg); replaced != arg {
			link.first, changed = replaced, true
		}
	}
	rest, restChanged := mapChain(link.rest, replace)
	if !changed && !restChanged {
		return args, false
	}
	return chain{link.first, rest}, true
}
