package engine

import (
	"cmp"
	"slices"

	"skillsp/schema"
)

// Vocabulary joins the fields and variables that the runtimes know in a skill.
func (all Runtimes) Vocabulary() *schema.Vocabulary {
	var catalogues []schema.Catalogue
	for _, r := range all {
		catalogues = append(catalogues, r.skillCatalogue())
	}
	return schema.NewVocabulary(catalogues...)
}

func (r *Runtime) skillCatalogue() schema.Catalogue {
	return schema.Catalogue{Fields: r.model.Fields, Variables: r.model.Variables}
}

// Fields returns the fields that the runtime reads in a skill.
func (r *Runtime) Fields() schema.Fields { return r.model.Fields }

// PartFields returns the fields that the runtime reads in each kind of part that has any.
func (r *Runtime) PartFields() map[PartKind]schema.Fields {
	byKind := map[PartKind]schema.Fields{}
	for _, reader := range r.model.Parts {
		if reader.Fields != nil {
			byKind[reader.Kind] = reader.Fields
		}
	}
	return byKind
}

// HookVariables returns the variables that the runtime sets for the commands of hooks.
func (r *Runtime) HookVariables() []schema.Variable {
	return slices.DeleteFunc(slices.Clone(r.model.Variables), func(v schema.Variable) bool { return !v.InHooks })
}

// Fields returns the fields that the part's runtime reads in it, or nil.
func (p Part) Fields() schema.Fields { return p.reader.Fields }

// Variables returns the variables that the part's runtime replaces in its body.
func (p Part) Variables() []schema.Variable { return slices.Clone(p.reader.Variables) }

// Catalogue returns the fields and variables that a runtime knows in the file.
// A command has those of a skill if it is a SKILL.md, or if the runtime states none for commands.
func (c Candidate) Catalogue(r *Runtime) schema.Catalogue {
	owner := cmp.Or(r.twinOf, r)
	var kind PartKind
	switch {
	case c.Subagent:
		kind = Subagent
	case c.Command && (c.Flat || r.model.CommandsApart):
		kind = Command
	default:
		return owner.skillCatalogue()
	}
	for _, reader := range owner.model.Parts {
		if reader.Kind == kind && reader.Fields != nil {
			return schema.Catalogue{Fields: reader.Fields, Variables: reader.Variables}
		}
	}
	return owner.skillCatalogue()
}
