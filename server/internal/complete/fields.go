package complete

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/tree"
	"skillsp/schema"
	"skillsp/server/internal/fields"
)

func keyProposal(c tree.Cursor, key string) Proposal {
	proposal := word(c.Word, KeyKind, key)
	proposal.Text = tree.ScalarYAML(key)
	if !c.HasColon {
		proposal.Text += ": "
	}
	return proposal
}

// completeYAML proposes keys, and values: the catalogue's and the given ones.
func completeYAML(fs fields.Set, src string, c tree.Cursor, more ...string) []Proposal {
	if c.InList && c.Before == "" && nests(fs, c.Keys) {
		c.OnKey = true // the item is a new map
		c.Siblings = nil
	}
	if c.OnKey {
		return keyProposals(fs, c, func(key string) Proposal { return keyProposal(c, key) })
	}
	if len(c.Keys) == 0 || strings.Count(c.Before, "(") != strings.Count(c.Before, ")") {
		return nil
	}
	if all, ok := completeMatcher(fs, src, c); ok {
		return all
	}
	return valueProposals(src, c, fieldValues(fs, c, more))
}

func valueProposals(src string, c tree.Cursor, values []string) (all []Proposal) {
	for _, value := range values {
		proposal := word(c.Word, ValueKind, value)
		if before := src[:c.Word.Start]; strings.HasSuffix(before, ":") || strings.HasSuffix(before, "-") {
			proposal.Text = " " + value
		}
		all = append(all, proposal)
	}
	return all
}

func nests(fs fields.Set, keys []string) bool {
	return slices.ContainsFunc(fs.At(keys), func(f schema.Field) bool { return f.Type == schema.List && f.Nested != nil })
}

func refers(fs fields.Set, keys []string) (to schema.Referent) {
	for _, field := range fs.At(keys) {
		to |= field.Refers
	}
	return to
}

// keyProposals proposes the keys that are not set yet, the required ones first.
func keyProposals(fs fields.Set, c tree.Cursor, write func(key string) Proposal) []Proposal {
	var required, optional []Proposal
	for _, parent := range fs.At(c.Keys) {
		for _, field := range parent.Nested {
			isSet := slices.ContainsFunc(field.Keys(), func(key string) bool { return slices.Contains(c.Siblings, key) })
			if isSet || field.Name == schema.AnyKey {
				continue
			}
			key := cmp.Or(field.Preferred, field.Name)
			proposal := write(key)
			proposal.Detail = field.Type.Message().String()
			proposal.Markdown = fs.Help(append(slices.Clip(c.Keys), key)...)
			proposal.HasValues = field.Refers != 0 || len(fs.Site.Values(field)) > 0
			if field.Required {
				required = append(required, proposal)
			} else {
				optional = append(optional, proposal)
			}
		}
	}
	return append(required, optional...)
}

// fieldValues returns the catalogue's values and the given values, without what is set already.
func fieldValues(fs fields.Set, c tree.Cursor, more []string) (all []string) {
	taken := append(strings.FieldsFunc(c.Before, func(r rune) bool { return strings.ContainsRune(` ,["'`, r) }), c.Siblings...)
	for _, field := range fs.At(c.Keys) {
		if field.Type&schema.List != 0 || len(taken) == 0 {
			all = slices.Concat(all, fs.Site.Values(field), more)
		}
	}
	return slices.DeleteFunc(all, func(value string) bool { return slices.Contains(taken, value) })
}

// completeMatcher proposes one of the names in a hook's matcher, which its event decides.
func completeMatcher(fs fields.Set, src string, c tree.Cursor) (all []Proposal, ok bool) {
	if c.Keys[len(c.Keys)-1] != "matcher" {
		return nil, false
	}
	taken := strings.Split(c.Word.In(src), "|")
	c.Word.Start = c.Word.End - len(taken[len(taken)-1])
	for _, event := range fs.At(c.Keys[:len(c.Keys)-1]) {
		names := slices.DeleteFunc(slices.Clone(event.Matches), func(name string) bool { return slices.Contains(taken[:len(taken)-1], name) })
		all = append(all, valueProposals(src, c, names)...)
	}
	return all, true
}
