package paths

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// This file guesses which file the author meant by a path that leads nowhere.

// maxGuesses is the number of missing files or sections in a text after which no more similar names are looked
// for. Each search compares with every file or heading.
const maxGuesses = 100

// suggestion returns the path that a dead reference probably means, as the author would write it, or "".
func (c *pathCheck) suggestion(ref skill.Reference, root string, absent Location) string {
	near := c.nearest(root, absent)
	if ref.Form == skill.InLink {
		near = cmp.Or(c.atOtherDepth(ref, absent), near)
	}
	if near != "" && strings.HasPrefix(ref.Path, "./") && !strings.HasPrefix(near, ".") {
		return "./" + near
	}
	return near
}

// atOtherDepth returns the link with one ../ more or less, if exactly one of those leads to a file. A bare name
// such as README.md exists at many depths, so it is no evidence.
func (c *pathCheck) atOtherDepth(link skill.Reference, absent Location) (near string) {
	rel := path.Clean(slashed(link.Path))
	if !strings.Contains(strings.TrimLeft(rel, "./"), "/") && (!strings.HasPrefix(rel, "../") || strings.EqualFold(stemOf(rel), "readme")) {
		return ""
	}
	for _, other := range []string{"../" + rel, strings.TrimPrefix(rel, "../")} {
		found := Descend(c.s.View, absent.Base, other)
		if found.Kind != files.Regular || found.WrongCase || found.Path == c.file || !files.Within(repositoryOf(c.s.Judged, c.s.Dir), found.Path) {
			continue
		}
		if near != "" {
			return ""
		}
		near = other
	}
	return near
}

// nearest is nearestFile with a cache. It answers only for the first maxGuesses missing files of a text.
func (c *pathCheck) nearest(root string, absent Location) string {
	near, known := c.nearFiles[absent]
	if !known && len(c.nearFiles) < maxGuesses {
		if c.nearFiles == nil {
			c.nearFiles = map[Location]string{}
		}
		near = c.nearestIn(root, absent)
		c.nearFiles[absent] = near
	}
	return near
}

func (c *pathCheck) nearestIn(root string, absent Location) string {
	if root != c.plugin {
		return nearestFile(c.s, root, absent)
	}
	// Several skills of a plugin may have a script of one name, and then a skill means its own.
	candidates := pluginFiles(c.s, root)
	if own := withFileName(bundled(c.s, c.s.Dir), filepath.Base(absent.Path)); len(own) == 1 {
		candidates = []string{path.Join(route(root, c.s.Dir), own[0])}
	}
	return nearestAmong(c.s.View, root, candidates, absent)
}

// nearestFile returns the file of the skill in root that a missing one most likely means, or "". The result is
// relative to the folder in which the missing path starts.
func nearestFile(s *resolve.Skill, root string, absent Location) string {
	return nearestAmong(s.View, root, bundled(s, root), absent)
}

// nearestAmong is nearestFile for some files, which are given relative to root.
func nearestAmong(view *files.View, root string, candidates []string, absent Location) string {
	dir, name := filepath.Split(absent.Path)
	dir = filepath.Clean(dir)
	stem := stemOf(name)
	var siblings []string
	var retyped string
	if view.IsFolder(dir) {
		entries, _ := view.List(dir)
		for _, e := range entries {
			if e.Kind != files.Missing {
				siblings = append(siblings, e.Name)
			}
			if e.Kind == files.Regular && stemOf(e.Name) == stem {
				retyped = e.Name
			}
		}
	}
	var near string
	same := withFileName(candidates, name)
	typo := text.Nearest(name, siblings)
	switch {
	case len(same) == 1 && name != skill.FileName && files.Within(root, absent.Path):
		near = filepath.Join(root, filepath.FromSlash(same[0]))
	case typo != "":
		near = files.Child(dir, typo)
	case retyped != "":
		near = files.Child(dir, retyped)
	default:
		return ""
	}
	rel, _ := filepath.Rel(absent.Base, near)
	return filepath.ToSlash(rel)
}

func stemOf(rel string) string { return strings.TrimSuffix(path.Base(rel), path.Ext(path.Base(rel))) }
