package paths

import (
	"iter"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

var (
	homePath = memo.Regexp(`(?:(?:/Users|/home|[A-Za-z]:[\\/]Users)[\\/]([\pL\pN_.-]+)|~|\$HOME|\$\{HOME\})[\\/][\pL\pM\pN_.@\\/-]*\w`)
	// These user names mean the reader, or are the same in every copy of a sandbox.
	anyUser = memo.Regexp(`(?i)^(?:you|your.*|me|my.*|user.?(?:name)?|name|example|x+|\.+|claude|agent|sandbox|node|ubuntu|runner|vscode` +
		`|[你您我]的.*|用[户戶]名?|某.*)$`)
)

// CheckHome reports a bundled file that is named by its path in a home folder.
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
	for from, at := range homePaths(src, s.Doc.BodySpan) {
		span := skill.BeforeProse(src, text.Span{Start: from + at[0], End: from + at[1]})
		named := at[2] >= 0
		before := src[:span.Start]
		if named && anyUser().MatchString(src[from+at[2]:from+at[3]]) || !named && s.Plugin() == "" ||
			strings.HasSuffix(before, `path="`) || asciiName().MatchString(before[max(len(before)-1, 0):]) {
			continue
		}
		file := ownFileAtEnd(s, slashed(span.In(src)))
		if file == "" {
			continue
		}
		written := Shorten(span.In(src))
		severity := rule.Warning
		problem := message.New("%s exists only on its author's machine.", written)
		// A hidden folder is where the author's own copy is installed. Any other is a working copy.
		isInstalled := strings.Contains(slashed(span.In(src)), "/.")
		switch {
		case !named:
			severity = rule.Info
			problem = message.New("%s is not where a plugin is installed.", written)
		case isInstalled && !forOthers.Get(func() bool { return isForOthers(s) }):
			severity = rule.Info
		case portable.Get(func() map[string]bool { return filesFoundAnywhere(s) })[file]:
			severity = rule.Info
		}
		rel := route(s.Dir, file)
		home := strings.TrimSuffix(slashed(span.In(src)), rel)
		fixed := portablePath(s, file, strings.HasSuffix(before, "]("))
		f := finding.Finding{
			Path: s.Path, Span: span, Severity: severity, Rule: rule.PathInHome, Runtimes: judges,
			Message: message.Sentences(problem, message.New("The skill bundles this file: write %s.", Shorten(fixed))),
			Fixes:   []change.Set{change.Guess(message.New("Change to %s", Shorten(fixed)), s.Path, text.Edit{Span: span, New: fixed})},
		}
		findings = append(findings, finding.Occurrence{
			Finding: f, Key: writtenFrom(home), Target: finding.Target{Path: file}, TargetName: message.Verbatim(Shorten(rel)),
		})
	}
	return finding.JoinCauses(view, findings)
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

// homePaths yields the start of a line and each match of homePath in it. The offsets of the match are relative to
// the line.
func homePaths(src string, within text.Span) iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		for span, line := range text.Lines(src, within) {
			if !namesHome(line) {
				continue
			}
			for _, at := range homePath().FindAllStringSubmatchIndex(line, -1) {
				if !yield(span.Start, at) {
					return
				}
			}
		}
	}
}

// ownFileAtEnd returns the bundled file that a path ends with, after the name of the skill, or "".
func ownFileAtEnd(s *resolve.Skill, written string) string {
	for _, name := range ownNames(s) {
		if at := strings.LastIndex(written, "/"+name+"/"); at >= 0 && name != "" {
			found := Descend(s.View, s.Dir, written[at+len(name)+2:])
			if found.Kind == files.Regular && found.Path != s.Path && files.Within(s.Dir, found.Path) {
				return found.Path
			}
		}
	}
	return ""
}
