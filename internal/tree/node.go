// Package tree reads YAML, JSON and TOML into one kind of tree with byte spans,
// and explains what is wrong with a text that does not parse. It knows
// nothing about skills.
package tree

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Kind is the type of a value.
type Kind int

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	Date // only in a Dialect that has dates
	String
	List
	Map
)

// Message names the kind with its article: "a list".
func (k Kind) Message() message.Message {
	switch k {
	case Bool:
		return message.New("a boolean")
	case Number:
		return message.New("a number")
	case Date:
		return message.New("a date")
	case String:
		return message.New("a string")
	case List:
		return message.New("a list")
	case Map:
		return message.New("a map")
	default:
		return message.New("empty")
	}
}

// Style is the way in which a value is written.
type Style int

// The styles of a value.
const (
	Plain  Style = iota // a bare scalar, or an indented list or map
	Quoted              // in single or double quotes
	Block               // after | or >
	Flow                // in brackets or braces
)

// Node is a value. Its lookups accept a nil node, so they chain.
type Node struct {
	Kind  Kind // by YAML 1.2's core schema; see KindIn
	Style Style
	Text  string    // a scalar's value, unquoted; a number or boolean as written
	Span  text.Span // with quotes, brackets and a block's header
	Items []*Node
	Pairs []Pair // in order, duplicates included
	// Salvaged marks a value that does not parse. Its Text is what the author
	// most likely meant, and a Problem says what is wrong.
	Salvaged bool

	tagged bool           // its type was written out, as in !!str
	last   map[string]int // the index of each key's last pair, in a large map; a copy may change values, but not keys
}

// minIndexed is the number of pairs at which a map gets an index.
const minIndexed = 32

// MapOf returns a map that does not come from a text, and so has no span.
func MapOf(pairs []Pair) *Node {
	n := &Node{Kind: Map, Pairs: make([]Pair, 0, len(pairs))}
	for _, pair := range pairs {
		n.add(pair.Key, pair.Value)
	}
	return n
}

func (n *Node) add(key, value *Node) {
	n.Pairs = append(n.Pairs, Pair{key, value})
	switch {
	case n.last != nil:
		n.last[key.Text] = len(n.Pairs) - 1
	case len(n.Pairs) == minIndexed:
		n.last = make(map[string]int, cap(n.Pairs))
		for i, pair := range n.Pairs {
			n.last[pair.Key.Text] = i
		}
	}
}

// Pair is one key of a map with its value.
type Pair struct{ Key, Value *Node }

// Span covers the key and the value.
func (p Pair) Span() text.Span {
	return text.Span{Start: p.Key.Span.Start, End: max(p.Key.Span.End, p.Value.Span.End)}
}

// Document is what was understood of a text.
type Document struct {
	Root     *Node // nil if nothing was
	Problems []Problem
}

// Problem is a place where a text breaks its syntax.
type Problem struct {
	Span     text.Span
	Cause    message.Message // a clause: "this comment never closes"
	Advice   message.Message // a sentence, or zero
	Repair   *text.Edit      // the correction, if there is one
	Guess    bool            // Repair is only the most likely of several corrections
	Title    message.Message // what Repair does
	Limit    bool            // the text may be valid, but is too large or deep to read
	Unread   bool            // the line is left out of the tree, so the tree's shape may be wrong
	Encoding bool            // the text is not UTF-8
	Conflict bool            // the text has a merge conflict, and the tree is its first side
}

// Entries returns the pairs of a map, and nothing for another value.
func (n *Node) Entries() []Pair {
	if n == nil {
		return nil
	}
	return n.Pairs
}

// Elements returns the items of a list, and nothing for another value.
func (n *Node) Elements() []*Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// All yields a node and all below it, keys included. A node that an alias repeats is yielded once.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		seen := map[*Node]bool{nil: true}
		for queue := []*Node{n}; len(queue) > 0; queue = queue[1:] {
			next := queue[0]
			if seen[next] {
				continue
			}
			seen[next] = true
			if !yield(next) {
				return
			}
			queue = append(queue, next.Items...)
			for _, pair := range next.Pairs {
				queue = append(queue, pair.Key, pair.Value)
			}
		}
	}
}

// Pair returns the last pair with the given key.
func (n *Node) Pair(key string) (Pair, bool) {
	pairs := n.Entries()
	if n != nil && n.last != nil {
		if i, ok := n.last[key]; ok {
			return pairs[i], true
		}
		return Pair{}, false
	}
	for i := range slices.Backward(pairs) {
		if pairs[i].Key.Text == key {
			return pairs[i], true
		}
	}
	return Pair{}, false
}

// Get follows keys through nested maps, and returns nil if one is missing.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		pair, _ := n.Pair(key)
		n = pair.Value
	}
	return n
}

// Is reports whether the node exists and has the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Str returns the value of a string, and "" for anything else.
func (n *Node) Str() string {
	if !n.Is(String) {
		return ""
	}
	return n.Text
}

// IsBool reports whether the node is the given boolean.
func (n *Node) IsBool(want bool) bool {
	return n.Is(Bool) && strings.EqualFold(n.Text, "true") == want
}

// Duplicates returns each pair, at any depth, that repeats a key of its map.
func (n *Node) Duplicates() []Pair {
	var found []Pair
	seen := map[string]bool{}
	for _, pair := range n.Entries() {
		if seen[pair.Key.Text] {
			found = append(found, pair)
		}
		seen[pair.Key.Text] = true
		found = append(found, pair.Value.Duplicates()...)
	}
	for _, item := range n.Elements() {
		found = append(found, item.Duplicates()...)
	}
	return found
}

// Locate returns where a part of a scalar's Text is written in src. It allows
// for quotes, indentation and folding; after an escape it is approximate.
func (n *Node) Locate(src string, part text.Span) text.Span { return n.Locator(src)(part) }

// Locator is Locate for many parts, given in order: each search continues where the last one ended.
func (n *Node) Locator(src string) func(part text.Span) text.Span {
	at, end, passed := n.Span.Start, n.Span.End, 0
	switch n.Style {
	case Quoted:
		at++
	case Block:
		at = min(text.NextLine(src, at), end)
	}
	return func(part text.Span) text.Span {
		found := text.At(-1)
		for i, r := range n.Text[passed:part.End] {
			if unicode.IsSpace(r) {
				continue
			}
			skip := strings.IndexRune(src[at:end], r)
			if skip < 0 {
				break
			}
			if passed+i >= part.Start && found.Start < 0 {
				found.Start = at + skip
			}
			_, size := utf8.DecodeRuneInString(src[at+skip:])
			at += skip + size
		}
		passed = part.End
		if found.Start < 0 {
			return n.Span
		}
		found.End = at
		return found
	}
}

// Switch reads a scalar that may spell a boolean in many ways, such as yes or 0.
func (n *Node) Switch() (on, set bool) {
	if n == nil || n.Kind >= List {
		return false, false
	}
	word := strings.ToLower(strings.TrimSpace(n.Text))
	on = slices.Contains([]string{"true", "yes", "on", "1"}, word)
	return on, on || slices.Contains([]string{"false", "no", "off", "0"}, word)
}
