package ide

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema"
)

// fieldSet is the fields of one file, as each runtime that can read it knows them.
type fieldSet struct {
	site            *resolve.Site
	judging, others []runtimeFields
}

type runtimeFields struct {
	runtime *resolve.Runtime
	fields  []schema.Field
}

func skillFields(s *resolve.Skill) fieldSet {
	fs := fieldSet{site: s.Site}
	for _, v := range s.Verdicts {
		fs.judging = append(fs.judging, runtimeFields{v.Runtime, v.Runtime.Fields()})
	}
	for _, r := range resolve.Runtimes() {
		fs.addOther(r, r.Fields())
	}
	return fs
}

func partFields(snapshot *workspace.Snapshot, path string) fieldSet {
	fs := fieldSet{site: snapshot.Site(path)}
	for _, part := range snapshot.Parts(path) {
		if fields := part.Fields(); fields != nil {
			fs.judging = append(fs.judging, runtimeFields{part.Runtime, fields})
		}
	}
	for _, part := range fs.site.Parts(path, resolve.Runtimes()) {
		fs.addOther(part.Runtime, part.Fields())
	}
	return fs
}

func (fs *fieldSet) addOther(r *resolve.Runtime, fields schema.Fields) {
	if !slices.ContainsFunc(fs.judging, func(own runtimeFields) bool { return own.runtime == r }) {
		fs.others = append(fs.others, runtimeFields{r, fields})
	}
}

// lookup returns the field to which keys lead. Without keys, that is the whole file.
func (r runtimeFields) lookup(keys []string) (schema.Field, bool) {
	field := schema.Field{Nested: r.fields}
	for _, key := range keys {
		i := slices.IndexFunc(field.Nested, func(f schema.Field) bool { return slices.Contains(f.Keys(), key) })
		if i < 0 {
			return schema.Field{}, false
		}
		field = field.Nested[i]
	}
	return field, true
}

// at returns the field to which keys lead, for each judging runtime that knows it.
func (fs fieldSet) at(keys []string) (found []schema.Field) {
	for _, r := range fs.judging {
		if field, known := r.lookup(keys); known {
			found = append(found, field)
		}
	}
	return found
}

func (fs fieldSet) nests(keys []string) bool {
	return slices.ContainsFunc(fs.at(keys), func(f schema.Field) bool { return f.Type == schema.List && f.Nested != nil })
}

func (fs fieldSet) refers(keys []string) (to schema.Referent) {
	for _, field := range fs.at(keys) {
		to |= field.Refers
	}
	return to
}

// help says how the judging runtimes read a key, and then how the others do.
// It returns "" for a key that no runtime knows.
func (fs fieldSet) help(keys ...string) string {
	var judging, ignoring, others []string
	for _, r := range fs.judging {
		if field, known := r.lookup(keys); known {
			judging = append(judging, "**"+r.runtime.Title+"** ("+facts(field, keys[len(keys)-1])+")", field.Help)
		} else {
			ignoring = append(ignoring, r.runtime.Title)
		}
	}
	for _, r := range fs.others {
		if field, known := r.lookup(keys); known {
			others = append(others, "- "+r.runtime.Title+" ("+facts(field, keys[len(keys)-1])+"): "+field.Help)
		}
	}
	if judging == nil && others == nil {
		return ""
	}
	parts := append([]string{code(strings.Join(keys, "."))}, judging...)
	if ignoring != nil {
		parts = append(parts, "Means nothing to "+text.Join(ignoring, "or")+".")
	}
	if others != nil {
		parts = append(parts, "In other runtimes:", strings.Join(others, "\n"))
	}
	return paragraphs(parts...)
}

// keyProposals proposes the keys that are not set yet, the required ones first.
func (fs fieldSet) keyProposals(c tree.Cursor, write func(key string) Proposal) []Proposal {
	var required, optional []Proposal
	for _, parent := range fs.at(c.Keys) {
		for _, field := range parent.Nested {
			if slices.ContainsFunc(field.Keys(), func(key string) bool { return slices.Contains(c.Siblings, key) }) {
				continue
			}
			key := cmp.Or(field.Preferred, field.Name)
			proposal := write(key)
			proposal.Detail, proposal.Markdown = field.Type.String(), fs.help(append(slices.Clip(c.Keys), key)...)
			proposal.HasValues = field.Refers != 0 || len(fs.site.Values(field)) > 0
			if field.Required {
				required = append(required, proposal)
			} else {
				optional = append(optional, proposal)
			}
		}
	}
	return append(required, optional...)
}

// values returns those of the catalogue and the given ones, less what is set already.
func (fs fieldSet) values(c tree.Cursor, more []string) (all []string) {
	taken := append(strings.FieldsFunc(c.Before, func(r rune) bool { return strings.ContainsRune(` ,["'`, r) }), c.Siblings...)
	for _, field := range fs.at(c.Keys) {
		if field.Type&schema.List != 0 || len(taken) == 0 {
			all = slices.Concat(all, fs.site.Values(field), more)
		}
	}
	return slices.DeleteFunc(all, func(value string) bool { return slices.Contains(taken, value) })
}

// completeMatcher proposes one of the names in a hook's matcher, which its event decides.
func (fs fieldSet) completeMatcher(src string, c tree.Cursor) (all []Proposal, ok bool) {
	if c.Keys[len(c.Keys)-1] != "matcher" {
		return nil, false
	}
	taken := strings.Split(c.Word.In(src), "|")
	c.Word.Start = c.Word.End - len(taken[len(taken)-1])
	for _, event := range fs.at(c.Keys[:len(c.Keys)-1]) {
		names := slices.DeleteFunc(slices.Clone(event.Matches), func(name string) bool { return slices.Contains(taken[:len(taken)-1], name) })
		all = append(all, valueProposals(src, c, names)...)
	}
	return all, true
}
