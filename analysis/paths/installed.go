package paths

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// pluginVariables are the variables for a plugin's folder.
var pluginVariables = resolve.Vocabulary().Variables(schema.PluginFolder)

var (
	bundleFolders = []string{"references", "reference", "scripts", "assets", "templates", "resources"}
	entersFolder  = memo.Regexp(`\b(?:cd|pushd) `)
	abovePlugin   = memo.Regexp(pluginVariables.Pattern() + `"?/(\.\./[\pL\pN_./-]*\w)`)
)

// copiedFolder returns the folder that an install copies with a skill. It is "" for a skill that is used in place,
// such as a project's own.
func copiedFolder(s *resolve.Judged) string {
	if plugin := s.Plugin(); plugin != "" {
		return plugin
	}
	if s.Flat || s.Site.Owned(s.Path) || slices.ContainsFunc(s.Verdicts, (*resolve.Verdict).Installed) {
		return ""
	}
	return s.Dir
}

// portablePath returns a path for a file that works wherever the skill is installed.
func portablePath(s *resolve.Skill, file string, inLink bool) string {
	meaning := schema.SkillFolder
	base := s.Dir
	if !files.Within(s.Dir, file) {
		meaning = schema.PluginFolder
		base = s.Plugin()
	}
	if !inLink && base != "" {
		for _, variable := range s.Doc.Vocabulary.Variables(meaning) {
			if allReplace(s.Verdicts, variable) {
				return path.Join(variable, route(base, file))
			}
		}
	}
	return route(s.Dir, file)
}

// allReplace reports whether every runtime that judges a skill replaces a variable in it.
func allReplace(verdicts []*resolve.Verdict, variable string) bool {
	return !slices.ContainsFunc(verdicts, func(v *resolve.Verdict) bool {
		return !slices.ContainsFunc(v.Variables(), func(known schema.Variable) bool { return known.Name == variable })
	})
}

// notInstalled reports a reference that leads to a file here
// but will not in an installed copy.
func (c *pathCheck) notInstalled(ref skill.Reference, found Location) bool {
	if c.isPart || c.file != c.s.Path || found.Kind != files.Regular || found.Path == c.s.Path || isStrict(ref) {
		return false
	}
	root := copiedFolder(c.s.Judged)
	if root == "" {
		return false
	}
	count := len(c.findings)
	switch {
	case found.Base != c.s.Dir && found.Base != c.s.View.Real(c.s.Dir):
		c.fromRepository(ref, found, root)
	case !files.Within(root, found.Path):
		c.aboveCopy(ref, found)
	default:
		if link, ok := droppedLink(c.s.Judged, c.s.Dir, found.Path); ok {
			link.Span = ref.Span
			c.findings = append(c.findings, finding.Occurrence{Finding: link})
		}
	}
	if len(c.findings) == count {
		return false
	}
	f := &c.findings[count]
	f.Target = finding.Target{Path: found.Path}
	f.SilencedWithEarlier = true
	if f.Key == nil {
		f.Key = atPath(found.Path)
	}
	return true
}

func outsidePlugin(written string) message.Message {
	return message.New("%s is outside the plugin's folder, and an install copies only that folder. Move the file into the plugin.", Shorten(written))
}

func outsideSkill(written string) message.Message {
	return message.New("%s is outside the skill's folder, and an install copies only that folder. Move the file into the skill.", Shorten(written))
}

// aboveCopy reports a path that goes up out of the copied folder.
func (c *pathCheck) aboveCopy(ref skill.Reference, found Location) {
	if !files.Within(c.s.Site.Project, found.Path) && c.s.Plugin() == "" {
		return
	}
	if c.s.Plugin() != "" {
		severity := rule.Info
		if c.isToldToUse(mention{ref, found}) {
			severity = rule.Warning
		}
		c.report(ref, severity, rule.PathNotInstalled, outsidePlugin(ref.Path)).Key = aboveCopiedFolder{}
		return
	}
	// The skills of a collection are often installed side by side.
	rel, _ := files.Below(files.Parent(c.s.Dir), found.Path)
	if sibling, _, _ := strings.Cut(rel, "/"); sibling != "" {
		if _, known := skillNamed(c.s, sibling); known {
			return
		}
	}
	c.report(ref, rule.Info, rule.PathNotInstalled, outsideSkill(ref.Path)).Key = aboveCopiedFolder{}
}

// fromRepository reports a path that is found only from a folder above the skill.
func (c *pathCheck) fromRepository(ref skill.Reference, found Location, root string) {
	m := mention{ref, found}
	own := files.Within(c.s.Dir, found.Path)
	first, _, _ := strings.Cut(path.Clean(slashed(ref.Path)), "/")
	lead := c.before(ref.Span)
	if fence, fenced := c.doc.Body().FenceAt(ref.Span.Start); fenced {
		lead = c.doc.Text[max(fence.Span.Start, ref.Span.Start-maxSentenceContext):ref.Span.Start]
	}
	if entersFolder().MatchString(lead) || !own && (!slices.Contains(bundleFolders, first) || !c.isNeeded(m) || c.isOptional(m) || c.isElsewhere(m)) {
		return
	}
	if !files.Within(root, found.Path) {
		msg := outsidePlugin(ref.Path)
		if c.s.Plugin() == "" {
			msg = outsideSkill(ref.Path)
		}
		c.report(ref, rule.Info, rule.PathNotInstalled, msg)
		return
	}
	// A model may still find a file that it should read, but a command fails.
	severity := rule.Info
	if own && ref.Form == skill.InCommand && c.s.Plugin() != "" {
		severity = rule.Warning
	}
	written := Shorten(ref.Path)
	problem := message.New("%s is found only from the repository's root, but an installed skill runs in the user's project.", written)
	if found.Base != c.s.Site.Project {
		problem = message.New("%s is found only from %s, but an installed skill runs in the user's project.", written, c.s.Site.PathOf(found.Base))
	}
	fixed := portablePath(c.s, found.Path, false)
	msg := message.Sentences(problem, message.New("Write %s.", Shorten(fixed)))
	c.report(ref, severity, rule.PathNotInstalled, msg, c.rewrite(ref, fixed, false)).Key = writtenFrom(found.Base)
}

// CheckAbovePlugin reports the paths in a skill that start at its plugin's folder and leave it.
func CheckAbovePlugin(s *resolve.Skill) []finding.Finding { return proseOf(s).abovePlugin() }

// abovePlugin reports the paths that climb from the variable for a plugin's folder to a file next to it.
func (p prose) abovePlugin() (findings []finding.Finding) {
	if p.plugin == "" {
		return nil
	}
	src := p.doc.Text
	from := p.doc.BodySpan.Start
	for _, at := range abovePlugin().FindAllStringSubmatchIndex(src[from:], -1) {
		span := skill.BeforeProse(src, text.Span{Start: from + at[2], End: from + at[3]})
		if found := Descend(p.view, p.plugin, span.In(src)); found.Kind != files.Missing {
			findings = append(findings, finding.Finding{
				Path: p.path, Span: span, Severity: rule.Warning, Rule: rule.PathNotInstalled,
				Message: outsidePlugin(span.In(src)), Runtimes: p.judges,
			})
		}
	}
	return findings
}

// repositoryOf returns the largest folder that other people can get together with dir.
func repositoryOf(s *resolve.Judged, dir string) string {
	if !files.Within(s.Site.Project, dir) {
		return cmp.Or(s.View.GitRoot(dir), dir)
	}
	return cmp.Or(s.View.GitRoot(dir), s.Site.Project)
}
