package paths

import (
	"cmp"
	"iter"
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

var (
	homePath = memo.Regexp(`(?:(?:/Users|/home|[A-Za-z]:[\\/]+Users)[\\/]+([\pL\pN_.-]+)|~|\$HOME|\$\{HOME\})[\\/][\pL\pM\pN_.@\\/-]*[\pL\pN_]`)
	// These user names mean the reader, or are the same in every copy of a sandbox.
	anyUser = memo.Regexp(`(?i)^(?:you|your.*|me|my.*|user.?(?:name)?|name|example|x+|\.+|claude|agent|sandbox|node|ubuntu|runner|vscode` +
		`|[你您我]的.*|用[户戶]名?|某.*)$`)
	// The rest of a quoted path with spaces.
	spacedRest = memo.Regexp(`^( [\pL\pM\pN_.@ -]*/[\pL\pM\pN_.@/ -]*[\pL\pN_])\\?["']`)
)

// pathInHome is a path that starts in a home folder.
type pathInHome struct {
	span    text.Span
	written string // with single forward slashes
	named   bool   // it has a user's name, and not ~
	inLink  bool
}

// isInstalled reports whether the path is in a hidden folder, where the author's own copy is installed. Any other is a working copy.
func (p pathInHome) isInstalled() bool { return strings.Contains(p.written, "/.") }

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
		if fixed == "" {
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
	written := Shorten(p.span.In(view.Read(file).Text))
	severity := rule.Warning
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

// namesHome is a quick test that rules out most texts which homePath does not match.
func namesHome(src string) bool {
	return slices.ContainsFunc([]string{"Users/", `Users\`, "/home/", "~/", `~\`, "HOME"}, func(mark string) bool { return strings.Contains(src, mark) })
}

// pathsInHomeOf yields the paths in the hooks and the body of a document.
func pathsInHomeOf(doc *skill.Document) iter.Seq[pathInHome] {
	var all []pathInHome
	if hooks := doc.Front.Root.Get("hooks"); hooks != nil {
		all = slices.Collect(pathsInHome(doc.Text, hooks.Span))
	}
	return slices.Values(slices.AppendSeq(all, pathsInHome(doc.Text, doc.BodySpan)))
}

// pathsInHome yields the paths in a part of a text, except those of a user who stands for anyone.
func pathsInHome(src string, within text.Span) iter.Seq[pathInHome] {
	return func(yield func(pathInHome) bool) {
		for lineSpan, line := range text.Lines(src, within) {
			if !namesHome(line) {
				continue
			}
			for _, at := range homePath().FindAllStringSubmatchIndex(line, -1) {
				before := line[:at[0]]
				named := at[2] >= 0
				if named && anyUser().MatchString(line[at[2]:at[3]]) || strings.HasSuffix(before, `path="`) ||
					asciiName().MatchString(before[max(len(before)-1, 0):]) {
					continue
				}
				span := skill.BeforeProse(src, text.Span{Start: lineSpan.Start + at[0], End: lineSpan.Start + at[1]})
				if text.EndsInAny(before, `"'`) && path.Ext(line[at[0]:at[1]]) == "" {
					if rest := spacedRest().FindStringSubmatch(line[at[1]:]); rest != nil {
						span.End += len(rest[1])
					}
				}
				if !yield(pathInHome{span, path.Clean(slashed(span.In(src))), named, strings.HasSuffix(before, "](")}) {
					return
				}
			}
		}
	}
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
