// Package schema has the types in which a runtime states its fields, its variables and the roles
// of its files, and the JSON Schemas of a skill's parameter files. It must not know which runtimes
// exist, or how they find files.
package schema

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/tree"
)

// Type is the set of values that a field accepts. The zero Type accepts any value.
type Type int

// The parts of a Type.
const (
	String Type = 1 << iota
	Boolean
	Switch // a boolean that may also be written yes/no, on/off or 1/0, quoted or not
	Number
	List
	Map
)

// Message names the type for a reader: "string or list".
func (t Type) Message() message.Message {
	all := []message.Message{
		message.New("string"), message.New("boolean"), message.New("boolean"), message.New("number"), message.New("list"), message.New("map"),
	}
	var names []message.Message
	for i, name := range all {
		if t&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return message.New("any")
	}
	return message.Or(names)
}

// Takes reports whether a value of the given kind has this type.
func (t Type) Takes(kind tree.Kind) bool {
	fits := [...]Type{
		tree.Bool: Boolean | Switch, tree.Number: Number | Switch, tree.String: String | Switch,
		tree.List: List, tree.Map: Map,
	}
	return t == 0 || t&fits[kind] != 0
}

// Referent is the set of things that a field's value may name.
type Referent int

// The parts of a Referent.
const (
	Folders Referent = 1 << iota
	MarkdownFiles
	JSONFiles
	Skills
	WithSkills // of Folders, those that hold skills
	WithPlugin // of Folders, those that hold a plugin
)

// Field is one frontmatter key as one runtime reads it.
type Field struct {
	Name      string
	Aliases   []string // other spellings, from the highest priority to the lowest
	Preferred string   // the spelling to teach, if not Name
	Type      Type
	Values    []string
	Open      bool   // Values are examples, and other values are allowed
	Defined   string // the folder, in a project or at home, whose Markdown files each define one more value
	AnyCase   bool   // Values match in any letter case
	Default   string
	Required  bool
	MaxLength int
	Strict    bool // with a wrong type or length the runtime skips the whole skill, not just the field
	Sensitive bool // setting it makes a call need approval
	Inert     bool // it changes nothing that the runtime does
	Refers    Referent
	Help      string
	Nested    Fields // known keys of a map

	// These apply only to hooks.
	Lenient bool     // of a map of events: a wrong value in an optional key loses only that key, not the hook
	Matches []string // of an event: the names that a matcher may use
	OnlyFor []string // of a handler's key: the types of handler that read it; nil for all
	Items   Type     // of a handler's key: the type of a list's items, or of a map's values

	// Fallbacks has, for a handler's key, the types of handler that use another value in place of a wrong one.
	Fallbacks map[string]string
}

// AnyKey is the name of the field that stands for each key of a map whose keys the author chooses.
const AnyKey = "*"

// Keys returns the field's spellings, from the highest priority to the lowest.
func (f Field) Keys() []string { return append([]string{f.Name}, f.Aliases...) }

// Fields is the fields of one kind of file, or the known keys of one map. Callers must not change them.
type Fields []Field

// Lookup returns the field that a key sets, in any of its spellings.
func (fields Fields) Lookup(key string) (Field, bool) {
	for i := range fields {
		f := &fields[i]
		if f.Name == key || slices.Contains(f.Aliases, key) {
			return *f, true
		}
	}
	return Field{}, false
}
