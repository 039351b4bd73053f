package engine

import (
	"slices"

	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

// Vocabulary joins the fields and variables that the runtimes know in a skill.
func (all Runtimes) Vocabulary() *schema.Vocabulary {
	var catalogues []schema.Catalogue
	var partVariables []schema.Variable
	for _, r := range all {
		catalogues = append(catalogues, schema.Catalogue{Fields: r.model.Fields, Variables: r.model.Variables})
		partVariables = append(partVariables, r.model.HookVariables...)
		for _, reader := range r.model.Parts {
			partVariables = append(partVariables, reader.Variables...)
		}
	}
	return schema.NewVocabulary(catalogues, partVariables)
}

// Fields returns the fields that the runtime reads in a skill.
func (r *Runtime) Fields() schema.Fields { return r.model.Fields }

// PartFields returns the fields that the runtime reads in each kind of part that has any.
func (r *Runtime) PartFields() map[driver.PartKind]schema.Fields {
	byKind := map[driver.PartKind]schema.Fields{}
	for _, reader := range r.model.Parts {
		if reader.Fields != nil {
			byKind[reader.Kind] = reader.Fields
		}
	}
	return byKind
}

// HookFormat returns the runtime's field for a map of events, and whether its events are modelled.
func (r *Runtime) HookFormat() (schema.Field, bool) {
	field, _ := r.model.Fields.Lookup("hooks")
	return field, field.Nested != nil
}

// HookVariables returns the variables that the runtime sets for the commands of hooks.
func (r *Runtime) HookVariables() []schema.Variable { return slices.Clone(r.model.HookVariables) }

// Fields returns the fields that the part's runtime reads in it, or nil.
func (p Part) Fields() schema.Fields { return p.reader.Fields }

// Variables returns the variables that the part's runtime replaces in its body.
func (p Part) Variables() []schema.Variable { return slices.Clone(p.reader.Variables) }
