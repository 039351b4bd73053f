package analysis

import (
	"path/filepath"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// unfilledTemplate gives one finding to each file of a new skill that still has placeholders.
func unfilledTemplate(s *resolve.Skill, judges []string) (findings []finding.Finding) {
	filePaths := []string{s.Path}
	if len(s.JudgesThat((*resolve.Runtime).FollowsTags)) > 0 {
		filePaths = append(filePaths, files.Child(s.Dir, skill.ExamplesName), filepath.Join(s.Dir, "config", "schema.yaml"))
	}
	for _, path := range filePaths {
		doc := s.Doc
		if path != s.Path {
			doc = resolve.Document(s.View.Read(path))
		}
		spans := doc.Placeholders()
		if len(spans) == 0 {
			continue
		}
		f := finding.Finding{
			Path: path, Span: spans[0], Severity: rule.Warning, Rule: rule.TemplateUnfilled, Runtimes: judges,
			Message: message.New("%s still has %s from the template, which the model will read as written. Put your own text there.",
				filepath.Base(path), message.Count(len(spans), "placeholder")),
		}
		for _, span := range resolve.Capped(spans[1:]) {
			f.Related = append(f.Related, resolve.Place{Path: path, Span: span, Label: message.New("another placeholder")})
		}
		findings = append(findings, f)
	}
	return findings
}
