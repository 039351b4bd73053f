package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file knows skills and plugins that nobody installs as they are: templates, samples and retired ones.

var templateNames = []string{"template", "templates", "scaffold", "scaffolds", "skeleton", "skeletons", "boilerplate", "boilerplates"}

// filledIn are the rules about what the user of a template supplies: names, texts, files and a place.
var filledIn = []*rule.Rule{
	rule.NameInvalid, rule.NameFolderMismatch, rule.NameHabit, rule.DescriptionThin, rule.DescriptionOverlap, rule.TemplateUnfilled,
	rule.LinkDead, rule.MentionDead, rule.PathMissing, rule.ManifestPath, rule.SkillUnknown, rule.SkillNotPreloaded,
	rule.SkillNotFound, rule.SkillShadowed, rule.PluginUnlisted, rule.ReferenceDead, rule.ReferencePrefix, rule.InstallCommand,
}

var placeholderAsName = memo.Regexp(`^\W*---\r?\nname: *["']?(?:\$?\{\{?[\w .-]+\}|<[\w -]+>|\[TODO)`)

// startsWithPlaceholder reports whether a skill's first field is a name that is a placeholder.
func startsWithPlaceholder(view *files.View, path string) bool {
	type isPlaceholder bool
	return bool(files.Summary(view, path, files.Any, func(file *files.File) isPlaceholder {
		return isPlaceholder(placeholderAsName().MatchString(file.Text))
	}))
}

// namesTemplate reports whether a folder's name says so, or its skill's name is a placeholder.
// A skill's own folder is mostly named for its topic, as in "templates" or "email-template".
func (s *Snapshot) namesTemplate(dir string) bool {
	name := strings.ToLower(strings.Trim(filepath.Base(dir), "._"))
	if name == "template" || startsWithPlaceholder(s.View, files.Child(dir, skill.FileName)) {
		return true
	}
	named := slices.Contains(templateNames, name) || name == "plugin-template" || name == "template-plugin"
	return named && !s.View.Exists(files.Child(dir, skill.FileName))
}

// namesUnoffered reports whether a folder's name says that its skills are retired, unfinished,
// or someone else's, as in "vendor" or ".system". A plain "archive" or "backup" may be their topic.
func (s *Snapshot) namesUnoffered(dir string) bool {
	name := strings.ToLower(filepath.Base(dir))
	bare := strings.Trim(name, "._")
	named := slices.Contains([]string{"archived", "deprecated", "incubator", "wip", "vendor", "vendors", "third_party", "third-party"}, bare) ||
		bare != name && slices.Contains([]string{"archive", "backup", "backups", "old", "system"}, bare)
	hasOldTree := name == "archive" && s.View.IsFolder(files.Child(dir, "skills")) && !s.Site(dir).Owned(files.Child(dir, "skills"))
	return (named || hasOldTree) && !s.View.Exists(files.Child(dir, skill.FileName))
}

// namesSamples reports whether a folder is where a skill keeps its examples.
func (s *Snapshot) namesSamples(dir string) bool {
	return slices.Contains([]string{"assets", "examples"}, filepath.Base(dir)) && s.View.Exists(files.Child(files.Parent(dir), skill.FileName))
}

// namesTests reports whether a folder contains tests, and so skills that may be broken on
// purpose. Directly in a folder of skills, the name is their topic.
func (s *Snapshot) namesTests(dir string) bool {
	named := slices.Contains([]string{"test", "tests", "__tests__"}, filepath.Base(dir))
	return named && filepath.Base(files.Parent(dir)) != "skills" && !s.View.Exists(files.Child(dir, skill.FileName))
}

// isSetAside reports whether a subject is in a folder of some kind below the paths
// that the user named, and nothing loads or offers it as it is.
func (s *Snapshot) isSetAside(subject string, named []string, isOfKind func(dir string) bool) bool {
	site := s.Site(subject)
	for dir := range files.Upward(subject) {
		if dir == site.Project || slices.Contains(named, dir) {
			break
		}
		if dir != subject && isOfKind(dir) && !s.isUsedFromOutside(site, subject, dir) {
			return slices.ContainsFunc(named, func(path string) bool { return files.Within(path, dir) }) && !s.namesPartOf(subject, named)
		}
	}
	return false
}

// namesPartOf reports whether one of the paths is a file that a skill bundles.
func (s *Snapshot) namesPartOf(subject string, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		owner, _ := s.Subject(path)
		return owner == subject
	})
}

// isUsedFromOutside reports whether a runtime, a marketplace or a plugin above a folder takes a subject in it.
func (s *Snapshot) isUsedFromOutside(site *resolve.Site, subject, dir string) bool {
	outside := func(other string) bool { return other != "" && !files.Within(dir, other) }
	if site.Reaches(subject) {
		return true
	}
	if sk, ok := s.Judged(subject); ok && outside(sk.Plugin()) {
		return slices.ContainsFunc(sk.Verdicts, func(v *resolve.Verdict) bool { return v.Status != resolve.Skipped })
	}
	for _, part := range s.Parts(subject) {
		isPrompt := part.Kind == resolve.Subagent || part.Kind == resolve.Command
		if outside(part.Plugin) || part.Plugin == "" && isPrompt && !hasRuntimeFolder(site, dir, subject) {
			return true
		}
	}
	return slices.ContainsFunc(site.OfferedFrom(subject), outside)
}

// hasRuntimeFolder reports whether the way from a folder down to a file leads through a runtime's own folder.
func hasRuntimeFolder(site *resolve.Site, dir, path string) bool {
	for at := range files.Upward(files.Parent(path)) {
		if at == dir {
			break
		}
		if site.WalkRule(at) == files.Always {
			return true
		}
	}
	return false
}

// asHints makes hints of the findings that do no harm where they are.
func (s *Snapshot) asHints(findings []finding.Finding, harmless func(finding.Finding) bool, because message.Message) []finding.Finding {
	for i := range findings {
		f := &findings[i]
		cfg := s.configFor(f.Path)
		_, chosen := cfg.Levels[f.Rule.Name]
		if !chosen && !cfg.NoIgnores && f.Severity != rule.Hint && harmless(*f) {
			f.Severity, f.Fixes = rule.Hint, nil
			f.Message = message.Sentences(f.Message, message.New("This is only a hint, because %s.", because))
		}
	}
	return findings
}

// isInnerMarketplace reports whether a subject is a marketplace in a plugin that
// another one offers, and the user named nothing in that plugin.
func (s *Snapshot) isInnerMarketplace(subject string, named []string) bool {
	if !slices.ContainsFunc(s.Parts(subject), func(part resolve.Part) bool { return part.Kind == resolve.Marketplace }) {
		return false
	}
	dir := files.Parent(files.Parent(subject))
	isAbove := func(other string) bool { return other != dir && files.Within(other, dir) }
	isInside := func(other string) bool { return files.Within(dir, other) && files.Within(other, subject) }
	return slices.ContainsFunc(named, isAbove) && !slices.ContainsFunc(named, isInside) &&
		slices.ContainsFunc(s.Site(subject).OfferedFrom(subject), isAbove)
}

// asOneInfo replaces the findings on a file that nobody loads with one info, made from the most serious of them.
func (s *Snapshot) asOneInfo(findings []finding.Finding, because message.Message) (kept []finding.Finding) {
	var problems []finding.Finding
	for _, f := range findings {
		_, chosen := s.configFor(f.Path).Levels[f.Rule.Name]
		if chosen || f.Severity == rule.Hint || !isHarmlessUnused(f) {
			kept = append(kept, f)
		} else {
			problems = append(problems, f)
		}
	}
	if len(problems) == 0 {
		return kept
	}
	lead := slices.MinFunc(problems, func(a, b finding.Finding) int { return int(a.Severity - b.Severity) })
	lead.Severity, lead.Fixes = rule.Info, nil
	lead.Message = message.Sentences(lead.Message, message.New("This is only an info, because %s.", because))
	if len(problems) > 1 {
		others := message.Count(len(problems)-1, "other finding")
		lead.Message = message.Sentences(lead.Message, message.New("Check this file by name to see %s.", others))
	}
	return finding.Sorted(append(kept, lead))
}

// disappearsWhenFilledIn reports whether a finding disappears when the template is filled in. Every copy would inherit the others.
func (s *Snapshot) disappearsWhenFilledIn(f finding.Finding) bool {
	return slices.Contains(filledIn, f.Rule) || s.isAtPlaceholder(f)
}

// isHarmlessUnused reports whether a finding matters only if the file is loaded. A policy names its files itself.
func isHarmlessUnused(f finding.Finding) bool {
	return !f.Rule.IsPolicy() && !slices.Contains([]*rule.Rule{rule.KeyExposed, rule.TextHidden, rule.CheckFailed}, f.Rule)
}

// isAtPlaceholder reports whether a finding is about the syntax or the value of a line with {{...}}.
func (s *Snapshot) isAtPlaceholder(f finding.Finding) bool {
	if !slices.Contains([]*rule.Rule{rule.YAMLSyntax, rule.YAMLMisread, rule.FieldType, rule.FieldValue, rule.ManifestSyntax}, f.Rule) {
		return false
	}
	src := s.View.Scratch(f.Path).Read(f.Path).Text
	at := min(f.Span.Start, len(src))
	return strings.Contains(src[strings.LastIndexByte(src[:at], '\n')+1:text.NextLine(src, at)], "{{")
}
