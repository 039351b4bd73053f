package paths

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file checks the paths after the variable for a plugin's folder. A plugin may keep its state in that folder,
// so a missing file is a mistake only if the text runs it or links to it.

var (
	pluginPath = memo.Regexp(`(["']?)` + pluginVariables.Pattern() + `("?)/([\pL\pM\pN_./@+-]*\w)`)
	// The rest of a path with spaces, up to the quote that closes it.
	restInQuotes = memo.Regexp(`^( [\pL\pM\pN_./ -]*\.\w+)"`)

	startsCommand = memo.Regexp("(?:^\\s*(?:\\$ )?|&&|[;|]|\\$\\(|\\b(?:then|do|exec|if))\\s*(?:\\w+=\\S*\\s+)*$")
	// Dependencies are installed when the plugin is used.
	installedLater = memo.Regexp(`(?:^|/)(?:node_modules|\.?venv)/`)
	// A text that shows how to write a plugin has the paths of some other plugin.
	teachesPlugins = memo.Regexp(`(?i)\b(?:plugin|hook|command)s?[- ](?:dev|author|creat|structure|scaffold|writ)` +
		`|\b(?:creat|writ|develop|build|author)\w*[- ](?:an?[- ]|new[- ]|claude[- ]code[- ]|slash[- ])*(?:plugin|hook|command)s?\b` +
		`|(?:创建|编写|开发)\s*(?:插件|钩子|命令)|插件开发`)
)

// knowsPluginFolder reports whether a runtime replaces such a variable. Where none does, that is the skill's problem.
func knowsPluginFolder(v *resolve.Verdict) bool { return pluginVariableOf(v.Variables()) != "" }

// fromPlugin reports the scripts and the links that start at the plugin's folder, and lead to no file.
func (c *pathCheck) fromPlugin() {
	src := c.doc.Text
	from := c.doc.BodySpan.Start
	if c.plugin == "" || !pluginVariables.In(src) {
		return
	}
	for _, at := range pluginPath().FindAllStringSubmatchIndex(src[from:], resolve.MaxSameKind) {
		span := skill.BeforeProse(src, text.Span{Start: from + at[6], End: from + at[7]})
		isQuoted := src[from+at[2]:from+at[3]] == `"` && at[4] == at[5]
		if rest := restInQuotes().FindStringSubmatch(c.after(span)); isQuoted && rest != nil {
			span.End += len(rest[1])
		}
		ref := skill.Reference{Form: skill.AfterVariable, Path: span.In(src), Span: span}
		found := Descend(c.s.View, c.plugin, ref.Path)
		if found.Kind != files.Missing && !found.WrongCase || found.Unreadable || c.isIncomplete(ref) || !files.Within(c.plugin, found.Path) {
			continue
		}
		word := text.Span{Start: from + at[0], End: span.End}
		isLink := c.isLinkTarget(word)
		switch {
		case !isLink && !c.isRunScript(word, ref.Path):
		case found.Kind != files.Missing:
			c.miscased(ref, found)
		case isLink:
			c.reportFromPlugin(mention{ref, found}, word, rule.LinkDead)
		case !c.isProvided(ref, found):
			c.reportFromPlugin(mention{ref, found}, word, rule.MentionDead)
		}
	}
}

// isIncomplete reports whether a path is only the start of a pattern, or is a placeholder.
func (c *pathCheck) isIncomplete(ref skill.Reference) bool {
	rest := strings.TrimLeft(c.after(ref.Span), "/-._")
	goesOn := rest != "" && strings.ContainsAny(rest[:1], "*<{[$%") && path.Ext(ref.Path) == ""
	return goesOn || isPlaceholder(ref.Path) || installedLater().MatchString(ref.Path)
}

func (c *pathCheck) isLinkTarget(word text.Span) bool {
	isStart := func(ref skill.Reference) bool { return ref.Form == skill.InLink && ref.Span.Start == word.Start }
	return slices.ContainsFunc(c.doc.Body().ReferencesIn(word), isStart)
}

// isRunScript reports whether a word, which is a variable and a path, is the script of a command.
func (c *pathCheck) isRunScript(word text.Span, rel string) bool {
	extension := path.Ext(rel)
	isScript := slices.Contains(scriptExtensions, extension) || extension != "" && isProgramName(rel)
	if !isScript && extension != "" {
		return false
	}
	lead := c.before(word)
	fence, fenced := c.doc.Body().FenceAt(word.Start)
	if fenced {
		isShell := slices.Contains(shellFences, strings.ToLower(fence.Language))
		if !isShell && fence.Language != "" || strings.HasPrefix(strings.TrimSpace(lead), "#") {
			return false
		}
		// Node tries endings of its own.
		return skill.StartsScript(lead) && isScript || startsCommand().MatchString(lead) && (isShell || isScript && lead == "")
	}
	prose, code := lead, ""
	if strings.Count(lead, "`")%2 == 1 {
		tick := strings.LastIndexByte(lead, '`')
		prose, code = lead[:tick], lead[tick+1:]
	}
	switch {
	case !isScript:
		return strings.HasSuffix(prose, "!") && startsCommand().MatchString(code)
	case skill.StartsScript(code), code == "" && skill.StartsScript(prose):
		return true
	default:
		hasArguments := prose != lead && strings.HasPrefix(strings.TrimPrefix(c.after(word), `"`), " ")
		isTold := strings.HasSuffix(prose, "!") || runVerb().MatchString(strings.TrimRight(prose, ":：* "))
		return startsCommand().MatchString(code) && (hasArguments || isTold)
	}
}

// isProvided reports whether the text makes a missing script, or tests whether it is there.
func (c *pathCheck) isProvided(ref skill.Reference, found Location) bool {
	const maxExamined = 20
	examined := 0
	for at := range text.Occurrences(c.doc.Text, c.doc.BodySpan.Start, "/"+ref.Path) {
		lead := c.before(text.At(at))
		word := strings.LastIndexByte(lead, '$')
		if word >= 0 && (testedFor().MatchString(lead) || writtenTo().MatchString(lead[:word]) || writtenBefore().MatchString(lead[:word])) {
			return true
		}
		examined++
		if examined == maxExamined {
			break
		}
	}
	return c.hasSample(found)
}

func (c *pathCheck) reportFromPlugin(m mention, word text.Span, broken *rule.Rule) {
	if c.isQuoted(word) {
		return
	}
	f := c.reportMissing(m.Reference, m.found, broken)
	f.SilencedWithEarlier = true
	f.Shared = absenceOf(m.found)
	ignored, _ := c.ignored(m.found)
	switch {
	case c.isExample(m, word):
		f.Severity = rule.Hint
	case ignored && c.nearest(c.plugin, m.found) == "":
		f.Severity = max(f.Severity, rule.Info) // a build may make it
	}
}

// isExample reports whether a command seems to be shown, and not to be run. A runtime runs a ! command wherever it is.
func (c *pathCheck) isExample(m mention, word text.Span) bool {
	lead := c.before(word)
	fence, fenced := c.doc.Body().FenceAt(word.Start)
	if fence.Language == "!" || !fenced && strings.Contains(lead, "!`") {
		return false
	}
	if !fenced && optionalBefore().MatchString(lead) {
		return true
	}
	isAboutPlugins := func(name string) bool { return isAboutSkills(name) || teachesPlugins().MatchString(name) }
	names := []string{filepath.Base(c.s.Dir), stemOf(filepath.Base(c.file)), c.doc.Front.Root.Get("description").Str()}
	return slices.ContainsFunc(names, isAboutPlugins) && c.nearest(c.plugin, m.found) == ""
}

// pluginFiles lists the files of a plugin, including those of its skills, relative to its folder.
func pluginFiles(s *resolve.Skill, plugin string) []string {
	return listBundle(s, bundleKey{dir: plugin, withSkills: true})
}
