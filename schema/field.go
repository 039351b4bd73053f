// Package schema is the catalogue of frontmatter fields, runtime by runtime,
// and the JSON Schemas of the side files. It knows nothing of files or of how
// a runtime finds them.
package schema

import (
	"slices"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// Type is the set of values that a field takes. The zero Type takes any.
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

// String names the type for a reader: "string or list".
func (t Type) String() string {
	var names []string
	for i, name := range []string{"string", "boolean", "boolean", "number", "list", "map"} {
		if t&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "any"
	}
	return text.Join(names, "or")
}

// Takes reports whether a value of the given kind has this type.
func (t Type) Takes(kind tree.Kind) bool {
	fits := [...]Type{
		tree.Bool: Boolean | Switch, tree.Number: Number | Switch, tree.String: String | Switch,
		tree.List: List, tree.Map: Map,
	}
	return t == 0 || t&fits[kind] != 0
}

// Field is one frontmatter key as one runtime reads it.
type Field struct {
	Name      string
	Aliases   []string // other spellings, by falling priority
	Preferred string   // the spelling to teach, if not Name
	Type      Type
	Values    []string
	Open      bool   // Values are examples, not all there are
	Defined   string // the folder, in a project or at home, whose Markdown files each define one more value
	AnyCase   bool   // Values match in any letter case
	Default   string
	Required  bool
	MaxLength int
	Strict    bool // a wrong type or length costs the whole skill, not just the field
	Sensitive bool // setting it makes a call need approval
	Inert     bool // it changes nothing that the runtime does
	Help      string
	Nested    []Field // known keys of a map
}

// Keys returns the field's spellings, by falling priority.
func (f Field) Keys() []string { return append([]string{f.Name}, f.Aliases...) }

var catalogue = map[string][]Field{
	"nexent":      nexentFields,
	"opencode":    openCodeFields,
	"sid-code":    sidCodeFields,
	"claude-code": claudeCodeFields,
	"codex":       codexFields,
	"gemini-cli":  geminiCLIFields,
	"copilot":     copilotFields,
	"spec":        specFields,
}

// Fields returns the fields that a runtime reads. The caller must not change them.
func Fields(runtime string) []Field { return catalogue[runtime] }

// Lookup returns the field that a key, in any of its spellings, sets for a runtime.
func Lookup(runtime, key string) (Field, bool) {
	fields := catalogue[runtime]
	for i := range fields {
		if f := &fields[i]; f.Name == key || slices.Contains(f.Aliases, key) {
			return *f, true
		}
	}
	return Field{}, false
}

// Keys that other tools and collections use, and that look like a slip for one of ours.
var foreignKeys = []string{"agents", "models", "modes", "names", "tag", "globs", "versions", "contexts", "disable"}

// InUse reports whether any runtime, or another known tool, reads a key.
func InUse(key string) bool {
	for runtime := range catalogue {
		if _, ok := Lookup(runtime, key); ok {
			return true
		}
	}
	return slices.Contains(foreignKeys, key)
}

// AllKeys returns every spelling of every runtime's fields, sorted.
func AllKeys() []string {
	var keys []string
	for _, fields := range catalogue {
		for _, f := range fields {
			keys = append(keys, f.Keys()...)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
