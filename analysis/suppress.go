package analysis

import (
	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// checkSuppressions reports comments that silence nothing because they name no rule.
func checkSuppressions(s *resolve.Skill) []finding.Finding {
	return invalidSuppressions(s.Path, s.File)
}

func checkPartSuppressions(site *resolve.Site, parts []resolve.Part) []finding.Finding {
	if path := parts[0].Path; skill.IsMarkdown(path) {
		return invalidSuppressions(path, site.View.Read(path))
	}
	return nil
}

func invalidSuppressions(path string, file *files.File) []finding.Finding {
	var findings []finding.Finding
	for _, found := range skill.Suppressions(file, resolve.Vocabulary()) {
		_, fenced := resolve.Document(file).Body().FenceAt(found.Span.Start)
		if fenced || rule.Exists(found.Rule) {
			continue
		}
		if len(findings) > resolve.MaxSameKind {
			break
		}
		f := finding.Finding{Path: path, Span: found.Span, Severity: rule.Warning, Rule: rule.SuppressionInvalid}
		near := text.Nearest(found.Rule, rule.Names())
		switch {
		case found.Rule == "":
			f.Message = message.New("This comment silences nothing: it names no rule. Add the name that the finding shows.")
		case near != "":
			f.Message = message.New("There is no rule %s. Did you mean %s?", text.Quote(found.Rule), near)
			f.Fixes = []change.Set{change.Replacement(path, found.Span, near)}
		default:
			f.Message = message.New(`There is no rule %s. If it is a reason, put ": " before it.`, text.Quote(found.Rule))
		}
		findings = append(findings, f)
	}
	return findings
}
