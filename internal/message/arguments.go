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
func Map[T any](m Message, replace func(T) T) Message {
	args := m.arguments()
	for i := range args {
		if inner, ok := args[i].(Message); ok {
			args[i] = Map(inner, replace)
		}
		if arg, ok := args[i].(T); ok {
			args[i] = replace(arg)
		}
	}
	m.args = chainOf(args)
	return m
}
