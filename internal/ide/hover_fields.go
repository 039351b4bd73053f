package ide

import (
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/resolve"
	"skillsp/schema"
)

// fieldTip explains a key of the frontmatter. Over the text by which the model
// chooses the skill, it shows the listing's entries.
func fieldTip(p page, offset int) (Tip, bool) {
	if !p.isSkill() {
		return Tip{}, false
	}
	for _, pair := range p.doc.Front.Root.Entries() {
		key, onKey := pair.Key.Text, pair.Key.Span.Touches(offset)
		if !onKey && !pair.Span().Touches(offset) {
			continue
		}
		for _, inner := range pair.Value.Entries() {
			if inner.Key.Span.Touches(offset) {
				help := fieldHelp(p.owner, key, inner.Key.Text)
				return Tip{inner.Key.Span, help}, help != ""
			}
		}
		help := fieldHelp(p.owner, key)
		switch summary := isSummary(p.owner, key); {
		case summary && onKey:
			return Tip{pair.Key.Span, paragraphs(help, "---", entries(p.owner))}, true
		case summary:
			return Tip{pair.Value.Span, entries(p.owner)}, true
		case onKey:
			return Tip{pair.Key.Span, help}, help != ""
		default:
			return Tip{pair.Value.Span, help}, help != ""
		}
	}
	return Tip{}, false
}

func isSummary(s *resolve.Skill, key string) bool {
	return key == "description" || slices.ContainsFunc(s.Verdicts, func(v *resolve.Verdict) bool {
		used, _ := v.Summary()
		field, known := schema.Lookup(v.Runtime.Name, key)
		return known && slices.Contains(field.Keys(), used)
	})
}

// entries shows what each judging runtime tells the model about a skill.
func entries(s *resolve.Skill) string {
	var parts []string
	counted := false
	for _, v := range s.Verdicts {
		entry, ok := v.Entry()
		if !ok {
			parts = append(parts, "**"+v.Runtime.Title+"** shows the model nothing: "+code(outcome(s.Site, v)))
			continue
		}
		heading := "**" + v.Runtime.Title + "** shows the model " + text.Count(tokens.Count(entry.Text), "token")
		if entry.Cut {
			heading += ", and cuts the rest"
		}
		parts, counted = append(parts, heading+":", fenced(entry.Text)), true
	}
	if counted {
		parts = append(parts, "Tokens are "+tokens.Caveat+".")
	}
	return paragraphs(parts...)
}

// fieldHelp says how the judging runtimes read a key, and then how the others
// do. It returns "" for a key that no runtime knows.
func fieldHelp(s *resolve.Skill, keys ...string) string {
	var judging, ignoring, others []string
	for _, r := range resolve.Runtimes() {
		judges := slices.ContainsFunc(s.Verdicts, func(v *resolve.Verdict) bool { return v.Runtime == r })
		switch field, known := lookup(r, keys); {
		case known && judges:
			judging = append(judging, "**"+r.Title+"** ("+facts(field, keys[len(keys)-1])+")", field.Help)
		case known:
			others = append(others, "- "+r.Title+" ("+facts(field, keys[len(keys)-1])+"): "+field.Help)
		case judges:
			ignoring = append(ignoring, r.Title)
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

func lookup(r *resolve.Runtime, keys []string) (schema.Field, bool) {
	field, known := schema.Lookup(r.Name, keys[0])
	for _, key := range keys[1:] {
		i := slices.IndexFunc(field.Nested, func(f schema.Field) bool { return slices.Contains(f.Keys(), key) })
		if i < 0 {
			return schema.Field{}, false
		}
		field = field.Nested[i]
	}
	return field, known
}

// facts lists the properties of a field that is spelled key.
func facts(field schema.Field, key string) string {
	list := []string{field.Type.String()}
	add := func(holds bool, fact string) {
		if holds {
			list = append(list, fact)
		}
	}
	aliases := slices.DeleteFunc(field.Keys(), func(other string) bool { return other == key })
	add(field.Required, "required")
	add(len(field.Values) > 0 && !field.Open, choice(field.Values))
	add(len(field.Values) > 0 && field.Open, "such as "+choice(field.Values))
	add(field.MaxLength > 0, "at most "+text.Count(field.MaxLength, "character"))
	add(field.Default != "", "default: "+field.Default)
	add(len(aliases) > 0, "also spelled "+choice(aliases))
	add(field.Sensitive, "sensitive: a call by the model needs approval")
	return strings.Join(list, "; ")
}

func choice(words []string) string {
	spans := make([]string, len(words))
	for i, word := range words {
		spans[i] = code(word)
	}
	return text.Join(spans, "or")
}
