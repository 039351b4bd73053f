// Package schema is the catalogue of frontmatter fields, runtime by runtime,
// and the JSON Schemas of the side files. It knows nothing of files or of how
// a runtime finds them.
package schema

import (
	"maps"
	"slices"
	"strings"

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

// Referent is the set of things that a field's value may name.
type Referent int

// The parts of a Referent.
const (
	Folders Referent = 1 << iota
	MarkdownFiles
	JSONFiles
	Skills
)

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
	Refers    Referent
	Matches   []string // of an event: what a matcher may name
	Help      string
	Nested    []Field // known keys of a map
}

// Keys returns the field's spellings, by falling priority.
func (f Field) Keys() []string { return append([]string{f.Name}, f.Aliases...) }

var catalogue = map[string][]Field{
	"nexent":      nexentFields,
	"opencode":    openCodeFields,
	"opencode-v1": openCodeV1Fields,
	"sid-code":    sidCodeFields,
	"claude-code": claudeCodeFields,
	"codex":       codexFields,
	"gemini-cli":  geminiCLIFields,
	"copilot":     copilotFields,
	"openclaw":    openClawFields,
	"spec":        specFields,
}

// partCatalogue holds the fields of files other than skills, as "runtime/kind".
var partCatalogue = map[string][]Field{
	"claude-code/command":     claudeCodeCommandFields,
	"claude-code/hooks":       claudeCodeHooksFields,
	"claude-code/subagent":    claudeCodeSubagentFields,
	"sid-code/command":        sidCodeCommandFields,
	"codex/manifest":          codexManifestFields,
	"copilot/manifest":        copilotManifestFields,
	"gemini-cli/manifest":     geminiCLIManifestFields,
	"claude-code/manifest":    claudeCodePluginFields,
	"claude-code/marketplace": claudeCodeMarketplaceFields,
}

// Parts returns the names, such as "claude-code/command", under which Fields knows files other than skills.
func Parts() []string { return slices.Sorted(maps.Keys(partCatalogue)) }

// Fields returns the fields that a runtime reads in a skill, or those of one
// of the Parts. The caller must not change them.
func Fields(runtime string) []Field {
	if fields, ok := catalogue[runtime]; ok {
		return fields
	}
	return partCatalogue[runtime]
}

// Lookup returns the field that a key, in any of its spellings, sets for a runtime.
func Lookup(runtime, key string) (Field, bool) {
	fields := Fields(runtime)
	for i := range fields {
		if f := &fields[i]; f.Name == key || slices.Contains(f.Aliases, key) {
			return *f, true
		}
	}
	return Field{}, false
}

// IsDefault reports whether a field has a value even when it is not set: for this
// runtime, or for any other if this one has no such field.
func IsDefault(runtime, key, value string) bool {
	runtimes := []string{runtime}
	if _, own := Lookup(runtime, key); !own {
		runtimes = slices.Collect(maps.Keys(catalogue))
	}
	return value != "" && slices.ContainsFunc(runtimes, func(name string) bool {
		field, _ := Lookup(name, key)
		return strings.EqualFold(field.Default, value)
	})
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
