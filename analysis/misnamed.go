package analysis

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// MisnamedSkillEndings are the endings of the names for which IsMisnamedSkill may be true.
func MisnamedSkillEndings() []string { return []string{".md", ".markdown", ".mdx", ".txt", "skill"} }

// otherEnding matches the names that an editor, a browser or a file manager makes of SKILL.md.
var otherEnding = memo.Regexp(`(?i)^skill(?:\.md)?(?: ?\(\d+\)| copy| )?(?:\.(?:md|markdown|mdx|txt))?$`)

// misspellsSkillFile reports whether a file's name is a near miss of SKILL.md.
func misspellsSkillFile(name string) bool {
	if name[0] != 's' && name[0] != 'S' {
		return false // this also leaves _SKILL.md, which is turned off on purpose
	}
	stem, _, _ := strings.Cut(name, ".")
	isTypo := strings.EqualFold(filepath.Ext(name), ".md") && strings.Count(name, ".") == 1 && text.Nearest(stem, []string{"SKILL"}) != ""
	return isTypo || strings.EqualFold(stem, "skil") || otherEnding().MatchString(name)
}

// IsMisnamedSkill reports, by names alone, whether a file may be meant as the SKILL.md that its folder lacks.
func IsMisnamedSkill(site *resolve.Site, path string) bool {
	name, dir := filepath.Base(path), files.Parent(path)
	switch {
	case strings.EqualFold(name, skill.FileName):
		return false
	case misspellsSkillFile(name):
		// Elsewhere, skills.md is a page about skills.
		if !isAmongSkills(dir) && !strings.HasPrefix(name, "SK") {
			return false
		}
	case !isAmongSkills(dir) || !isUsualMainName(name, filepath.Base(dir)):
		return false
	}
	isMain := func(e files.Entry) bool { return strings.EqualFold(e.Name, skill.FileName) }
	entries, _ := site.View.List(dir)
	return site.View.IsFile(path) && !slices.ContainsFunc(entries, isMain) && !site.IsSkillFile(path)
}

func isAmongSkills(dir string) bool {
	parent := filepath.Base(files.Parent(dir))
	return parent == "skills" || parent == "skill"
}

// isUsualMainName reports whether a file has a name that other tools give to the main file of a folder.
func isUsualMainName(name, folder string) bool {
	stem, isMarkdown := strings.CutSuffix(strings.ToLower(name), ".md")
	stem, _ = strings.CutSuffix(stem, "skill")
	stem = strings.TrimRight(stem, "-_.")
	return isMarkdown && (stem == "readme" || stem == "index" || strings.EqualFold(stem, folder))
}

// CheckMisnamedSkill returns the finding on a path for which IsMisnamedSkill is true, if its text is that of a skill.
func CheckMisnamedSkill(site *resolve.Site, path string, cfg *config.Config) []finding.Finding {
	view := site.View
	name, dir := filepath.Base(path), files.Parent(path)
	src := view.Read(path)
	fields := resolve.Document(src).Front.Root
	isDescribed := fields.Get("description") != nil
	isSkill := isDescribed && fields.Get("name") != nil
	isTypo := misspellsSkillFile(name)
	isBare := isTypo && isAmongSkills(dir) && isOnlyPage(view, path) // some runtimes need no frontmatter
	var severity rule.Severity
	switch {
	case hasSkillsBelow(view, dir): // it is the index of a group
		return nil
	case isTypo && isDescribed && isAmongSkills(dir):
		severity = rule.Error
	case isTypo && isSkill, (isSkill || isBare) && site.Owned(path):
		severity = rule.Warning
	case isSkill, isBare:
		severity = rule.Info
	default:
		return nil
	}
	move := change.Move{From: path, To: files.Child(dir, skill.FileName)}
	return applyConfig(view, []finding.Finding{{
		Path: path, Span: text.LineAt(src.Text, 0), Severity: severity, Rule: rule.FileNameCase, Runtimes: scanning(site, dir),
		Message: message.New("No skill loads from this folder: the file is named %s, and only SKILL.md counts. Rename it.", name),
		Fixes:   []change.Set{{Title: message.New("Rename the file to SKILL.md"), Moves: []change.Move{move}}},
	}}, cfg)
}

// hasSkillsBelow reports whether a folder is a group of skills, or has a folder of them.
func hasSkillsBelow(view *files.View, dir string) bool {
	entries, _ := view.List(dir)
	return slices.ContainsFunc(entries, func(e files.Entry) bool {
		return e.Kind == files.Folder && (e.Name == "skills" || view.Exists(filepath.Join(dir, e.Name, skill.FileName)))
	})
}

// isOnlyPage reports whether a file has no Markdown next to it, except a README.
func isOnlyPage(view *files.View, path string) bool {
	entries, _ := view.List(files.Parent(path))
	return !slices.ContainsFunc(entries, func(e files.Entry) bool {
		return skill.IsMarkdown(e.Name) && e.Name != filepath.Base(path) && !strings.EqualFold(e.Name, "README.md")
	})
}
