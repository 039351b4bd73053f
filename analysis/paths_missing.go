package analysis

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"skillsp/internal/base/change"
	"skillsp/internal/base/files"
	"skillsp/internal/base/text"
	"skillsp/internal/skill"
	"skillsp/resolve"
)

// mostGuesses is the number of findings in a file after which no more near
// misses are sought: each search compares with every file or heading.
const mostGuesses = 100

// absent handles a reference that leads to no file.
func (c *pathCheck) absent(ref skill.Reference, found location) {
	switch {
	case ref.Path == "" && ref.Form.IsTag():
		// An empty range is easy to overlook, so take in the character before it.
		c.report(ref, Error, "path-missing", "This tag names no file. Write a path from the skill's folder.").Span.Start--
	case isStrict(ref) && found.kind != files.Missing:
		c.report(ref, c.deadSeverity(ref), "path-missing", showPath(ref.Path)+" is not a file. Name one file of the skill.")
	case isStrict(ref):
		c.reportMissing(ref, found, "path-missing")
	case ref.Form == skill.InLink && found.base != "" && namesFile(slashed(ref.Path)) && !isPlaceholder(slashed(ref.Path)):
		if !c.isQuoted(ref.Span) {
			c.reportMissing(ref, found, "link-dead")
		}
	case ref.Form != skill.InLink && found.base != "":
		c.mentions = append(c.mentions, mention{ref, found})
	case strings.Contains(ref.Path, `\`):
		c.backslash(ref, found)
	}
}

// namesFile tells a link to a file from one such as [text](url).
func namesFile(target string) bool {
	return path.Ext(target) != "" || strings.HasSuffix(target, "/") || strings.HasPrefix(target, ".")
}

func (c *pathCheck) reportMissing(ref skill.Reference, found location, rule string) {
	root, where := c.s.Dir, " in this skill"
	switch {
	case ref.Form.IsCall() && found.base != root:
		root, where = found.base, " in the skill "+text.Quote(ref.Skill)
	case !files.Within(root, found.path):
		where = ""
	}
	cause, advice := "does not exist"+where, "Add the file, or correct the path."
	var fixes []change.Set
	if len(c.findings) < mostGuesses {
		if near := nearestFile(c.s, root, found); near != "" {
			if strings.HasPrefix(ref.Path, "./") && !strings.HasPrefix(near, ".") {
				near = "./" + near
			}
			advice = "Did you mean " + showPath(near) + "?"
			fixes = append(fixes, c.rewrite(ref, near, false))
		}
	}
	switch {
	case found.dangling:
		cause, advice = "is a link to "+text.Quote(c.s.Site.View.Target(found.path))+", which does not exist", "Point it at the file, or put the file in its place."
	case path.Ext(slashed(ref.Path)) != "" && files.Within(c.s.Site.View.Real(root), c.s.Site.View.Real(found.path)):
		fixes = append(fixes, change.Set{Title: "Create " + showPath(files.Show(root, found.path)), Creates: []change.Create{{Path: found.path}}})
	}
	if c.missing == nil {
		c.missing = map[string]int{}
	}
	c.missing[found.path] = len(c.findings)
	c.report(ref, c.deadSeverity(ref), rule, fmt.Sprintf("%s %s. %s", showPath(ref.Path), cause, advice), fixes...)
}

// nearestFile returns the file of the skill in root that an absent one most
// likely stands for, written from where its path starts, or "".
func nearestFile(s *resolve.Skill, root string, absent location) string {
	dir, name := filepath.Split(absent.path)
	dir = filepath.Clean(dir)
	stem := strings.TrimSuffix(name, path.Ext(name))
	var beside []string
	var retyped string
	if s.Site.View.IsFolder(dir) {
		entries, _ := s.Site.View.List(dir)
		for _, e := range entries {
			if e.Kind != files.Missing {
				beside = append(beside, e.Name)
			}
			if e.Kind == files.Regular && strings.TrimSuffix(e.Name, path.Ext(e.Name)) == stem {
				retyped = e.Name
			}
		}
	}
	var near string
	same := namesakes(bundled(s, root), name)
	switch slip := text.Nearest(name, beside); {
	case len(same) == 1 && name != skill.FileName && files.Within(root, absent.path):
		near = filepath.Join(root, filepath.FromSlash(same[0]))
	case slip != "":
		near = files.Child(dir, slip)
	case retyped != "":
		near = files.Child(dir, retyped)
	default:
		return ""
	}
	rel, _ := filepath.Rel(absent.base, near)
	return filepath.ToSlash(rel)
}

// isQuoted weighs the words around the first dead links only: no more than those are reported.
func (c *pathCheck) isQuoted(link text.Span) bool {
	const most = 2000 // of files and of anchors
	c.weighed++
	return c.weighed <= most && c.doc.IsQuoted(link)
}
