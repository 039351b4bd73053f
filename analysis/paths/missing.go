package paths

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

var pictures = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"}

// absent handles a reference that leads to no file.
func (c *pathCheck) absent(ref skill.Reference, found Location) {
	switch {
	case ref.Path == "" && ref.Form.IsTag():
		// An empty range is easy to overlook, so include the character before it.
		c.report(ref, rule.Error, rule.PathMissing, message.New("This tag names no file. Write a path relative to the skill's folder.")).Span.Start--
	case isStrict(ref) && found.Kind != files.Missing:
		c.report(ref, c.deadSeverity(ref), rule.PathMissing, message.New("%s is not a file. Name one file of the skill.", Shorten(ref.Path)))
	case isStrict(ref):
		c.reportMissing(ref, found, rule.PathMissing)
	case ref.Form == skill.InLink && found.Base != "" && namesFile(slashed(ref.Path)) && !isPlaceholder(slashed(ref.Path)):
		if !c.isQuoted(ref.Span) && !c.hasSample(found) {
			f := c.reportMissing(ref, found, rule.LinkDead)
			if c.isPart {
				f.Shared = absenceOf(found)
				if c.nearest(cmp.Or(c.plugin, c.s.Dir), found) != "" {
					f.Shared = finding.Digest(found.FirstMissing) // the files are there, so their folder has moved
				}
			}
			if c.file != c.s.Path && slices.Contains(pictures, strings.ToLower(path.Ext(ref.Path))) {
				f.Severity = max(f.Severity, rule.Info) // it illustrates a page for people
			}
		}
	case ref.Form != skill.InLink && found.Base != "":
		c.mentions = append(c.mentions, mention{ref, found})
	case strings.Contains(ref.Path, `\`):
		c.backslash(ref, found)
	}
}

// namesFile reports whether a link's target looks like a file, unlike the target of [text](url).
func namesFile(target string) bool {
	return path.Ext(target) != "" || strings.HasSuffix(target, "/") || strings.HasPrefix(target, ".")
}

// missingFile is what is known about a reference to a file that does not exist.
type missingFile struct {
	ref   skill.Reference
	found Location
	root  string // the folder of the skill or the plugin that should have the file
	near  string // the path that the author probably means, or ""

	ignored bool // git ignores it
	private bool // git ignores it on purpose
}

func (c *pathCheck) reportMissing(ref skill.Reference, found Location, broken *rule.Rule) *finding.Occurrence {
	m := c.examineMissing(ref, found)
	advice, fixes := c.missingAdvice(m)
	f := c.report(ref, c.missingSeverity(m), broken, message.Sentences(c.missingProblem(m), advice), fixes...)
	f.Target = finding.Target{Path: found.Path}
	f.Key, f.Explanation = c.missingCause(m)
	if !isStrict(ref) {
		// This is the same through any link to the skill, whichever other files are missing there.
		f.Cause = message.Verbatim(ref.Path)
	}
	return f
}

func (c *pathCheck) examineMissing(ref skill.Reference, found Location) missingFile {
	m := missingFile{ref: ref, found: found, root: c.s.Dir}
	switch {
	case ref.Form.IsCall():
		m.root = found.Base
	case c.plugin != "" && (c.isPart || found.Base == c.plugin):
		m.root = c.plugin
	}
	m.near = c.suggestion(ref, m.root, found)
	ignored, byName := c.ignored(found)
	onPurpose := byName && skill.IsMarkdown(found.Path) || m.near == "" && isPrivate(ref)
	m.ignored = ignored
	m.private = ignored && onPurpose && !isStrict(ref)
	return m
}

func (c *pathCheck) missingProblem(m missingFile) message.Message {
	written := Shorten(m.ref.Path)
	switch {
	case m.found.Dangling:
		return message.New("%s is a link to %s, which does not exist.", written, text.Quote(c.s.View.Target(m.found.Path)))
	case m.root == c.plugin && (c.isPart || m.root != c.s.Dir) && files.Within(m.root, m.found.Path):
		return message.New("%s does not exist in this plugin.", written)
	case c.isPart:
		return message.New("%s does not exist.", written)
	case m.root != c.s.Dir:
		return message.New("%s does not exist in the skill %s.", written, text.Quote(m.ref.Skill))
	case files.Within(m.root, m.found.Path):
		return message.New("%s does not exist in this skill.", written)
	default:
		return message.New("%s does not exist.", written)
	}
}

func (c *pathCheck) missingAdvice(m missingFile) (message.Message, []change.Set) {
	advice := message.New("Add the file, or correct the path.")
	if c.mayBeUsersFile(m) {
		advice = message.New("Add the file or correct the path, unless it is a file of the user's project.")
	}
	var fixes []change.Set
	if m.near != "" {
		advice = message.New("Did you mean %s?", Shorten(m.near))
		fixes = append(fixes, c.rewrite(m.ref, m.near, false))
	}
	view := c.s.View
	switch {
	case m.found.Dangling:
		return message.New("Point the link at the file, or replace the link with the file."), fixes
	case m.private:
		return message.New("Git ignores it, so each user needs a copy of their own."), nil
	case m.ignored && m.near == "":
		return message.New("Git ignores it, so it may never have been committed. Check .gitignore, or correct the path."), nil
	case path.Ext(slashed(m.ref.Path)) != "" && files.Within(view.Real(m.root), view.Real(m.found.Path)):
		title := message.New("Create %s", Shorten(files.Show(m.root, m.found.Path)))
		fixes = append(fixes, change.Set{Title: title, Creates: []change.Create{{Path: m.found.Path}}})
	}
	return advice, fixes
}

func (c *pathCheck) missingSeverity(m missingFile) rule.Severity {
	switch {
	case isStrict(m.ref):
	case m.private, c.isInCutSample(m.ref.Span):
		return rule.Hint
	case c.mayBeUsersFile(m):
		return rule.Info
	case m.near != "":
	case c.isPlanned(m.ref):
		return rule.Info
	case c.isPart:
	case c.isUninstalledSibling(m.found), c.isInUnknownTree(m.found), c.isInProjectFolder(m.found):
		return rule.Info
	}
	return c.deadSeverity(m.ref)
}

// missingCause returns the key that the file shares with others that are missing for the same reason, and may say that reason.
func (c *pathCheck) missingCause(m missingFile) (key any, explanation message.Message) {
	found := m.found
	switch {
	case isStrict(m.ref) || m.private || found.FirstMissing == "":
		key = atPath(found.Path)
	case !files.Within(m.root, found.Path):
		// The skill was moved or copied away from its neighbours.
		key = atPath(files.Parent(found.FirstMissing))
	case found.FirstMissing != found.Path:
		key = atPath(found.FirstMissing)
		explanation = message.New("there is no folder %s", Shorten(files.Show(m.root, found.FirstMissing)))
	case m.near != "" && stemOf(m.near) == stemOf(slashed(m.ref.Path)):
		key = movedTogether{c.file, files.Parent(found.Path), path.Ext(found.Path), path.Dir(m.near), path.Ext(m.near)}
	default:
		key = atPath(found.Path)
	}
	return key, explanation
}
