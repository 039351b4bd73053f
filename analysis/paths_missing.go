package analysis

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/skill"
	"skillsp/internal/text"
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
		c.report(ref, deadSeverity(ref), "path-missing", showPath(ref.Path)+" is not a file. Name one file of the skill.")
	case isStrict(ref):
		c.reportMissing(ref, found, "path-missing")
	case ref.Form == skill.InLink && found.base != "" && namesFile(slashed(ref.Path)) && !isPlaceholder(slashed(ref.Path)):
		c.reportMissing(ref, found, "link-dead")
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
		cause, advice = "is a symbolic link to nothing", "Put the file in its place."
	case path.Ext(slashed(ref.Path)) != "" && files.Within(c.s.Site.View.Real(root), c.s.Site.View.Real(found.path)):
		fixes = append(fixes, change.Set{Title: "Create " + showPath(files.Show(root, found.path)), Creates: []change.Create{{Path: found.path}}})
	}
	if c.missing == nil {
		c.missing = map[string]int{}
	}
	c.missing[found.path] = len(c.findings)
	c.report(ref, deadSeverity(ref), rule, fmt.Sprintf("%s %s. %s", showPath(ref.Path), cause, advice), fixes...)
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

// nearestAnchor returns the anchor that a dead one misspells, or the only one
// that differs from it in hyphens or has more words.
func (c *pathCheck) nearestAnchor(dead string, body *skill.Body) string {
	if len(c.findings) >= mostGuesses {
		return ""
	}
	bare := strings.NewReplacer("-", "", "_", "", " ", "")
	want := bare.Replace(strings.ToLower(dead))
	var all, longer []string
	for _, h := range body.Headings() {
		all = append(all, h.Anchor)
		switch have := bare.Replace(h.Anchor); {
		case have == want:
			return h.Anchor
		case strings.HasPrefix(have, want) || strings.HasSuffix(have, want):
			longer = append(longer, h.Anchor)
		}
	}
	if len(longer) == 1 {
		return longer[0]
	}
	return text.Nearest(dead, all)
}
