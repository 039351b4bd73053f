package schema

import (
	"maps"
	"slices"
	"strings"
)

// Catalogue is the fields and variables that one runtime knows in one kind of file.
type Catalogue struct {
	Fields    Fields
	Variables []Variable
}

// Vocabulary is what all runtimes together know in a skill. Code that reads a file for no particular
// runtime uses it to tell what the author meant. It does not change after it is made.
type Vocabulary struct {
	fields    map[string][]*Field // each runtime's field, by every spelling of its key
	keys      []string
	variables variableIndex
}

// NewVocabulary joins the runtimes' catalogues for skills, and the variables that they have in parts and hooks.
func NewVocabulary(skills []Catalogue, partVariables []Variable) *Vocabulary {
	v := &Vocabulary{fields: map[string][]*Field{}}
	var skillVariables []Variable
	for _, catalogue := range skills {
		for i := range catalogue.Fields {
			field := &catalogue.Fields[i]
			for _, key := range field.Keys() {
				v.fields[key] = append(v.fields[key], field)
			}
		}
		skillVariables = append(skillVariables, catalogue.Variables...)
	}
	v.keys = slices.Sorted(maps.Keys(v.fields))
	v.variables = indexVariables(skillVariables, partVariables)
	return v
}

// foreignKeys are used by other tools and collections, and look like a typo of a runtime's key.
var foreignKeys = []string{"agents", "models", "modes", "names", "tag", "globs", "versions", "contexts", "disable"}

// InUse reports whether any runtime, or another known tool, reads a key.
func (v *Vocabulary) InUse(key string) bool {
	return v.fields[key] != nil || slices.Contains(foreignKeys, key)
}

// Keys returns every spelling of every runtime's fields, sorted. The caller must not change them.
func (v *Vocabulary) Keys() []string { return v.keys }

// TakesList reports whether some runtime accepts a list under a key.
func (v *Vocabulary) TakesList(key string) bool {
	return slices.ContainsFunc(v.fields[key], func(f *Field) bool { return f.Type&List != 0 })
}

// IsDefault reports whether a field has a value even when it is not set. The runtime whose
// fields are given decides that. If it has no such field, any other runtime does.
func (v *Vocabulary) IsDefault(own Fields, key, value string) bool {
	fields := v.fields[key]
	if field, known := own.Lookup(key); known {
		fields = []*Field{&field}
	}
	return value != "" && slices.ContainsFunc(fields, func(f *Field) bool { return strings.EqualFold(f.Default, value) })
}
