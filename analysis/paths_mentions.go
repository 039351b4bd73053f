package analysis

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skillsp/internal/base/change"
	"skillsp/internal/base/files"
	"skillsp/internal/base/memo"
	"skillsp/internal/base/text"
	"skillsp/internal/skill"
	"skillsp/resolve"
)

// Most absent paths in backticks, prose and commands name files of the user's
// project, outputs or examples. These patterns tell them from bundled files.
var (
	placeholderName = memo.Regexp(`(?:^|/)(?:(?i:path/to/|(?:my|your|some)[-_]|` +
		`(?:file_?name|file-name|file|name|script[-_]name|skill[-_]name|example|foo|bar|baz|xyz|x|y)(?:\.|$)))|XX|xxx|NN|YYYY|[^A-Z]N(?:\.\w+)?$` +
		`|(?:^|/)(?:[你您我]的|某|路径/|(?:文件|脚本|技能|模块|主题)?名[称字]?[./]|(?:文件|脚本|示例)\.)`)
	// Without spaces, "scripts/目录下的run.py" looks like one path.
	proseInPath = memo.Regexp(`[` + text.UnspacedLetters + `][A-Za-z]|/(?:目录|文件夹|[下中里内]的)`)
	readingVerb = memo.Regexp(`(?i)(?:\b(?:see|read|load|refer to)|[参參][见見考阅閱]|查阅|阅读|读取|加载|[详詳][见見]|(?:^|[^常意可看])见)[\s:：*“「` + "`" + `]*$`)
	hedgeBefore = memo.Regexp(`(?i)\be\.g\.|\b(?:such as|like|for example|for instance|if|` +
		`creat(?:e|es|ed|ing)|writ(?:e|es|ten|ing)|sav(?:e|es|ed|ing)|add(?:s|ed|ing)?|generat(?:e|es|ed|ing)|outputs?|mov(?:e|es|ed|ing))\b|` +
		`\bexamples?\W*:|→|->|=>|` +
		`如(?:[^下上何]|$)|若|假设|类似|像|[示举样范範]例[^\pL\pN]*[:：]|举例|创建|創建|新建|建立|编写|[写寫][入到进]|保存|儲存|存[为到入至]|生成|[输导产輸]出|[添追增]加|新增|移动|[移放]到|记录到`)
	hedgeAfter = memo.Regexp(`(?i)\bwould\b|\b(?:if|when) (?:it |one )?(?:exists|present|available)|(?:如果?|若)\p{Han}{0,3}(?:存在|有)|存在(?:时|的话|则)|[(（]可选|` +
		// In Chinese the verb may follow: "在 x 中写入", "x 由脚本生成".
		"^[`*”」\\s]*(?:文件)?[(（]?(?:[中里内会将被]|自动|由[^，。；]{1,40}?)+(?:生成|创建|写入|写下|保存|添加|记录)")
	quotedName    = regexp.MustCompile("`/?(?:[a-z0-9-]+:)?([a-z0-9]+(?:-[a-z0-9]+)*)`(\\W{0,2} ?(?:skill|技能))?")
	writtenTo     = regexp.MustCompile(`(?:[^-=\s]\s*>|\s-o|--out(?:put)?[\w-]*|\btee|\btouch)[\s="']*(?:\./)?$`)
	aboutSkills   = regexp.MustCompile(`skills?-(?:creat|writ|develop|author|build|mak|generat)|(?:creat|writ|develop|author|build|mak|generat)\w*-(?:a-|agent-)?skill|技能(?:创建|编写|开发|生成)|(?:创建|编写|开发|生成)技能`)
	pathOrAddress = regexp.MustCompile("`[^`]*`|" + inAddress + `*/` + inAddress + `*`)
)

const inAddress = `[^\s` + text.UnspacedLetters + text.WidePunctuation + `]`

// hasWildcard reports whether a path holds a glob, a variable or an ellipsis.
func hasWildcard(written string) bool {
	return strings.ContainsAny(written, "*<>{}[]$…") || strings.Contains(written, "...")
}

func isPlaceholder(rel string) bool { return hasWildcard(rel) || placeholderName().MatchString(rel) }

// mention is a path in backticks, prose or a command that leads to no file.
type mention struct {
	skill.Reference
	found location
}

// missingMentions reports each absent file that is evidently meant to be
// bundled, once: further mentions join the finding that names it.
func (c *pathCheck) missingMentions() {
	written, weighed := map[string]bool{}, map[string]bool{}
	var likely []mention
	for _, m := range c.mentions {
		switch full := len(likely) > resolve.MostAlike; {
		case full && !weighed[m.found.path], !c.looksBundled(m):
		case writtenTo.MatchString(c.justBefore(m.Span)):
			written[m.found.path] = true
		case !full:
			likely, weighed[m.found.path] = append(likely, m), true
		}
	}
	if len(likely) > 0 {
		likely = c.withoutForeign(likely)
	}
	reported := map[int]bool{}
	for _, m := range likely {
		i, known := c.missing[m.found.path]
		switch {
		case known:
			c.join(&c.findings[i], m)
		case written[m.found.path] || c.isHedged(m):
			continue
		default:
			c.reportMissing(m.Reference, m.found, "mention-dead")
		}
		reported[m.Span.Start] = true
	}
	for _, m := range c.mentions {
		if strings.Contains(m.Path, `\`) && !reported[m.Span.Start] {
			c.backslash(m.Reference, m.found)
		}
	}
}

// withoutForeign drops the mentions of files that the text places outside the
// skill. A clone seldom has references/, which is the usual folder of a skill.
func (c *pathCheck) withoutForeign(mentions []mention) []mention {
	clones, foreign := c.spansInClonedRepos(), map[string]bool{}
	for _, m := range mentions {
		foreign[m.found.path] = foreign[m.found.path] || c.liesElsewhere(m)
	}
	return slices.DeleteFunc(mentions, func(m mention) bool {
		cloned := slices.ContainsFunc(clones, m.Span.Overlaps) && !strings.HasPrefix(path.Clean(slashed(m.Path)), "references/")
		return (cloned || foreign[m.found.path]) && !c.isClaimed(m)
	})
}

// join adds a further mention of a file to its finding, and to its correction.
func (c *pathCheck) join(f *Finding, m mention) {
	f.Related = append(f.Related, resolve.Place{Path: c.file, Span: m.Span, Label: "also named here"})
	if len(f.Fixes) > 0 && len(f.Fixes[0].Edits) > 0 && m.Span.In(c.doc.Text) == f.Span.In(c.doc.Text) {
		fix := &f.Fixes[0]
		fix.Edits = append(fix.Edits, change.Edit{Path: c.file, Edit: text.Edit{Span: m.Span, New: fix.Edits[0].New}})
	}
}

// looksBundled reports whether there is evidence that a path is one of the skill's.
func (c *pathCheck) looksBundled(m mention) bool {
	rel := strings.TrimPrefix(slashed(m.Path), "./")
	first, _, hasFolder := strings.Cut(rel, "/")
	_, fenced := c.doc.Body().FenceAt(m.Span.Start)
	parent := filepath.Dir(m.found.path)
	var evident bool
	switch {
	case path.Ext(rel) == "": // a folder may be made when it is needed
	case !fenced && m.Form != skill.InBackticks && proseInPath().MatchString(rel):
	case m.Form == skill.AfterVariable:
		evident = true
	case !hasFolder || first == ".." || strings.Contains(rel, " "):
	case parent != c.s.Dir && files.Within(c.s.Dir, parent) && c.s.Site.View.IsFolder(parent):
		evident = true
	case fenced:
	case first == "references" || first == "reference":
		evident = true
	case slices.Contains([]string{"scripts", "assets", "templates", "examples", "resources"}, first):
		evident = readingVerb().MatchString(c.justBefore(m.Span))
	}
	return evident && !isPlaceholder(rel)
}

// sentenceReach bounds the text around a path that can qualify it.
const sentenceReach = 300

// before returns the part of its line, or of its command, that leads up to a span.
func (c *pathCheck) before(span text.Span) string {
	if fence, fenced := c.doc.Body().FenceAt(span.Start); fenced {
		return c.doc.Body().CommandBefore(fence, span.Start)
	}
	lead := c.doc.Text[max(span.Start-sentenceReach, 0):span.Start]
	return lead[strings.LastIndexByte(lead, '\n')+1:]
}

// justBefore returns the end of before, where a verb or an option that governs the span stands.
func (c *pathCheck) justBefore(span text.Span) string {
	const reach = 48
	lead := c.before(span)
	return lead[max(0, len(lead)-reach):]
}

// isHedged reports whether the words around a path make it an example, an
// output or a file of another skill.
func (c *pathCheck) isHedged(m mention) bool {
	if slices.ContainsFunc(ownNames(c.s), aboutSkills.MatchString) {
		return true
	}
	if _, fenced := c.doc.Body().FenceAt(m.Span.Start); fenced {
		return false
	}
	if m.Form == skill.AfterVariable && c.doc.ExplainsVariable(m.Span, "SKILL_DIR", "{baseDir}") {
		return true
	}
	src, before := c.doc.Text, c.before(m.Span)
	after, _, _ := strings.Cut(src[m.Span.End:min(m.Span.End+sentenceReach, len(src))], "\n")
	// Words in code and in other paths qualify nothing.
	if hedgeBefore().MatchString(pathOrAddress.ReplaceAllString(before, "")) || hedgeAfter().MatchString(after) {
		return true
	}
	around := before + after
	if start := m.Span.Start - len(before); start > 0 && strings.IndexAny(strings.TrimLeft(before, " \t"), "-*+|#0123456789") != 0 {
		around = c.before(text.At(start-1)) + around
	}
	for _, match := range quotedName.FindAllStringSubmatch(around, -1) {
		if dir, known := skillNamed(c.s, match[1]); dir != c.s.Dir && (known || match[2] != "") {
			return true
		}
	}
	return false
}
