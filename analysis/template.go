package analysis

import (
	"path/filepath"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// unfilledTemplate gives one finding to each file of a new skill that still
// holds placeholders.
func unfilledTemplate(s *resolve.Skill, judges []string) (findings []Finding) {
	paths := []string{s.Path}
	if len(s.Judges(resolve.FollowsTags)) > 0 {
		paths = append(paths, files.Child(s.Dir, skill.ExamplesName), filepath.Join(s.Dir, "config", "schema.yaml"))
	}
	for _, path := range paths {
		doc := s.Doc
		if path != s.Path {
			doc = skill.Of(s.Site.View.Read(path))
		}
		spans := doc.Placeholders()
		if len(spans) == 0 {
			continue
		}
		finding := Finding{
			Path: path, Span: spans[0], Severity: Warning, Rule: "template-unfilled", Runtimes: judges,
			Message: filepath.Base(path) + " still has " + text.Count(len(spans), "placeholder") +
				" from the template, which the model will read as written. Put your own text there.",
		}
		for _, span := range resolve.Few(spans[1:]) {
			finding.Related = append(finding.Related, resolve.Place{Path: path, Span: span, Label: "another placeholder"})
		}
		findings = append(findings, finding)
	}
	return findings
}
