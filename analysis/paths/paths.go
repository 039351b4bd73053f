// Package paths follows the references in a skill, a command or a subagent to their files, and reports
// those that do not work: dead links and anchors, files that an install leaves
// out, and scripts that cannot start. It does not know the user's configuration.
package paths

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/markdown"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// Check reports the references of a skill that do not lead to their files, and the dead links in the Markdown
// files that it refers to.
func Check(s *resolve.Skill) []finding.Finding {
	own := pathCheck{s: s, file: s.Path, doc: s.Doc, plugin: s.Plugin(), all: s.Judges(), tagged: s.JudgesThat((*resolve.Runtime).FollowsTags)}
	if len(own.all) == 0 {
		return nil
	}
	var referred []string
	seen := map[string]bool{}
	located := map[writtenPath]Location{}
	for _, ref := range s.Doc.Body().References {
		if ref.Label || isStrict(ref) && len(own.tagged) == 0 && !own.isFollowedByAnyModel(ref) {
			continue
		}
		key := writtenPath{ref.Form, ref.Path, ref.Skill}
		found, known := located[key]
		if !known {
			found = Locate(s, s.Path, ref)
			located[key] = found
		}
		own.reference(ref, found)
		if !known && !seen[found.Path] && IsBundledProse(s, found) {
			seen[found.Path] = true
			referred = append(referred, found.Path)
		}
	}
	own.missingMentions()
	if slices.ContainsFunc(s.Verdicts, knowsPluginFolder) {
		own.fromPlugin()
	}
	own.unknownSkills()

	findings := own.findings
	for _, file := range referred {
		prose := s.View.Read(file)
		if !markdown.MayLink(prose.Text) {
			continue
		}
		other := pathCheck{s: s, file: file, doc: resolve.Document(prose), all: own.all}
		for _, ref := range other.doc.Body().References {
			if ref.Form == skill.InLink {
				other.reference(ref, Locate(s, file, ref))
			}
		}
		other.joinCopiedLinks(own.findings)
		findings = append(findings, other.findings...)
	}
	return finding.JoinCauses(s.View, findings)
}

// writtenPath is the part of a reference that decides where it leads.
type writtenPath struct {
	form        skill.Form
	path, skill string
}

// IsBundledProse reports whether a file is Markdown of this skill whose links are relative to its own folder. The
// links in a template are relative to the place of its future copy.
func IsBundledProse(s *resolve.Skill, found Location) bool {
	if found.Kind != files.Regular || !skill.IsMarkdown(found.Path) {
		return false
	}
	rel, inside := files.Below(s.View.Real(s.Dir), s.View.Real(found.Path))
	rel = strings.ToLower(rel)
	return inside && found.Path != s.Path && !strings.EqualFold(filepath.Base(rel), skill.FileName) &&
		(!s.Flat || strings.Contains(rel, "/")) && !strings.Contains(rel, "template") && !strings.HasPrefix(rel, "assets/") && !isSampleReadme(rel)
}

// isSampleReadme reports whether a file is an example of some project's README.
func isSampleReadme(rel string) bool {
	return strings.HasPrefix(rel, "examples/") && strings.Contains(path.Base(rel), "readme") && rel != "examples/readme.md"
}

// isStrict reports whether a reference can only mean a bundled file.
func isStrict(ref skill.Reference) bool { return ref.Form.IsTag() || ref.Form.IsCall() }

// isFollowedByAnyModel reports whether a reference is a tag that a model follows even if its runtime knows no
// tags. After three slashes, such a tag is a TypeScript directive.
func (c *pathCheck) isFollowedByAnyModel(ref skill.Reference) bool {
	rel := slashed(ref.Path)
	return ref.Form == skill.InReferenceTag && path.Ext(rel) != "" && !isRooted(rel) && !isPlaceholder(rel) &&
		!strings.Contains(rel, "://") && !strings.Contains(c.before(ref.Span), "///")
}

// pathCheck collects the findings on the references of one file.
type pathCheck struct {
	s           *resolve.Skill
	file        string
	doc         *skill.Document
	all, tagged []string // the judges, and the judges that follow tags
	plugin      string   // its folder; "" outside one
	isPart      bool     // the file is a command or a subagent

	findings []finding.Occurrence
	mentions []mention // of absent files, outside tags, calls and links

	nearFiles  map[Location]string // see nearest
	cutSamples memo.Cell[[]text.Span]
	examined   int                        // see isQuoted
	defined    memo.Cell[map[string]bool] // see startsWithOwnVariable
}

// reference gives a reference at most one finding: the first problem, in the order in which the author has to fix
// them.
func (c *pathCheck) reference(ref skill.Reference, found Location) {
	switch {
	case found.Unreadable, ref.Form.IsCall() && (ref.Skill == "" || found.Base == ""):
	case found.Kind == files.Missing && hasWildcard(ref.Path):
	case c.leavesSkill(ref, found):
	case found.Kind == files.Missing || isStrict(ref) && found.Kind != files.Regular:
		c.absent(ref, found)
	case found.WrongCase && found.Path != c.s.Path:
		c.miscased(ref, found)
	case strings.Contains(ref.Path, `\`):
		c.backslash(ref, found)
	case c.notInstalled(ref, found):
	case ref.Form == skill.InLink && ref.Anchor != "":
		c.anchor(ref, found)
	}
}

func (c *pathCheck) report(ref skill.Reference, severity rule.Severity, broken *rule.Rule, msg message.Message, fixes ...change.Set) *finding.Occurrence {
	runtimes := c.all
	if isStrict(ref) && len(c.tagged) > 0 {
		runtimes = c.tagged
	}
	c.findings = append(c.findings, finding.Occurrence{TargetName: message.Verbatim(Shorten(ref.Path)), Finding: finding.Finding{
		Path: c.file, Span: ref.Span, Severity: severity, Rule: broken, Message: msg, Runtimes: runtimes, Fixes: fixes,
	}})
	return &c.findings[len(c.findings)-1]
}

// deadSeverity returns the severity of a reference that leads nowhere.
func (c *pathCheck) deadSeverity(ref skill.Reference) rule.Severity {
	if ref.Form.IsTag() && len(c.tagged) > 0 {
		return rule.Error
	}
	return rule.Warning
}

// tagFollowers names, for a message, the judging runtimes that follow tags.
func tagFollowers(s *resolve.Skill) message.Message {
	return finding.RuntimeTitles(s.Judged, (*resolve.Runtime).FollowsTags)
}

// leavesSkill reports a path that ends outside the skill, for runtimes that install only the skill's own folder.
func (c *pathCheck) leavesSkill(ref skill.Reference, found Location) bool {
	if len(c.tagged) == 0 || !isStrict(ref) && (ref.Form != skill.InLink || found.Kind == files.Missing) || ref.Path == "" {
		return false
	}
	view := c.s.View
	root := c.s.Dir
	if ref.Form.IsCall() {
		root = found.Base
	}
	written := Shorten(ref.Path)
	cause := message.New("%s is outside the skill", written)
	advice := message.New("Move the file into the skill.")
	var fixes []change.Set
	switch {
	case found.Base == "":
		cause = message.New("%s is an absolute path", written)
		advice = message.New("Bundle the file, and write its path relative to the skill's folder.")
		if inside := Descend(view, root, strings.TrimLeft(slashed(ref.Path), "/")); inside.Kind == files.Regular {
			advice = message.New("Write %s.", inside.CorrectPath)
			fixes = append(fixes, c.rewrite(ref, inside.CorrectPath, false))
		}
	case !files.Within(root, found.Path):
	case !files.Within(view.Real(root), view.Real(found.Path)):
		cause = message.New("%s leads out of the skill through a symbolic link", written)
		advice = message.New("Replace the link with a copy of the file.")
	default:
		return false
	}
	msg := message.Sentences(message.New("%s, and %s has only the skill's own files.", cause, tagFollowers(c.s)), advice)
	c.report(ref, c.deadSeverity(ref), rule.PathOutside, msg, fixes...).Runtimes = c.tagged
	return true
}

func (c *pathCheck) miscased(ref skill.Reference, found Location) {
	if c.startsWithOwnVariable(ref, found) {
		return
	}
	msg := message.New("%s is not found on a case-sensitive system, such as Linux. Write %s.", Shorten(ref.Path), Shorten(found.CorrectPath))
	f := c.report(ref, c.deadSeverity(ref), rule.PathCase, msg, c.rewrite(ref, found.CorrectPath, !found.Ambiguous))
	f.Key = wrongCase(found.Path)
	f.Target = finding.Target{Path: found.Path}
	isOnlyNamed := ref.Form == skill.InBackticks && !isGuide(found.CorrectPath) && !c.isNeeded(mention{ref, found})
	if isOnlyNamed {
		f.Severity = rule.Info
	}
}

var capitalsDefined = memo.Regexp("\\b([A-Z][A-Z_]+)[`*]*\\s*(?:=|is\\b|means\\b|stands for\\b|是|指|表示|代表)")

// startsWithOwnVariable reports whether the only part of a path with the wrong letter case is a word in capitals
// that the text defines, as in "TOOLS = the folder of …".
func (c *pathCheck) startsWithOwnVariable(ref skill.Reference, found Location) bool {
	first, rest, _ := strings.Cut(slashed(ref.Path), "/")
	if rest == "" || isStrict(ref) || first != strings.ToUpper(first) || !strings.HasSuffix(found.CorrectPath, "/"+rest) {
		return false
	}
	return c.defined.Get(func() map[string]bool {
		words := map[string]bool{}
		for _, match := range capitalsDefined().FindAllStringSubmatch(c.doc.Text, -1) {
			words[match[1]] = true
		}
		return words
	})[first]
}

// backslash reports a Windows path to a file that exists. For a runtime whose guide asks for forward slashes
// everywhere, it reports any Windows path.
func (c *pathCheck) backslash(ref skill.Reference, found Location) {
	fence, _ := c.doc.Body().FenceAt(ref.Span.Start)
	windows := slices.Contains([]string{"powershell", "pwsh", "ps1", "ps", "bat", "batch", "cmd"}, strings.ToLower(fence.Language)) ||
		slices.Contains([]string{".ps1", ".bat", ".cmd", ".exe"}, strings.ToLower(path.Ext(ref.Path)))
	fixed := slashed(ref.Path)
	switch {
	case found.Kind != files.Missing && len(c.tagged) > 0 && isRun(ref):
		msg := message.New("%s runs this script, but its guide asks for forward slashes. Write %s.", tagFollowers(c.s), Shorten(fixed))
		c.report(ref, rule.Warning, rule.PathBackslash, msg, c.rewrite(ref, fixed, true))
	case found.Kind != files.Missing && (!windows || isStrict(ref)):
		msg := message.New("%s has a backslash, which separates folders only on Windows. Write %s.", Shorten(ref.Path), Shorten(fixed))
		c.report(ref, c.deadSeverity(ref), rule.PathBackslash, msg, c.rewrite(ref, fixed, true))
	case len(c.tagged) > 0:
		msg := message.New("%s's guide asks for forward slashes in every path. Write %s.", tagFollowers(c.s), Shorten(fixed))
		c.report(ref, rule.Info, rule.PathBackslash, msg, c.rewrite(ref, fixed, false)).Runtimes = c.tagged
	}
}

// unknownSkills gives one finding for each name in a helper call that no skill
// here has.
func (c *pathCheck) unknownSkills() {
	if len(c.tagged) == 0 {
		return
	}
	seen := map[string]bool{}
	for _, call := range c.doc.Body().Calls {
		if seen[call.Skill] || hasWildcard(call.Skill) || skill.IsPathForName(call.Skill) {
			continue
		}
		seen[call.Skill] = true
		if _, known := skillNamed(c.s, call.Skill); known {
			continue
		}
		msg := message.New("No skill named %s is here, so the paths in its calls are not checked.", text.Quote(call.Skill))
		advice := message.New("The call works only if %s has that skill.", tagFollowers(c.s))
		var fixes []change.Set
		if near := text.Nearest(call.Skill, ownNames(c.s)); near != "" {
			advice = message.New("Did you mean %s?", text.Quote(near))
			fixes = append(fixes, change.Guess(message.New("Change to %s", text.Quote(near)), c.file, text.Edit{Span: call.SkillSpan, New: near}))
		}
		c.report(skill.Reference{Form: skill.InScriptCall, Span: call.SkillSpan}, rule.Info, rule.SkillUnknown, message.Sentences(msg, advice), fixes...)
	}
}

// rewrite returns the fix that gives a reference another path.
func (c *pathCheck) rewrite(ref skill.Reference, path string, safe bool) change.Set {
	fix := change.Guess(message.New("Change to %s", Shorten(path)), c.file, PathEdit(c.doc, ref, path))
	fix.Safe = safe
	return fix
}

// Shorten shortens a path that is too long for a message.
func Shorten(path string) string {
	const maxLength = 120
	if short := text.CodePoints.Cut(path, maxLength); len(short) < len(path) {
		return short + "…"
	}
	return path
}
