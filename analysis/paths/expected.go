package paths

import (
	"path"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"skillsp/analysis/fences"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

// This file recognizes the missing files that are probably no mistake.

// isInCutSample reports whether a place was meant to be in a code block that a nested fence ends early.
func (c *pathCheck) isInCutSample(at text.Span) bool {
	rests := c.cutSamples.Get(func() []text.Span { return fences.TruncatedSamples(c.doc) })
	i := sort.Search(len(rests), func(i int) bool { return rests[i].End > at.Start })
	return i < len(rests) && rests[i].Start <= at.Start
}

// isQuoted reports whether a link is quoted as an example. It examines only the first dead links, because no more
// than those are reported.
func (c *pathCheck) isQuoted(link text.Span) bool {
	const maxExamined = 2000 // links to files and to anchors together
	c.examined++
	return c.examined <= maxExamined && c.doc.IsQuoted(link)
}

// hasSample reports whether an absent file is one that each user makes from a
// sample next to it, such as .env.example or settings.sample.json.
func (c *pathCheck) hasSample(absent Location) bool {
	if absent.FirstMissing != absent.Path {
		return false
	}
	entries, _ := c.s.View.List(files.Parent(absent.Path))
	name := filepath.Base(absent.Path)
	stem, extension := stemOf(name), path.Ext(name)
	return slices.ContainsFunc([]string{".example", ".sample", ".template", ".dist"}, func(mark string) bool {
		_, after := files.Find(entries, name+mark)
		_, within := files.Find(entries, stem+mark+extension)
		return after || within
	})
}

// ignored reports whether git ignores a missing file, and whether it does so by the file's name. It answers only
// for the files for which nearest did.
func (c *pathCheck) ignored(absent Location) (ignored, byName bool) {
	if _, isEarly := c.nearFiles[absent]; !isEarly {
		return false, false
	}
	view := c.s.View
	return view.Ignored(view.Real(c.s.Site.Project), view.Real(absent.Path), false)
}

// isPrivate reports whether an ignored file is left out on purpose: settings, state or notes. A guide or a script
// that a broad pattern matches is left out by mistake.
func isPrivate(ref skill.Reference) bool {
	rel := slashed(ref.Path)
	return !isGuide(rel) && !slices.Contains(scriptExtensions, path.Ext(rel))
}

// isUninstalledSibling reports whether a path is the SKILL.md of a skill that was not installed next to this one in
// a runtime's folder. People install only the skills of a collection that they need.
func (c *pathCheck) isUninstalledSibling(absent Location) bool {
	return filepath.Base(absent.Path) == skill.FileName && absent.FirstMissing == files.Parent(absent.Path) &&
		files.Parent(absent.FirstMissing) == files.Parent(c.s.Dir) && copiedFolder(c.s.Judged) == ""
}

var sharedFolder = memo.Regexp(`(?i)reference|template|script|asset|shared|common`)

// isInUnknownTree reports whether a path leads out of the skill and its neighbours, into a folder that the
// repository does not have and whose name does not suggest that skills share it. Such a path means a place in the
// workspace where the skill is used.
func (c *pathCheck) isInUnknownTree(absent Location) bool {
	if absent.FirstMissing == "" || absent.FirstMissing == absent.Path || files.Within(files.Parent(c.s.Dir), absent.FirstMissing) {
		return false
	}
	return copiedFolder(c.s.Judged) == c.s.Dir && c.s.Plugin() == "" && !sharedFolder().MatchString(filepath.Base(absent.FirstMissing))
}

// isInProjectFolder reports whether a path starts with a hidden folder that the skill
// does not have, such as .github. Projects have those, and skills seldom do.
func (c *pathCheck) isInProjectFolder(absent Location) bool {
	return absent.FirstMissing != absent.Path && files.Parent(absent.FirstMissing) == c.s.Dir && strings.HasPrefix(filepath.Base(absent.FirstMissing), ".")
}
