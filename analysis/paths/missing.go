package paths

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"skillsp/analysis/fences"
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

// mostGuesses is the number of absent files or sections in a text after which no more near
// misses are sought: each search compares with every file or heading.
const mostGuesses = 100

var pictures = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"}

// absent handles a reference that leads to no file.
func (c *pathCheck) absent(ref skill.Reference, found Location) {
	switch {
	case ref.Path == "" && ref.Form.IsTag():
		// An empty range is easy to overlook, so take in the character before it.
		c.report(ref, rule.Error, rule.PathMissing, "This tag names no file. Write a path from the skill's folder.").Span.Start--
	case isStrict(ref) && found.Kind != files.Missing:
		c.report(ref, c.deadSeverity(ref), rule.PathMissing, Shorten(ref.Path)+" is not a file. Name one file of the skill.")
	case isStrict(ref):
		c.reportMissing(ref, found, rule.PathMissing)
	case ref.Form == skill.InLink && found.Base != "" && namesFile(slashed(ref.Path)) && !isPlaceholder(slashed(ref.Path)):
		if !c.isQuoted(ref.Span) && !c.hasSample(found) {
			f := c.reportMissing(ref, found, rule.LinkDead)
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

// namesFile tells a link to a file from one such as [text](url).
func namesFile(target string) bool {
	return path.Ext(target) != "" || strings.HasSuffix(target, "/") || strings.HasPrefix(target, ".")
}

func (c *pathCheck) reportMissing(ref skill.Reference, found Location, broken *rule.Rule) *finding.Occurrence {
	root, where := c.s.Dir, " in this skill"
	switch {
	case ref.Form.IsCall() && found.Base != root:
		root, where = found.Base, " in the skill "+text.Quote(ref.Skill)
	case !files.Within(root, found.Path):
		where = ""
	}
	cause, advice := "does not exist"+where, "Add the file, or correct the path."
	var fixes []change.Set
	near := c.nearest(root, found)
	if ref.Form == skill.InLink {
		near = cmp.Or(c.atOtherDepth(ref, found), near)
	}
	if near != "" {
		if strings.HasPrefix(ref.Path, "./") && !strings.HasPrefix(near, ".") {
			near = "./" + near
		}
		advice = "Did you mean " + Shorten(near) + "?"
		fixes = append(fixes, c.rewrite(ref, near, false))
	}
	ignored, byName := c.ignored(found)
	private := ignored && !isStrict(ref) && (byName && skill.IsMarkdown(found.Path) || fixes == nil && isPrivate(ref))
	switch {
	case found.Dangling:
		cause, advice = "is a link to "+text.Quote(c.s.Site.View.Target(found.Path))+", which does not exist", "Point it at the file, or put the file in its place."
	case private:
		advice, fixes = "Git ignores it, so each user needs a copy of their own.", nil
	case ignored && fixes == nil:
		advice = "Git ignores it, so it may never have been committed. Check .gitignore, or correct the path."
	case path.Ext(slashed(ref.Path)) != "" && files.Within(c.s.Site.View.Real(root), c.s.Site.View.Real(found.Path)):
		fixes = append(fixes, change.Set{Title: message.New("Create %s", Shorten(files.Show(root, found.Path))), Creates: []change.Create{{Path: found.Path}}})
	}
	f := c.report(ref, c.deadSeverity(ref), broken, fmt.Sprintf("%s %s. %s", Shorten(ref.Path), cause, advice), fixes...)
	f.Target, f.Group = found.Path, found.Path
	if !isStrict(ref) {
		f.Finding.Cause = ref.Path // the same through any link to the skill, whatever else is absent there
	}
	switch {
	case isStrict(ref):
	case private, c.isInCutSample(ref.Span):
		f.Severity = rule.Hint
	case near == "" && (c.isPlanned(ref) || c.isHandOff(found) || c.isInUnknownTree(found) || c.isInProjectFolder(found)):
		f.Severity = rule.Info
	}
	switch {
	case isStrict(ref) || private || found.Gap == "":
	case !files.Within(root, found.Path):
		// The skill was moved or copied away from its neighbours.
		f.Group = files.Parent(found.Gap)
	case found.Gap != found.Path:
		f.Group, f.Because = found.Gap, ": there is no folder "+Shorten(files.Show(root, found.Gap))
	case near != "" && stemOf(near) == stemOf(slashed(ref.Path)):
		// Several files were moved, or changed their type, together.
		f.Group = strings.Join([]string{c.file, files.Parent(found.Path), path.Ext(found.Path), path.Dir(near), path.Ext(near)}, "\x00")
	}
	return f
}

func stemOf(rel string) string { return strings.TrimSuffix(path.Base(rel), path.Ext(path.Base(rel))) }

// isInCutSample reports whether a place was meant to be in a code block that a nested fence ends early.
func (c *pathCheck) isInCutSample(at text.Span) bool {
	rests := c.cutSamples.Get(func() []text.Span { return fences.CutSamples(c.doc) })
	i := sort.Search(len(rests), func(i int) bool { return rests[i].End > at.Start })
	return i < len(rests) && rests[i].Start <= at.Start
}

// ignored reports whether git ignores an absent file, and whether by its name. Like near misses, it is asked only of the first ones.
func (c *pathCheck) ignored(absent Location) (ignored, byName bool) {
	if _, isEarly := c.nearFiles[absent]; !isEarly {
		return false, false
	}
	view := c.s.Site.View
	return view.Ignored(view.Real(c.s.Site.Project), view.Real(absent.Path), false)
}

// isHandOff reports whether a path is the SKILL.md of a skill that was not installed beside
// this one in a runtime's folder. People take the skills of a collection that they need.
func (c *pathCheck) isHandOff(absent Location) bool {
	return filepath.Base(absent.Path) == skill.FileName && absent.Gap == files.Parent(absent.Path) &&
		files.Parent(absent.Gap) == files.Parent(c.s.Dir) && copiedFolder(c.s) == ""
}

var sharedFolder = memo.Regexp(`(?i)reference|template|script|asset|shared|common`)

// isInUnknownTree reports whether a path leaves the skill and its neighbours for a folder that the
// repository does not have, and that is not named like one that skills share. It is then a place
// in the workspace where the skill is used.
func (c *pathCheck) isInUnknownTree(absent Location) bool {
	if absent.Gap == "" || absent.Gap == absent.Path || files.Within(files.Parent(c.s.Dir), absent.Gap) {
		return false
	}
	return copiedFolder(c.s) == c.s.Dir && c.s.Plugin() == "" && !sharedFolder().MatchString(filepath.Base(absent.Gap))
}

// isInProjectFolder reports whether a path starts with a hidden folder that the skill
// does not have, such as .github. Projects have those, and skills seldom do.
func (c *pathCheck) isInProjectFolder(absent Location) bool {
	return absent.Gap != absent.Path && files.Parent(absent.Gap) == c.s.Dir && strings.HasPrefix(filepath.Base(absent.Gap), ".")
}

// isPrivate reports whether an ignored file is left out on purpose: settings, state or
// notes. A guide or a script that a broad pattern catches is a real loss.
func isPrivate(ref skill.Reference) bool {
	rel := slashed(ref.Path)
	return !isGuide(rel) && !slices.Contains(scriptExtensions, path.Ext(rel))
}

// joinCopiedLinks gives one cause to the dead links of a bundled file that has many:
// it was copied without its neighbours. Those that SKILL.md shares stay with it.
func (c *pathCheck) joinCopiedLinks(ofSkill []finding.Occurrence) {
	const many = 3
	shared, causes := map[string]bool{}, map[string]bool{}
	for _, f := range ofSkill {
		shared[f.Group] = true
	}
	var dead []*finding.Occurrence
	for i, f := range c.findings {
		if f.Rule == rule.LinkDead && !shared[f.Group] {
			dead, causes[f.Group] = append(dead, &c.findings[i]), true
		}
	}
	if len(causes) < many {
		return
	}
	for _, f := range dead {
		f.Group, f.Because = "copied to "+c.file, ""
	}
}

// hasSample reports whether an absent file is one that each user makes from a
// sample beside it, such as .env.example or settings.sample.json.
func (c *pathCheck) hasSample(absent Location) bool {
	if absent.Gap != absent.Path {
		return false
	}
	entries, _ := c.s.Site.View.List(files.Parent(absent.Path))
	name := filepath.Base(absent.Path)
	stem, extension := stemOf(name), path.Ext(name)
	return slices.ContainsFunc([]string{".example", ".sample", ".template", ".dist"}, func(mark string) bool {
		_, after := files.Find(entries, name+mark)
		_, within := files.Find(entries, stem+mark+extension)
		return after || within
	})
}

// atOtherDepth returns a link with one ../ more or less, if just one of those leads to a file.
// A bare name such as README.md is found at many depths, so it is no evidence.
func (c *pathCheck) atOtherDepth(link skill.Reference, absent Location) (near string) {
	rel := path.Clean(slashed(link.Path))
	if !strings.Contains(strings.TrimLeft(rel, "./"), "/") && (!strings.HasPrefix(rel, "../") || strings.EqualFold(stemOf(rel), "readme")) {
		return ""
	}
	for _, other := range []string{"../" + rel, strings.TrimPrefix(rel, "../")} {
		found := Descend(c.s.Site.View, absent.Base, other)
		if found.Kind != files.Regular || found.Miscased || found.Path == c.file || !files.Within(repositoryOf(c.s, c.s.Dir), found.Path) {
			continue
		}
		if near != "" {
			return ""
		}
		near = other
	}
	return near
}

// nearest is nearestFile for the first absent files that a text names.
func (c *pathCheck) nearest(root string, absent Location) string {
	near, known := c.nearFiles[absent]
	if !known && len(c.nearFiles) < mostGuesses {
		if c.nearFiles == nil {
			c.nearFiles = map[Location]string{}
		}
		near = nearestFile(c.s, root, absent)
		c.nearFiles[absent] = near
	}
	return near
}

// nearestFile returns the file of the skill in root that an absent one most
// likely stands for, written from where its path starts, or "".
func nearestFile(s *resolve.Skill, root string, absent Location) string {
	dir, name := filepath.Split(absent.Path)
	dir = filepath.Clean(dir)
	stem := stemOf(name)
	var beside []string
	var retyped string
	if s.Site.View.IsFolder(dir) {
		entries, _ := s.Site.View.List(dir)
		for _, e := range entries {
			if e.Kind != files.Missing {
				beside = append(beside, e.Name)
			}
			if e.Kind == files.Regular && stemOf(e.Name) == stem {
				retyped = e.Name
			}
		}
	}
	var near string
	same := namesakes(bundled(s, root), name)
	switch slip := text.Nearest(name, beside); {
	case len(same) == 1 && name != skill.FileName && files.Within(root, absent.Path):
		near = filepath.Join(root, filepath.FromSlash(same[0]))
	case slip != "":
		near = files.Child(dir, slip)
	case retyped != "":
		near = files.Child(dir, retyped)
	default:
		return ""
	}
	rel, _ := filepath.Rel(absent.Base, near)
	return filepath.ToSlash(rel)
}

// isQuoted weighs the words around the first dead links only: no more than those are reported.
func (c *pathCheck) isQuoted(link text.Span) bool {
	const most = 2000 // of files and of anchors
	c.weighed++
	return c.weighed <= most && c.doc.IsQuoted(link)
}
