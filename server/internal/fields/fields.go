// Package fields says which fields and variables a file can have, and how each
// runtime reads them. Hover and completion share it. It does not know the
// editor protocol.
package fields

import (
	"slices"

	"skillsp/analysis/workspace"
	"skillsp/internal/validation"
	"skillsp/resolve"
	"skillsp/schema"
)

// Set is the fields of one file, as each runtime that can read it knows them.
type Set struct {
	Site            *resolve.Site
	judging, others []runtimeFields
	inUse           []*resolve.Runtime
	path            string
	schemas         []*validation.Schema
}

type runtimeFields struct {
	runtime *resolve.Runtime
	fields  []schema.Field
}

// OfSkill returns the fields of a skill file.
func OfSkill(snapshot *workspace.Snapshot, s *resolve.Skill) Set {
	fs, _ := OfSchemas(snapshot, s.Path)
	for _, v := range s.Verdicts {
		fs.judging = append(fs.judging, runtimeFields{v.Runtime, v.Runtime.Fields()})
	}
	for _, r := range resolve.Runtimes() {
		fs.addOther(r, r.Fields())
	}
	return fs
}

// OfPart returns the fields of a manifest, marketplace, hooks file, subagent or command.
func OfPart(snapshot *workspace.Snapshot, path string) Set {
	fs, _ := OfSchemas(snapshot, path)
	for _, part := range snapshot.Parts(path) {
		if fields := part.Fields(); fields != nil {
			fs.judging = append(fs.judging, runtimeFields{part.Runtime, fields})
		}
	}
	for _, part := range fs.Site.Parts(path, resolve.Runtimes()) {
		fs.addOther(part.Runtime, part.Fields())
	}
	return fs
}

func (fs *Set) addOther(r *resolve.Runtime, fields schema.Fields) {
	if !slices.ContainsFunc(fs.judging, func(own runtimeFields) bool { return own.runtime == r }) {
		fs.others = append(fs.others, runtimeFields{r, fields})
	}
}

// lookup returns the field to which keys lead. Without keys, that is the whole file.
func (r runtimeFields) lookup(keys []string) (schema.Field, bool) {
	field := schema.Field{Nested: r.fields}
	for _, key := range keys {
		i := slices.IndexFunc(field.Nested, func(f schema.Field) bool { return f.Name == schema.AnyKey || slices.Contains(f.Keys(), key) })
		if i < 0 {
			return schema.Field{}, false
		}
		field = field.Nested[i]
	}
	return field, true
}

// At returns the field to which keys lead, for each schema and each judging runtime that knows it.
func (fs Set) At(keys []string) []schema.Field {
	found := fs.declared(keys)
	for _, r := range fs.judging {
		if field, known := r.lookup(keys); known {
			found = append(found, field)
		}
	}
	return found
}
