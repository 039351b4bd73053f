package analysis

import (
	"slices"
	"sort"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

type silencedKey struct{}

// silenced returns what the comments cover for each rule, in order and without overlaps.
func silenced(file *files.File) map[string][]text.Span {
	return memo.Of(&file.Derived, silencedKey{}, func() map[string][]text.Span {
		byRule := map[string][]text.Span{}
		all := slices.SortedFunc(slices.Values(skill.Suppressions(file, resolve.Vocabulary())), func(a, b skill.Suppression) int { return a.Covers.Start - b.Covers.Start })
		for _, s := range all {
			switch spans := byRule[s.Rule]; {
			case s.Covers.Empty():
			case len(spans) > 0 && spans[len(spans)-1].Touches(s.Covers.Start):
				spans[len(spans)-1].End = max(spans[len(spans)-1].End, s.Covers.End)
			default:
				byRule[s.Rule] = append(spans, s.Covers)
			}
		}
		return byRule
	})
}

func suppressed(file *files.File, f Finding) bool {
	spans := silenced(file)[f.Rule.Name]
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End >= f.Span.Start })
	return i < len(spans) && spans[i].Touches(f.Span.Start)
}

// checkSuppressions reports comments that silence nothing because they name no rule.
func checkSuppressions(s *resolve.Skill) []Finding { return invalidSuppressions(s.Path, s.File) }

func checkPartSuppressions(site *resolve.Site, parts []resolve.Part) []Finding {
	if path := parts[0].Path; skill.IsMarkdown(path) {
		return invalidSuppressions(path, site.View.Read(path))
	}
	return nil
}

func invalidSuppressions(path string, file *files.File) []Finding {
	var findings []Finding
	for _, found := range skill.Suppressions(file, resolve.Vocabulary()) {
		if _, fenced := resolve.Document(file).Body().FenceAt(found.Span.Start); fenced || slices.Contains(rule.Names(), found.Rule) {
			continue
		}
		if len(findings) > resolve.MostAlike {
			break
		}
		f := Finding{Path: path, Span: found.Span, Severity: rule.Warning, Rule: rule.SuppressionInvalid}
		switch near := text.Nearest(found.Rule, rule.Names()); {
		case found.Rule == "":
			f.Message = message.New("This comment silences nothing: it names no rule. Add the name that the finding shows.")
		case near != "":
			f.Message = message.New("There is no rule %s. Did you mean %s?", text.Quoted(found.Rule), near)
			f.Fixes = []change.Set{change.Guess(message.New("Change to %s", near), path, text.Edit{Span: found.Span, New: near})}
		default:
			f.Message = message.New(`There is no rule %s. If it is a reason, put ": " before it.`, text.Quoted(found.Rule))
		}
		findings = append(findings, f)
	}
	return findings
}
