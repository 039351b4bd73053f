package views

import (
	"slices"

	"skillsp/analysis/xref"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/resolve"
	"skillsp/server/internal/describe"
	"skillsp/server/internal/fields"
)

// fieldTip explains a key of the frontmatter. Over the text by which the model
// chooses the skill, it shows the listing's entries.
func fieldTip(p xref.Page, offset int) (Tip, bool) {
	if !p.IsSkill() {
		return Tip{}, false
	}
	for _, pair := range p.Doc.Front.Root.Entries() {
		key, onKey := pair.Key.Text, pair.Key.Span.Touches(offset)
		if !onKey && !pair.Span().Touches(offset) {
			continue
		}
		if tip, ok := hookTip(p, offset); ok {
			return tip, true
		}
		fs := fields.OfSkill(p.Snapshot, p.Owner)
		if keys, span := fieldAt(p.Doc.Front.Root, offset); len(keys) > 1 {
			help := fs.Help(keys...)
			return Tip{span, help}, help != ""
		}
		help := fs.Help(key)
		summary := isSummary(p.Owner, key)
		switch {
		case summary && onKey:
			return Tip{pair.Key.Span, describe.Paragraphs(help, "---", withCompetitors(p, entries(p.Owner.Site, p.Owner.Verdicts)))}, true
		case summary:
			return Tip{pair.Value.Span, withCompetitors(p, entries(p.Owner.Site, p.Owner.Verdicts))}, true
		case onKey:
			return Tip{pair.Key.Span, help}, help != ""
		default:
			return Tip{pair.Value.Span, help}, help != ""
		}
	}
	return Tip{}, false
}

// hookTip explains a variable, a key or a value in a skill's hooks.
func hookTip(p xref.Page, offset int) (Tip, bool) {
	keys, span := fieldAt(p.Doc.Front.Root, offset)
	if len(keys) < 2 || keys[0] != "hooks" {
		return Tip{}, false
	}
	if tip, ok := variableAt(p.Doc.Text, span.Start, offset, fields.HookVariables(p)); ok {
		return tip, true
	}
	help := fields.OfSkill(p.Snapshot, p.Owner).Help(keys...)
	return Tip{span, help}, help != ""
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
		runtime := describe.Bold(v.Runtime.Title)
		entry, ok := v.Entry()
		if !ok {
			outcome := text.CodeSpan(describe.Outcome(site, v).String())
			parts = append(parts, message.New("%s shows the model nothing: %s", runtime, outcome).String())
			continue
		}
		cost := message.Count(tokens.Count(entry.Text), "token")
		heading := message.New("%s shows the model %s:", runtime, cost)
		if entry.Cut {
			heading = message.New("%s shows the model %s, and cuts the rest:", runtime, cost)
		}
		parts = append(parts, heading.String(), text.CodeBlock(entry.Text))
		counted = true
	}
	if counted {
		parts = append(parts, tokensNote().String())
	}
	return describe.Paragraphs(parts...)
}
