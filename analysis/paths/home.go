package paths

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// CheckHome reports a file or a folder of a skill or its plugin that is named by its path in a home folder.
func CheckHome(s *resolve.Skill) []finding.Finding {
	src := s.Doc.Text
	view := s.View
	judges := s.Judges()
	if s.Flat || len(judges) == 0 || !namesHome(src) {
		return nil
	}
	if copiedFolder(s.Judged) == "" && (view.GitRoot(s.Dir) == "" || !files.Within(s.Site.Project, s.Dir)) {
		return nil // nobody else gets it
	}
	var findings []finding.Occurrence
	var forOthers memo.Cell[bool]
	var portable memo.Cell[map[string]bool]
	plugin := newPluginFolder(view, s.Plugin())
	for p := range pathsInHomeOf(s.Doc) {
		if !p.named && s.Plugin() == "" {
			continue
		}
		target, certain := ownFileAtEnd(s, p), true
		if target == "" {
			target, certain = plugin.fileAtEnd(p)
		}
		if target == "" || target == s.Path {
			continue
		}
		fixed := portablePath(s, target, p.inLink)
		if p.span.Start < s.Doc.BodySpan.Start {
			fixed = pathInHook(s, target)
		}
		if fixed == "" || fixed == "." {
			continue
		}
		f := p.finding(view, s.Path, target, fixed, !files.Within(s.Dir, target))
		f.Runtimes = judges
		isPersonal := p.isInstalled() && !forOthers.Get(func() bool { return isForOthers(s) })
		if !certain || isPersonal || portable.Get(func() map[string]bool { return filesFoundAnywhere(s) })[target] {
			f.Severity = rule.Info
		}
		findings = append(findings, f)
	}
	return finding.JoinCauses(view, findings)
}

// pathInHook returns the path by which a hook of a skill finds a file of the plugin, or "".
func pathInHook(s *resolve.Skill, target string) string {
	for _, v := range s.Verdicts {
		if variable := pluginVariableOf(v.Runtime.HookVariables()); variable != "" && s.Plugin() != "" {
			return path.Join(variable, route(s.Plugin(), target))
		}
	}
	return ""
}

func pluginVariableOf(variables []schema.Variable) string {
	if i := slices.IndexFunc(variables, func(v schema.Variable) bool { return v.Meaning == schema.PluginFolder }); i >= 0 {
		return variables[i].Name
	}
	return ""
}

// checkHomeInPart is CheckHome for a plugin's command, subagent, hooks file or manifest.
func checkHomeInPart(site *resolve.Site, parts []resolve.Part) []finding.Finding {
	part := parts[0]
	file := site.View.Read(part.Path)
	if part.Plugin == "" || !namesHome(file.Text) {
		return nil
	}
	variable := pluginVariableOf(append(part.Variables(), part.Runtime.HookVariables()...))
	if variable == "" {
		return nil
	}
	found := pathsInHome(file.Text, text.Span{End: len(file.Text)})
	if skill.IsMarkdown(part.Path) {
		found = pathsInHomeOf(resolve.Document(file))
	}
	plugin := newPluginFolder(site.View, part.Plugin)
	var findings []finding.Occurrence
	for p := range found {
		target, certain := plugin.fileAtEnd(p)
		if target == "" || target == part.Path {
			continue
		}
		f := p.finding(site.View, part.Path, target, path.Join(variable, route(part.Plugin, target)), true)
		f.Runtimes = []string{part.Runtime.Name}
		if !certain {
			f.Severity = rule.Info
		}
		findings = append(findings, f)
	}
	return finding.JoinCauses(site.View, findings)
}

// finding reports the path in a file, which should be written as fixed.
func (p pathInHome) finding(view *files.View, file, target, fixed string, ofPlugin bool) finding.Occurrence {
	src := view.Read(file).Text
	written := Shorten(p.span.In(src))
	severity := rule.Warning
	if ofPlugin && skill.IsMarkdown(file) && p.isOnlyFallback(src, fixed) {
		severity = rule.Info
	}
	problem := message.New("%s exists only on its author's machine.", written)
	if !p.named {
		severity = rule.Info
		problem = message.New("%s is not where a plugin is installed.", written)
	}
	var advice message.Message
	switch isFolder := view.IsFolder(target); {
	case ofPlugin && isFolder:
		advice = message.New("The plugin has this folder: write %s.", Shorten(fixed))
	case ofPlugin:
		advice = message.New("The plugin has this file: write %s.", Shorten(fixed))
	case isFolder:
		advice = message.New("The skill bundles this folder: write %s.", Shorten(fixed))
	default:
		advice = message.New("The skill bundles this file: write %s.", Shorten(fixed))
	}
	home, rel := p.split(fixed)
	return finding.Occurrence{
		Key: writtenFrom(home), Target: finding.Target{Path: target}, TargetName: message.Verbatim(Shorten(rel)),
		Finding: finding.Finding{
			Path: file, Span: p.span, Severity: severity, Rule: rule.PathInHome, Message: message.Sentences(problem, advice),
			Fixes: []change.Set{change.Guess(message.New("Change to %s", Shorten(fixed)), file, text.Edit{Span: p.span, New: fixed})},
		},
	}
}

// isOnlyFallback reports whether the path is an example, or the lines around it have its portable form too.
func (p pathInHome) isOnlyFallback(src, fixed string) bool {
	const reach = 200
	before := src[max(0, p.span.Start-reach):p.span.Start]
	near := src[p.span.Start-len(before) : min(len(src), p.span.End+reach)]
	return optionalBefore().MatchString(before[strings.LastIndexByte(before, '\n')+1:]) || strings.Contains(near, fixed)
}

// split cuts the path before the names with which its corrected form ends too.
func (p pathInHome) split(fixed string) (home, rel string) {
	home = p.written
	for path.Base(home) == path.Base(fixed) && home != path.Dir(home) {
		rel = path.Join(path.Base(home), rel)
		home, fixed = path.Dir(home), path.Dir(fixed)
	}
	return home, cmp.Or(rel, p.written)
}

var installInstructions = memo.Regexp(`(?i)\binstall(?:ation|ing)?\b|\bgit clone\b|\bskills add\b|安[装裝]`)

// isForOthers reports whether there is evidence that other people get a skill: it is in a plugin, it comes with a
// project, or a README says how to install it. Many collections are only one person's backup.
func isForOthers(s *resolve.Skill) bool {
	if s.Plugin() != "" || copiedFolder(s.Judged) == "" {
		return true
	}
	view := s.View
	top := repositoryOf(s.Judged, s.Dir)
	for dir := range files.Upward(s.Dir) {
		if !files.Within(top, dir) {
			break
		}
		if slices.ContainsFunc(view.Readmes(dir), func(readme *files.File) bool { return installInstructions().MatchString(readme.Text) }) {
			return true
		}
	}
	return false
}

// filesFoundAnywhere returns the files that the text also names by their path from the skill's folder.
func filesFoundAnywhere(s *resolve.Skill) map[string]bool {
	named := map[string]bool{}
	for _, ref := range s.Doc.Body().References {
		if found := Locate(s, s.Path, ref); found.Kind == files.Regular && found.Base == s.Dir {
			named[found.Path] = true
		}
	}
	return named
}

// ownFileAtEnd returns the bundled file or folder that a path ends with, after the name of the skill, or "".
func ownFileAtEnd(s *resolve.Skill, p pathInHome) string {
	for _, name := range ownNames(s) {
		if at := strings.LastIndex(p.written, "/"+name+"/"); at >= 0 && name != "" {
			found := Descend(s.View, s.Dir, p.written[at+len(name)+2:])
			isOwn := found.Kind == files.Regular || found.Kind == files.Folder && p.named
			if isOwn && files.Within(s.Dir, found.Path) {
				return found.Path
			}
		}
	}
	return ""
}
