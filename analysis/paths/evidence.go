package paths

import (
	"path"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/markdown"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

const (
	readingWord = `\b(?:see|read|load|open|follow|consult|check|review|refer\s+to|look\s+(?:at|in))\b` +
		`|[参參][见見考阅閱照]|查[阅看]|[阅閱][读讀]|读取|讀取|加载|打开|遵循|按照|依照|[详詳][见見]|(?:^|[^常意可看])见`
	runningWord = `\b(?:run|execute|call|invoke|use|using|via|source|python3?|node|bash|sh|bun|tsx|pwsh)\b|运行|执行|執行|通过|用`
	// "The rules are listed in", "as in", "per".
	placingWord = `\b(?:is|are|as|lives?|found|listed|documented|described|defined|explained|detailed|specified|covered|details|available)\s+(?:in|at)\b` +
		`|\b(?:per|according\s+to)\b|根据`
	ownWord = `(?:\s+(?:also|the|this|our|skill['’]s|own|bundled|file|script))*`
)

// These patterns find a sign that the skill needs a file now.
var (
	readingVerb  = memo.Regexp(`(?i)(?:` + readingWord + `)(?:(?:\s+\w+){1,3}\s+(?:from|in|at))?` + ownWord + `[\s:：*“「(@` + "`" + `]*$`)
	sendsToFile  = memo.Regexp(`(?i)(?:` + readingWord + `|` + runningWord + `|` + placingWord + `)` + ownWord + `[\s:：*“「(@"` + "`" + `]*$`)
	sendsToGuide = memo.Regexp(`(?i)` + readingWord + `|\buse\b|使用`)
	// An entry starts with its path, or with a short label; in a table, a cell does.
	entryOpening  = memo.Regexp(`(?:^[\s>]*(?:[-*+]|\d+[.)、]|#+)?\s*(?:[^:：` + "`" + `]{1,60}(?:[:：→—]|\s-)\**)?|\|)[\s*` + "`" + `]*$`)
	resourceTitle = memo.Regexp(`(?i)\b(?:references?|resources?|scripts?|assets|templates|guides?|documentation|reading|bundled` +
		`|see also|(?:supporting|included|skill) files)\b|^files$|参考|參考|资源|資源|资料|脚本|模板|文档`)

	// A list after these words is of files that are still to be made.
	plannedTitle = memo.Regexp(`(?i)\b(?:create|move|future|planned|roadmap|to be added|coming soon)\b|后续|未来|待补|待添加|计划中|创建|移[到动]`)
	// A remark right after a path, or after its link, that the file is still to be written.
	plannedAfter = memo.Regexp(`(?i)^[^\s(（]{0,60}?(?:\s*[(（\[]|\s+[-–—]+\s|\s+(?:is|will be)\s)[\s*_]*(?:` +
		`(?:planned|TODO|TBD|WIP)[*_]*\s*(?:[)）\].,;:|]|$)|coming soon|(?:not yet|(?:still |yet )?to be) (?:written|added|created|implemented)|` +
		`(?:待|尚未|暂未|即将)[^，。)）]{0,12}(?:实现|补充|编写|添加|创建|完成|推出)|[计规]划中|待[补写建定])`)

	shellLanguages   = []string{"sh", "bash", "zsh", "shell", "console", "powershell", "pwsh", "cmd", "bat"}
	scriptExtensions = []string{".py", ".sh", ".js", ".mjs", ".cjs", ".ts", ".ps1", ".rb"}
)

// isNeeded reports whether something shows that the model must read or run a file.
func (c *pathCheck) isNeeded(m mention) bool {
	rel := slashed(m.Path)
	first, _, _ := strings.Cut(rel, "/")
	if m.Form == skill.AfterVariable && (isWrittenByAuthor(rel) || slices.Contains(bundleFolders, first)) {
		return true
	}
	if fence, fenced := c.doc.Body().FenceAt(m.Span.Start); fenced {
		return m.Form == skill.InCommand && c.isCommand(m, fence)
	}
	lead := c.doc.Text[c.doc.Sentence(m.Span).Start:m.Span.Start]
	if m.Form == skill.AfterVariable {
		lead = lead[:max(0, strings.LastIndexAny(lead, "` "))]
	}
	switch {
	case ownPossessive().MatchString(lead), readingVerb().MatchString(lead):
		return true
	case !isWrittenByAuthor(rel):
		return false
	case sendsToFile().MatchString(lead), isGuide(rel) && sendsToGuide().MatchString(pathOrAddress().ReplaceAllString(lead, "")):
		return true
	default:
		return !strings.Contains(strings.TrimSpace(lead), "\n") && c.isListedResource(m)
	}
}

// isPlanned reports whether its line says that a file is still to be written.
func (c *pathCheck) isPlanned(ref skill.Reference) bool {
	return plannedAfter().MatchString(c.after(ref.Span))
}

// isGuide reports whether a path has the usual form of a skill's further reading.
func isGuide(rel string) bool {
	first, _, _ := strings.Cut(path.Clean(rel), "/")
	return (first == "references" || first == "reference") && skill.IsMarkdown(rel)
}

// isWrittenByAuthor reports whether a file is text, a script or a template, and not one of the logs, state and
// settings that appear when a skill is used.
func isWrittenByAuthor(rel string) bool {
	return skill.IsMarkdown(rel) || slices.Contains(scriptExtensions, path.Ext(rel)) || strings.Contains(rel, "template")
}

// isCommand reports whether a script in a code block is run, and is not part of a sample of output or settings.
func (c *pathCheck) isCommand(m mention, fence markdown.Fence) bool {
	if fence.Language == "" {
		return strings.HasPrefix(m.Path, "./") || strings.TrimSpace(c.before(m.Span)) != ""
	}
	return slices.Contains(shellLanguages, strings.ToLower(fence.Language))
}

// maxListContext is the number of bytes around an entry in which the rest of its list is looked for.
const maxListContext = 1000

// isListedResource reports whether a path is an entry in a list of the skill's
// own files: its title says so, or another of its entries exists.
func (c *pathCheck) isListedResource(m mention) bool {
	if !entryOpening().MatchString(c.before(m.Span)) {
		return false
	}
	list, lead := c.doc.ListAround(m.Span, maxListContext)
	if plannedTitle().MatchString(lead) || c.listsExternalFiles(m, list) {
		return false
	}
	if resourceTitle().MatchString(pathOrAddress().ReplaceAllString(lead+c.before(m.Span), "")) || resourceTitle().MatchString(c.doc.TitleAbove(m.Span)) {
		return true
	}
	return slices.ContainsFunc(c.doc.Body().ReferencesIn(list), func(ref skill.Reference) bool {
		found := Locate(c.s, c.file, ref)
		return found.Kind == files.Regular && found.Path != c.s.Path && files.Within(c.s.Dir, found.Path)
	})
}

// listsExternalFiles reports whether the other paths of a list, two or more, all
// start in folders that the skill does not have and that skills do not usually have.
func (c *pathCheck) listsExternalFiles(m mention, list text.Span) bool {
	foreign := 0
	for _, ref := range c.doc.Body().ReferencesIn(list) {
		first, _, hasFolder := strings.Cut(path.Clean(slashed(ref.Path)), "/")
		switch {
		case ref.Span == m.Span || first == "" || first == "~" || first == "..":
		case slices.Contains(bundleFolders, first) || Descend(c.s.View, c.s.Dir, first).Kind != files.Missing:
			return false
		case hasFolder:
			foreign++
		}
	}
	return foreign >= 2 && !isGuide(slashed(m.Path))
}

// isMisplaced reports whether the skill has the absent file in another folder.
func (c *pathCheck) isMisplaced(m mention) bool {
	return path.Base(c.nearest(c.s.Dir, m.found)) == path.Base(slashed(m.Path))
}

var usageVerb = memo.Regexp(`(?i)\b(?:read|load|open|follow|use|run|execute|python3?|node|bash)\b|[阅閱][读讀]|读取|加载|遵循|按照|使用|运行|执行`)

// isToldToUse reports whether the model is told to read or run a file that exists. "See" is not enough: it often
// only points to a design note or a related page.
func (c *pathCheck) isToldToUse(m mention) bool {
	if m.Form == skill.AfterVariable || m.Form == skill.InCommand {
		return true
	}
	lead := c.doc.Text[c.doc.Sentence(m.Span).Start:m.Span.Start]
	return usageVerb().MatchString(lead) && !c.isOptional(m)
}
