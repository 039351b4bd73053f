package paths

import (
	"path"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/markdown"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema"
	"skillsp/schema/skill"
)

const (
	projectWord      = `(?:project|repo|repository|monorepo|codebase|workspace|checkout)`
	projectInChinese = `(?:项目|仓库|代码库|工程|工作区|專案|倉庫)`
	// "This repository" is often the skill's own.
	someProject = `(?:the|your|their|that|an?|each)\s+(?:[\w'’-]+\s+){0,2}` + projectWord + `\b`
	pathOpening = "[\\s*`“「：]*$"
)

// These patterns take the words before a path, or after it, and say who owns the path.
var (
	ownPossessive = memo.Regexp(`(?i)(?:\b(?:this|the|current|our)\s+skill['’]s(?:\s+own)?|\bbundled` +
		`|(?:本|此|该|当前|这个)\s*(?:技能|skill)\s*\p{Han}{0,4}的)` + pathOpening)
	possessive    = memo.Regexp("(?i)([\\w-]+)[`*)]*(?:\\s+skill)?(?:['’]s(?:\\s+own)?|\\s*(?:技能)?[中里下]?的)" + pathOpening)
	otherSkill    = memo.Regexp(`(?:(?:\p{Han}|[”」』])\s*(?:技能|(?i:skill))\s*[中里下内]?的|\b(?:its|their))` + pathOpening)
	projectBefore = memo.Regexp(`(?i)\b` + someProject + `\s+(?:\w+\s+)?(?:has|have|contains?|includes?|ships?|provides?|keeps?|defines?|comes\s+with)\b` +
		`|\b(?:in|inside|within)\s+` + someProject + `[,:]?\s+(?:(?:open|edit|see|read|find|check|update|look\s+(?:at|for)|there\s+is)\s+)?` + pathOpening +
		`|(?:^|[^本])` + projectInChinese + `(?:的?根?目录)?(?:[中里下内]|[中里下内]?(?:的|已?有|包含|自带|提供了?|，?(?:打开|编辑|修改|查看|找到)))` + pathOpening)
	projectAfter = memo.Regexp("(?i)^[`*”」]*\\s*(?:(?:file|script|is|lives|lies)\\s+|文件|脚本)?[(（]?" +
		"(?:(?:in|of|from|inside|within|at\\s+the\\s+(?:root|top)\\s+of)\\s+" + someProject +
		`|(?:in|of|from)\s+the\s+[\w-]+\s+skill\b|(?:位于|在|来自|属于)[^，。本]{0,8}` + projectInChinese + `)`)
	// "Run it from the project's root" names the working directory, not the script's folder.
	runVerb = memo.Regexp("(?i)(?:\\b(?:run|execute|call|invoke)|运行|执行|调用|執行)\\s*(?:`[^`]*)?$")

	asciiName    = memo.Regexp(`[a-zA-Z0-9]+(?:-[a-zA-Z0-9]+)*`)
	cloneOrEnter = memo.Regexp("\\b(?:git|gh repo) clone\\s([^\n&;`" + text.WidePunctuation + "]+)" +
		"|(?m:^|[;&`$(])[ \t]*(?:cd|pushd) +([^\\s&;`)" + text.WidePunctuation + "]+)")
)

// isClaimed reports whether the text says explicitly that a path belongs to this skill.
func (c *pathCheck) isClaimed(m mention) bool {
	return m.Form == skill.AfterVariable || ownPossessive().MatchString(c.before(m.Span))
}

// isElsewhere reports whether the sentence or the block around a path says that it belongs to another skill, a
// project or a repository.
func (c *pathCheck) isElsewhere(m mention) bool {
	if c.isClaimed(m) {
		return false
	}
	if c.isCopyOfTemplate(m) {
		return true
	}
	if fence, fenced := c.doc.Body().FenceAt(m.Span.Start); fenced {
		return c.hasLeftSkill(m, fence)
	}
	sentence := c.doc.Sentence(m.Span)
	before, after := c.doc.Text[sentence.Start:m.Span.Start], c.doc.Text[m.Span.End:sentence.End]
	if owner := possessive().FindStringSubmatch(before); owner != nil {
		contractions := []string{"it", "here", "there", "that", "what", "let"}
		if !slices.Contains(slices.Concat(contractions, ownNames(c.s)), strings.ToLower(owner[1])) {
			return true
		}
	}
	return otherSkill().MatchString(before) || strings.Contains(before, "git clone") ||
		!runVerb().MatchString(before) && (projectBefore().MatchString(before) || projectAfter().MatchString(after)) ||
		slices.ContainsFunc(c.skillsIn(sentence), func(dir string) bool {
			return dir != c.s.Dir && Descend(c.s.View, dir, slashed(m.Path)).Kind == files.Regular
		})
}

// isCopyOfTemplate reports whether a path is where one of the skill's templates goes in the user's project.
func (c *pathCheck) isCopyOfTemplate(m mention) bool {
	near := c.nearest(c.s.Dir, m.found)
	return strings.HasSuffix(near, "/"+path.Clean(slashed(m.Path))) && (strings.HasPrefix(near, "assets/") || strings.HasPrefix(near, "templates/"))
}

// hasLeftSkill reports whether an earlier command of a block has entered a folder other than the skill's.
func (c *pathCheck) hasLeftSkill(m mention, fence markdown.Fence) bool {
	moves := cloneOrEnter().FindAllStringSubmatch(c.doc.Text[max(fence.Span.Start, m.Span.Start-maxSentenceContext):m.Span.Start], -1)
	if len(moves) == 0 {
		return false
	}
	dir := moves[len(moves)-1][2]
	isOwnVariable := slices.ContainsFunc(c.doc.Vocabulary.Stems(schema.SkillFolder), func(stem string) bool {
		return strings.Contains(dir, strings.Trim(stem, "{}"))
	})
	return dir != "" && dir != "-" && !isOwnVariable && !slices.Contains(ownNames(c.s), folderName(dir))
}

// skillsIn returns the folders of the skills that a sentence names or links to.
func (c *pathCheck) skillsIn(sentence text.Span) (dirs []string) {
	for _, ref := range c.doc.Body().ReferencesIn(sentence) {
		if found := Locate(c.s, c.file, ref); found.Kind == files.Folder {
			dirs = append(dirs, found.Path)
		} else if found.Kind == files.Regular && path.Base(ref.Path) == skill.FileName {
			dirs = append(dirs, files.Parent(found.Path))
		}
	}
	for _, name := range asciiName().FindAllString(sentence.In(c.doc.Text), -1) {
		if dir, known := skillNamed(c.s, strings.ToLower(name)); known {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// spansInClonedRepos returns the parts of the body in which its commands have cloned another repository and
// entered it.
func (c *pathCheck) spansInClonedRepos() (spans []text.Span) {
	src := c.doc.Text
	from := c.doc.BodySpan.Start
	if !strings.Contains(src[from:], " clone") {
		return nil
	}
	cloned := map[string]bool{}
	inside := false
	for _, m := range cloneOrEnter().FindAllStringSubmatchIndex(src[from:], -1) {
		if m[2] >= 0 {
			for word := range strings.FieldsSeq(src[from+m[2] : from+m[3]]) {
				cloned[folderName(word)] = true
			}
			continue
		}
		dir := strings.Trim(src[from+m[4]:from+m[5]], `"'`)
		switch {
		case inside:
			goesDown := !isRooted(dir) && !strings.HasPrefix(dir, "..") && dir != "-" && !hasWildcard(dir)
			inside = goesDown || cloned[folderName(dir)]
			if !inside {
				spans[len(spans)-1].End = from + m[0]
			}
		case slices.Contains(ownNames(c.s), folderName(dir)): // it installs the skill itself
		case cloned[folderName(dir)], cloned[strings.Split(dir, "/")[0]]:
			inside = true
			spans = append(spans, text.Span{Start: from + m[1], End: len(src)})
		}
	}
	return spans
}

// folderName returns the folder that a word of git clone or cd names.
func folderName(word string) string {
	return strings.TrimSuffix(path.Base(strings.Trim(word, `"'`)), ".git")
}

var skillFolderSet = memo.Regexp(`(?m)^[ \t]*(?:export +)?` + schema.SkillFolder.Suffix() + `=(\S+)`)

// startsInOtherSkill reports whether a block has just pointed the variable before a path at another skill.
func (c *pathCheck) startsInOtherSkill(m mention, fence markdown.Fence) bool {
	if m.Form != skill.AfterVariable {
		return false
	}
	sets := skillFolderSet().FindAllStringSubmatch(c.doc.Text[max(fence.Span.Start, m.Span.Start-maxListContext):m.Span.Start], -1)
	if sets == nil {
		return false
	}
	dir, known := skillNamed(c.s, folderName(sets[len(sets)-1][1]))
	return known && dir != c.s.Dir
}
