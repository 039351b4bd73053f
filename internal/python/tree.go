// Package python reads the source of Python 3.8 to 3.14 into a small syntax tree, and finds its first syntax error. It
// runs nothing, and knows nothing about skills or files.
package python

import (
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Module is a parsed source. Its tree shares memory with the source.
type Module struct {
	located
	Source  string
	Body    []Node    // if there is an Error, some of the top-level statements before it
	Imports []*Import // from every level, in the order of the source
	Error   *Error
	origins map[string]string
}

// Error is the reason why a source could not be parsed.
type Error struct {
	Span      text.Span
	Cause     message.Message // a clause, such as `"(" is never closed`
	OverLimit bool            // it may be valid: it is too large, too deep, or in an encoding that hides its syntax
	Twin      string          // the ASCII text that was probably meant in place of Span, or ""
}

// Node is a pointer to one of the node types of this package. A part that is absent is nil. Parentheses around an
// expression have no node, and an expression that is a statement is directly in its body.
type Node interface{ Span() text.Span }

type located struct{ span text.Span }

// Span returns where the node is in the source.
func (l *located) Span() text.Span { return l.span }

// Assign is `a = b = value`, `a += value` or `a: annotation = value`.
type Assign struct {
	located
	Targets    []Node
	Op         string // "=" or, for example, "+="
	Annotation Node
	Value      Node // nil for an annotation alone
}

// Def is a function's definition. Its span starts after the decorators.
type Def struct {
	located
	Decorators []Node
	Name       *Name
	TypeParams []Node
	Params     []*Param
	Returns    Node
	Body       []Node
}

// Param is a parameter of a function or a lambda. The markers "/" and "*" are not parameters.
type Param struct {
	located
	Name        *Name
	Stars       int // 1 for *args, 2 for **kwargs
	KeywordOnly bool
	Annotation  Node
	Default     Node
}

// Class is a class's definition. Its span starts after the decorators.
type Class struct {
	located
	Decorators []Node
	Name       *Name
	TypeParams []Node
	Bases      []Node
	Keywords   []*Keyword
	Body       []Node
}

// If is an if statement. An elif is an If that is alone in Else.
type If struct {
	located
	Test       Node
	Body, Else []Node
}

// For is a for loop, or a clause of a Comprehension.
type For struct {
	located
	Target, Iter Node
	Body, Else   []Node // in a comprehension, Body has the conditions
}

// While is a while loop.
type While struct {
	located
	Test       Node
	Body, Else []Node
}

// Try is a try statement.
type Try struct {
	located
	Body          []Node
	Handlers      []*Handler
	Else, Finally []Node
}

// Handler is an except clause.
type Handler struct {
	located
	Type Node // a Tuple for several
	Name *Name
	Body []Node
}

// With is a with statement.
type With struct {
	located
	Items []WithItem
	Body  []Node
}

// WithItem is `value as target`.
type WithItem struct{ Value, Target Node }

// Import is `import a.b as c, d` or `from ..a import b as c, d`.
type Import struct {
	located
	From       bool
	Level      int    // the number of dots after "from"
	Module     string // what follows those dots; "" for a plain import
	ModuleSpan text.Span
	Names      []Imported
}

// Imported is one item of an Import.
type Imported struct {
	Name  string // may have dots, or be "*"
	Span  text.Span
	Bound *Name // the alias, or else the first part of Name; nil for "*"
	Alias bool
}

// Return is a return statement.
type Return struct {
	located
	Value Node
}

// Name is a variable. Each place that binds a variable has a Name too: a definition, a parameter, an import, a pattern.
type Name struct {
	located
	ID    string
	Bound bool // it is assigned, defined, deleted, or declared global or nonlocal here
}

// Attribute is `value.name`.
type Attribute struct {
	located
	Value Node
	Name  string
}

// Call is a call.
type Call struct {
	located
	Func     Node
	Args     []Node // the positional ones; *args is a Starred
	Keywords []*Keyword
}

// Keyword is an argument `name=value`. Its span starts with the name. For **value, the name is "".
type Keyword struct {
	located
	Name  string
	Value Node
}

// Starred is `*value`.
type Starred struct {
	located
	Value Node
}

// String is a string or bytes literal, or several adjacent ones.
type String struct {
	located
	Value string // with its escapes decoded, and "\n" for each line end
	Bytes bool
	// Inexact means that it has an escape that is not decoded, such as \N{BULLET}. Value has U+FFFD in its place.
	Inexact bool
	marks   []mark // nil if all of Value is in the source at start
	start   int
}

// mark says that the value continues, from an offset, as the source does from another.
type mark struct{ value, source int }

// FString is an f-string or a t-string, together with the literals that are adjacent to it.
type FString struct {
	located
	// Parts has a String for each run of text, and the expression of each field. A field with "=", a conversion or a
	// format is an Other of the kind "format", whose first child is the expression.
	Parts []Node
}

// Number is a number, without a sign.
type Number struct {
	located
	Text string
}

// Constant is "True", "False", "None" or "...".
type Constant struct {
	located
	Text string
}

// List is a list display.
type List struct {
	located
	Items []Node
}

// Tuple is a tuple, with or without parentheses.
type Tuple struct {
	located
	Items []Node
}

// Set is a set display.
type Set struct {
	located
	Items []Node
}

// Dict is a dict display.
type Dict struct {
	located
	Items []DictItem
}

// DictItem is `key: value`. For **value, the key is nil.
type DictItem struct{ Key, Value Node }

// Subscript is `value[index]`. Several indexes are a Tuple.
type Subscript struct {
	located
	Value, Index Node
}

// Binary is an arithmetic, logical or comparing operator. A chain such as `a < b < c` nests to the left.
type Binary struct {
	located
	Op          string // such as "+", "and", "==", "not in" or "is not"
	Left, Right Node
}

// Unary is "-", "+", "~", "not" or "await", and its operand.
type Unary struct {
	located
	Op    string
	Value Node
}

// Conditional is `then if test else otherwise`.
type Conditional struct {
	located
	Then, Test, Else Node
}

// Lambda is a lambda.
type Lambda struct {
	located
	Params []*Param
	Body   Node
}

// Comprehension is a comprehension of any kind, or a generator expression.
type Comprehension struct {
	located
	Key     Node // only for a dict
	Value   Node
	Clauses []*For
}

// Walrus is `target := value`.
type Walrus struct {
	located
	Target *Name
	Value  Node
}

// Other is any other construct.
type Other struct {
	located
	// Kind is "pass", "break", "continue", "raise", "assert", "del", "global", "nonlocal", "type", "match", "case",
	// "pattern", "yield", "slice" or "format". The children of a match are its subject and its cases. Those of a case
	// are its pattern, its guard if it has one, and its statements.
	Kind     string
	Children []Node
}
