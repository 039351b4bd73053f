package analysis

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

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

// checkPaths reports the references of a skill that do not lead where they are
// meant to, and the dead links in the Markdown that it refers to.
func checkPaths(s *resolve.Skill) []Finding {
	own := pathCheck{s: s, file: s.Path, doc: s.Doc, all: s.Judges(resolve.AnyRuntime), tagged: s.Judges(resolve.FollowsTags)}
	if len(own.all) == 0 {
		return nil
	}
	var referred []string
	seen := map[string]bool{}
	for _, ref := range s.Doc.Body().References {
		if ref.Label || isStrict(ref) && len(own.tagged) == 0 && !own.isFollowedByAnyModel(ref) {
			continue
		}
		found := locate(s, s.Path, ref)
		own.reference(ref, found)
		if !seen[found.path] && isBundledProse(s, found) {
			seen[found.path], referred = true, append(referred, found.path)
		}
	}
	own.missingMentions()
	own.unknownSkills()

	findings := own.findings
	for _, file := range referred {
		prose := s.Site.View.Read(file)
		if !markdown.MayLink(prose.Text) {
			continue
		}
		other := pathCheck{s: s, file: file, doc: resolve.Document(prose), all: own.all}
		for _, ref := range other.doc.Body().References {
			if ref.Form == skill.InLink {
				other.reference(ref, locate(s, file, ref))
			}
		}
		other.joinCopiedLinks(own.findings)
		findings = append(findings, other.findings...)
	}
	return joinCauses(s.Site.View, findings)
}

// isBundledProse reports whether a file is Markdown of this skill whose links
// start where it lies. Those of a template start where its copy will lie.
func isBundledProse(s *resolve.Skill, found location) bool {
	if found.kind != files.Regular || !skill.IsMarkdown(found.path) {
		return false
	}
	rel, inside := files.Below(s.Site.View.Real(s.Dir), s.Site.View.Real(found.path))
	rel = strings.ToLower(rel)
	return inside && found.path != s.Path && !strings.EqualFold(filepath.Base(rel), skill.FileName) &&
		(!s.Flat || strings.Contains(rel, "/")) && !strings.Contains(rel, "template") && !strings.HasPrefix(rel, "assets/") && !isSampleReadme(rel)
}

// isSampleReadme reports whether a file shows what the README of some project could say.
func isSampleReadme(rel string) bool {
	return strings.HasPrefix(rel, "examples/") && strings.Contains(path.Base(rel), "readme") && rel != "examples/readme.md"
}

// isStrict reports whether a reference can only mean a bundled file.
func isStrict(ref skill.Reference) bool { return ref.Form.IsTag() || ref.Form.IsCall() }

// isFollowedByAnyModel reports whether a reference is a tag that a model follows even
// if its runtime knows no tags. After three slashes it is TypeScript's.
func (c *pathCheck) isFollowedByAnyModel(ref skill.Reference) bool {
	rel := slashed(ref.Path)
	return ref.Form == skill.InReferenceTag && path.Ext(rel) != "" && !isRooted(rel) && !isPlaceholder(rel) &&
		!strings.Contains(rel, "://") && !strings.Contains(c.before(ref.Span), "///")
}

// pathCheck gathers the findings on the references of one file.
type pathCheck struct {
	s           *resolve.Skill
	file        string
	doc         *skill.Document
	all, tagged []string // the judges, and those of them that follow tags

	findings []pathFinding
	mentions []mention // of absent files, outside tags, calls and links

	nearFiles  map[location]string // see nearest
	cutSamples memo.Cell[[]text.Span]
	weighed    int                        // see isQuoted
	defined    memo.Cell[map[string]bool] // see startsWithOwnVariable
}

// reference gives a reference at most one finding: the first fault in the
// order in which the author would have to mend them.
func (c *pathCheck) reference(ref skill.Reference, found location) {
	switch {
	case found.unreadable, ref.Form.IsCall() && (ref.Skill == "" || found.base == ""):
	case found.kind == files.Missing && hasWildcard(ref.Path):
	case c.leavesSkill(ref, found):
	case found.kind == files.Missing || isStrict(ref) && found.kind != files.Regular:
		c.absent(ref, found)
	case found.miscased && found.path != c.s.Path:
		c.miscased(ref, found)
	case strings.Contains(ref.Path, `\`):
		c.backslash(ref, found)
	case c.notInstalled(ref, found):
	case ref.Form == skill.InLink && ref.Anchor != "":
		c.anchor(ref, found)
	}
}

func (c *pathCheck) report(ref skill.Reference, severity rule.Severity, broken *rule.Rule, msg string, fixes ...change.Set) *pathFinding {
	runtimes := c.all
	if isStrict(ref) && len(c.tagged) > 0 {
		runtimes = c.tagged
	}
	c.findings = append(c.findings, pathFinding{written: ref.Path, Finding: Finding{
		Path: c.file, Span: ref.Span, Severity: severity, Rule: broken, Message: message.TODO(msg), Runtimes: runtimes, Fixes: fixes,
	}})
	return &c.findings[len(c.findings)-1]
}

// deadSeverity is how serious it is that a reference leads nowhere.
func (c *pathCheck) deadSeverity(ref skill.Reference) rule.Severity {
	if ref.Form.IsTag() && len(c.tagged) > 0 {
		return rule.Error
	}
	return rule.Warning
}

// tagFollowers names, for a message, the judging runtimes that follow tags.
func tagFollowers(s *resolve.Skill) string { return titlesWith(s, resolve.FollowsTags) }

// leavesSkill reports a path that ends outside the skill, where only the skill's
// own folder is installed.
func (c *pathCheck) leavesSkill(ref skill.Reference, found location) bool {
	if len(c.tagged) == 0 || !isStrict(ref) && (ref.Form != skill.InLink || found.kind == files.Missing) || ref.Path == "" {
		return false
	}
	view, root := c.s.Site.View, c.s.Dir
	if ref.Form.IsCall() {
		root = found.base
	}
	cause, advice := "lies outside the skill", "Move the file into the skill."
	var fixes []change.Set
	switch {
	case found.base == "":
		cause, advice = "is an absolute path", "Bundle the file and write its path from the skill's folder."
		if inside := descend(view, root, strings.TrimLeft(slashed(ref.Path), "/")); inside.kind == files.Regular {
			advice = "Write " + inside.spelled + "."
			fixes = append(fixes, c.rewrite(ref, inside.spelled, false))
		}
	case !files.Within(root, found.path):
	case !files.Within(view.Real(root), view.Real(found.path)):
		cause, advice = "leads out of the skill through a symbolic link", "Put a copy of the file in its place."
	default:
		return false
	}
	msg := fmt.Sprintf("%s %s, and %s has only the skill's own files. %s", showPath(ref.Path), cause, tagFollowers(c.s), advice)
	c.report(ref, c.deadSeverity(ref), rule.PathOutside, msg, fixes...).Runtimes = c.tagged
	return true
}

func (c *pathCheck) miscased(ref skill.Reference, found location) {
	if c.startsWithOwnVariable(ref, found) {
		return
	}
	msg := fmt.Sprintf("%s is not found where letter case counts, as on Linux. Write %s.", showPath(ref.Path), showPath(found.spelled))
	f := c.report(ref, c.deadSeverity(ref), rule.PathCase, msg, c.rewrite(ref, found.spelled, !found.ambiguous))
	f.cause, f.target = "the case of "+found.path, found.path
	isOnlyNamed := ref.Form == skill.InBackticks && !isGuide(found.spelled) && !c.isNeeded(mention{ref, found})
	if isOnlyNamed {
		f.Severity = rule.Info
	}
}

var capitalsDefined = memo.Regexp("\\b([A-Z][A-Z_]+)[`*]*\\s*(?:=|is\\b|means\\b|stands for\\b|是|指|表示|代表)")

// startsWithOwnVariable reports whether the one part of a path in another case
// is a word in capitals that the text defines, as in "TOOLS = the folder of …".
func (c *pathCheck) startsWithOwnVariable(ref skill.Reference, found location) bool {
	first, rest, _ := strings.Cut(slashed(ref.Path), "/")
	if rest == "" || isStrict(ref) || first != strings.ToUpper(first) || !strings.HasSuffix(found.spelled, "/"+rest) {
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

// backslash reports a Windows path: to a file that exists, or to any file for a
// runtime whose guide asks for slashes everywhere.
func (c *pathCheck) backslash(ref skill.Reference, found location) {
	fence, _ := c.doc.Body().FenceAt(ref.Span.Start)
	windows := slices.Contains([]string{"powershell", "pwsh", "ps1", "ps", "bat", "batch", "cmd"}, strings.ToLower(fence.Language)) ||
		slices.Contains([]string{".ps1", ".bat", ".cmd", ".exe"}, strings.ToLower(path.Ext(ref.Path)))
	mended := slashed(ref.Path)
	switch {
	case found.kind != files.Missing && len(c.tagged) > 0 && isRun(ref):
		msg := fmt.Sprintf("%s runs this script, but its guide asks for forward slashes. Write %s.", tagFollowers(c.s), showPath(mended))
		c.report(ref, rule.Warning, rule.PathBackslash, msg, c.rewrite(ref, mended, true))
	case found.kind != files.Missing && (!windows || isStrict(ref)):
		msg := fmt.Sprintf("%s has a backslash, which separates folders only on Windows. Write %s.", showPath(ref.Path), showPath(mended))
		c.report(ref, c.deadSeverity(ref), rule.PathBackslash, msg, c.rewrite(ref, mended, true))
	case len(c.tagged) > 0:
		msg := fmt.Sprintf("%s's guide asks for forward slashes in every path. Write %s.", tagFollowers(c.s), showPath(mended))
		c.report(ref, rule.Info, rule.PathBackslash, msg, c.rewrite(ref, mended, false)).Runtimes = c.tagged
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
		if seen[call.Skill] || hasWildcard(call.Skill) {
			continue
		}
		seen[call.Skill] = true
		if _, known := skillNamed(c.s, call.Skill); known {
			continue
		}
		msg := fmt.Sprintf("No skill named %s is here, so the paths in its calls are not checked. ", text.Quote(call.Skill))
		advice := fmt.Sprintf("The call works only if %s has that skill.", tagFollowers(c.s))
		var fixes []change.Set
		if near := text.Nearest(call.Skill, ownNames(c.s)); near != "" {
			advice = "Did you mean " + text.Quote(near) + "?"
			fixes = append(fixes, change.Guess(message.New("Change to %s", text.Quoted(near)), c.file, text.Edit{Span: call.SkillSpan, New: near}))
		}
		c.report(skill.Reference{Form: skill.InScriptCall, Span: call.SkillSpan}, rule.Info, rule.SkillUnknown, msg+advice, fixes...)
	}
}

// rewrite returns the fix that gives a reference another path.
func (c *pathCheck) rewrite(ref skill.Reference, path string, safe bool) change.Set {
	fix := change.Guess(message.New("Change to %s", showPath(path)), c.file, PathEdit(c.doc, ref, path))
	fix.Safe = safe
	return fix
}

// showPath shortens a path that is too long for a message.
func showPath(path string) string {
	const most = 120
	if short := text.CodePoints.Cut(path, most); len(short) < len(path) {
		return short + "…"
	}
	return path
}
