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
				help := skillFields(p.owner).help(key, inner.Key.Text)
				return Tip{inner.Key.Span, help}, help != ""
			}
		}
		help := skillFields(p.owner).help(key)
		switch summary := isSummary(p.owner, key); {
		case summary && onKey:
			return Tip{pair.Key.Span, paragraphs(help, "---", withRivals(p, entries(p.owner.Site, p.owner.Verdicts)))}, true
		case summary:
			return Tip{pair.Value.Span, withRivals(p, entries(p.owner.Site, p.owner.Verdicts))}, true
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
		field, known := v.Runtime.Fields().Lookup(key)
		return known && slices.Contains(field.Keys(), used)
	})
}

// entries shows what each judging runtime tells the model about a skill.
func entries(site *resolve.Site, verdicts []*resolve.Verdict) string {
	var parts []string
	counted := false
	for _, v := range verdicts {
		entry, ok := v.Entry()
		if !ok {
			parts = append(parts, "**"+v.Runtime.Title+"** shows the model nothing: "+code(outcome(site, v)))
			continue
		}
		heading := "**" + v.Runtime.Title + "** shows the model " + text.Count(tokens.Count(entry.Text), "token")
		if entry.Cut {
			heading += ", and cuts the rest"
		}
		parts, counted = append(parts, heading+":", fenced(entry.Text)), true
	}
	if counted {
		parts = append(parts, "Tokens are "+tokens.Caveat.TODO()+".")
	}
	return paragraphs(parts...)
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
