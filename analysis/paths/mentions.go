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
	"skillsp/schema"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// Most absent paths in backticks, prose and commands name files of the user's
// project, outputs or examples. These patterns distinguish them from bundled files.
var (
	placeholderName = memo.Regexp(`(?:^|/)(?:(?i:path/to/|(?:my|your|some)[-_]|` +
		`(?:file_?name|file-name|file|name|script[-_]name|skill[-_]name|example|foo|bar|baz|xyz|x|y)(?:\.|$)))|XX|xxx|NN|YYYY|[^A-Z]N(?:\.\w+)?$` +
		`|(?:^|/)(?:[你您我]的|某|路径/|(?:文件|脚本|技能|模块|主题)?名[称字]?[./]|(?:文件|脚本|示例)\.)`)
	// Without spaces, "scripts/目录下的run.py" looks like one path.
	proseInPath = memo.Regexp(`[` + text.UnspacedLetters + `][A-Za-z]|/(?:目录|文件夹|[下中里内]的)`)
	// These cancel a sign that a file is needed: it is an example, optional, removed or planned.
	optionalBefore = memo.Regexp(`(?i)\be\.g\.|\b(?:such as|like|for example|for instance|do not|never|no longer|don['’]t|TODO)\b` +
		`|\bif (?:an?|the)\s*\W*$|\bexamples?\W*:|` +
		`[例比诸]如|[(（，]如(?:[^下上何果需]|$)|假设|类似|[示举样范範]例[^\pL\pN]*[:：]|举例|不[要再]`)
	optionalAfter = memo.Regexp(`(?i)\bwould\b|\b(?:if|when) (?:it |one )?(?:exists|present|available)|^\W*exists|(?:如果?|若)\p{Han}{0,3}(?:存在|有)|存在(?:时|的话|则)|` +
		`[(（](?:可选|optional|future|planned|coming|to be|TODO|TBD|待|计划)` +
		`|^\W*(?:has|was|is)\s+(?:been\s+)?(?:moved|removed|replaced|renamed|no longer)|^[^\pL]*已(?:[迁移删废]|被)`)
	// In Chinese the verb may follow: "在 x 中写入", "x 由脚本生成".
	writtenAfter = memo.Regexp("^[`*”」\\s]*(?:文件)?[(（]?(?:(?:[中里内会将被]|自动|由[^，。；]{1,40}?)+(?:生成|创建|写入|写下|保存|添加|记录)" +
		"|(?:is |will be )?(?:auto-?)?(?:creat|generat))")
	writtenBefore = memo.Regexp("(?i)(?:\\b(?:creates?|writes?|generates?|(?:save|write|append|written|output)\\w*(?:\\s+\\w+){0,3}\\s+(?:to|as|in|into))" +
		"|创建|新建|生成|写入|保存为?|(?:保存|输出|记录|追加)[到至][\\p{Han}/]{0,8})[\\s:：*`]*$")
	testedFor   = memo.Regexp(`(?:\btest|\[)\s+(?:!\s+)?-[efsrx]\s+\S*$`)
	quotedName  = memo.Regexp("`/?(?:[a-z0-9-]+:)?([a-z0-9]+(?:-[a-z0-9]+)*)`(\\W{0,2} ?(?:skill|技能))?")
	writtenTo   = memo.Regexp(`(?:[^-=\s]\s*>|\s-o|--out(?:put)?[\w-]*|\btee|\btouch)[\s="']*(?:\./)?$`)
	aboutSkills = memo.Regexp(`skills?-(?:best-pract|creat|writ|develop|author|build|mak|generat)` +
		`|(?:creat|writ|develop|author|build|mak|generat)\w*-(?:a-|agent-)?skill` +
		`|技能(?:创建|编写|开发|生成)|(?:创建|编写|开发|生成)技能`)
	pathOrAddress = memo.Regexp("`[^`]*`|" + inAddress + `*/` + inAddress + `*`)
)

const inAddress = `[^\s` + text.UnspacedLetters + text.WidePunctuation + `]`

// hasWildcard reports whether a path contains a glob, a variable or an ellipsis.
func hasWildcard(written string) bool {
	return strings.ContainsAny(written, "*<>{}[]$…") || strings.Contains(written, "...")
}

func isPlaceholder(rel string) bool { return hasWildcard(rel) || placeholderName().MatchString(rel) }

// mention is a path in backticks, prose or a command that leads to no file.
type mention struct {
	skill.Reference
	found Location
}

// missingMentions reports the missing files that are clearly meant to be bundled. It gives a warning if the text
// needs the file, and a hint for a guide that is only named.
func (c *pathCheck) missingMentions() {
	written := map[string]bool{}
	accepted := map[string]bool{}
	var likely []mention
	for _, m := range c.mentions {
		full := len(likely) > resolve.MaxSameKind
		switch {
		case full && !accepted[m.found.Path], !c.looksBundled(m), c.hasSample(m.found):
		case c.isWritten(m):
			written[m.found.Path] = true
		case !full:
			likely = append(likely, m)
			accepted[m.found.Path] = true
		}
	}
	if len(likely) > 0 {
		likely = c.withoutExternal(likely)
	}
	reported := map[int]bool{}
	for _, m := range likely {
		meant := !written[m.found.Path] && !c.isOptional(m)
		needed := meant && (c.isNeeded(m) || c.isMisplaced(m))
		f := c.reportMissing(m.Reference, m.found, rule.MentionDead)
		f.SilencedWithEarlier = true
		if !needed {
			f.Severity = rule.Hint
			f.RelatedOnly = !meant || !isGuide(slashed(m.Path))
		}
		reported[m.Span.Start] = !f.RelatedOnly
	}
	for _, m := range c.mentions {
		if strings.Contains(m.Path, `\`) && !reported[m.Span.Start] {
			c.backslash(m.Reference, m.found)
		}
	}
}

// withoutExternal drops the mentions of files that the text places outside the skill. It keeps paths in
// references/ after a clone, because skills usually have that folder and other repositories rarely do.
func (c *pathCheck) withoutExternal(mentions []mention) []mention {
	clones := c.spansInClonedRepos()
	foreign := map[string]bool{}
	for _, m := range mentions {
		foreign[m.found.Path] = foreign[m.found.Path] || c.isElsewhere(m)
	}
	return slices.DeleteFunc(mentions, func(m mention) bool {
		cloned := slices.ContainsFunc(clones, m.Span.Overlaps) && !strings.HasPrefix(path.Clean(slashed(m.Path)), "references/")
		return (cloned || foreign[m.found.Path]) && !c.isClaimed(m)
	})
}

// isWritten reports whether a command or a sentence makes the file.
func (c *pathCheck) isWritten(m mention) bool {
	lead := c.justBefore(m.Span)
	if _, fenced := c.doc.Body().FenceAt(m.Span.Start); fenced {
		return writtenTo().MatchString(lead)
	}
	return writtenTo().MatchString(lead) || writtenBefore().MatchString(lead) || writtenAfter().MatchString(c.after(m.Span))
}

// looksBundled reports whether there is evidence that a path is one of the skill's.
func (c *pathCheck) looksBundled(m mention) bool {
	rel := strings.TrimPrefix(slashed(m.Path), "./")
	first, _, hasFolder := strings.Cut(rel, "/")
	_, fenced := c.doc.Body().FenceAt(m.Span.Start)
	parent := filepath.Dir(m.found.Path)
	var evident bool
	switch {
	case path.Ext(rel) == "": // a folder may be made when it is needed
	case !fenced && m.Form != skill.InBackticks && proseInPath().MatchString(rel):
	case m.Form == skill.AfterVariable:
		evident = true
	case !hasFolder || first == ".." || strings.Contains(rel, " "):
	case parent != c.s.Dir && files.Within(c.s.Dir, parent) && c.s.View.IsFolder(parent):
		evident = true
	case fenced:
	case first == "references" || first == "reference":
		evident = true
	case slices.Contains([]string{"scripts", "assets", "templates", "examples", "resources"}, first):
		evident = readingVerb().MatchString(c.justBefore(m.Span))
	}
	return evident && !isPlaceholder(rel)
}

// maxSentenceContext is the number of bytes around a path that can affect its meaning.
const maxSentenceContext = 300

// before returns the part of the line, or of the command, before a span.
func (c *pathCheck) before(span text.Span) string {
	if fence, fenced := c.doc.Body().FenceAt(span.Start); fenced {
		return c.doc.Body().CommandBefore(fence.Opening.Start, span.Start)
	}
	lead := c.doc.Text[max(span.Start-maxSentenceContext, 0):span.Start]
	return lead[strings.LastIndexByte(lead, '\n')+1:]
}

// after returns the rest of the line that follows a span.
func (c *pathCheck) after(span text.Span) string {
	rest, _, _ := strings.Cut(c.doc.Text[span.End:min(span.End+maxSentenceContext, len(c.doc.Text))], "\n")
	return rest
}

// justBefore returns the end of before, which has the verb or the option that applies to the span.
func (c *pathCheck) justBefore(span text.Span) string {
	const reach = 48
	lead := c.before(span)
	return lead[max(0, len(lead)-reach):]
}

var toHyphens = strings.NewReplacer(" ", "-", "_", "-")

func isAboutSkills(name string) bool {
	return aboutSkills().MatchString(toHyphens.Replace(strings.ToLower(name)))
}

// isOptional reports whether the words around a path say that it is an example, optional, or a file of another
// skill.
func (c *pathCheck) isOptional(m mention) bool {
	if slices.ContainsFunc(ownNames(c.s), isAboutSkills) {
		return true
	}
	if fence, fenced := c.doc.Body().FenceAt(m.Span.Start); fenced {
		return testedFor().MatchString(c.justBefore(m.Span)) || c.startsInOtherSkill(m, fence)
	}
	if m.Form == skill.AfterVariable && c.doc.ExplainsVariable(m.Span, c.doc.Vocabulary.Stems(schema.SkillFolder)...) {
		return true
	}
	before, after := c.before(m.Span), c.after(m.Span)
	sentence := c.doc.Sentence(m.Span)
	// Words in code and in other paths say nothing about this one.
	lead := pathOrAddress().ReplaceAllString(c.doc.Text[sentence.Start:m.Span.Start], "")
	if optionalBefore().MatchString(lead) || optionalAfter().MatchString(after) {
		return true
	}
	around := before + after
	start := m.Span.Start - len(before)
	startsBlock := strings.IndexAny(strings.TrimLeft(before, " \t"), "-*+|#0123456789") == 0
	if start > 0 && !startsBlock {
		around = c.before(text.At(start-1)) + around
	}
	for _, match := range quotedName().FindAllStringSubmatch(around, -1) {
		if dir, known := skillNamed(c.s, match[1]); dir != c.s.Dir && (known || match[2] != "") {
			return true
		}
	}
	return false
}
