package workspace

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// This file knows which skills a model gets to see together.

// listingKey names the skills of one listing: those that a runtime finds from
// a launch folder, or the skills of a plugin or a collection, which are installed as one.
type listingKey struct {
	runtime *resolve.Runtime
	launch  string
	dir     string // the plugin or the collection; "" for what is installed
	deep    bool   // its skills may be at any depth
}

// listingOf returns the listing that a skill is in. For a skill that is alone, ok is false.
func (s *Snapshot) listingOf(of *resolve.Judged, v *resolve.Verdict) (listingKey, bool) {
	key := listingKey{runtime: v.Runtime, launch: of.Site.Launch}
	if v.Installed() && (of.Plugin() == "" || !s.options.Plugins.isEmpty()) {
		if _, found := slices.BinarySearch(s.pathsIn(key), of.Path); found {
			return key, true
		}
	}
	key.dir, key.deep = collectionDir(of)
	return key, key.dir != ""
}

// collectionDir returns the skill's plugin, else the nearest folder called
// skills, else the folder that contains it. It is "" for a skill that is a whole project.
func collectionDir(of *resolve.Judged) (dir string, deep bool) {
	if plugin := of.Plugin(); plugin != "" {
		return plugin, true
	}
	parent := files.Parent(of.Dir)
	if of.Flat {
		parent = of.Dir
	}
	view := of.View
	if view.Exists(files.Child(of.Dir, ".git")) {
		return "", false
	}
	for dir := range files.Upward(parent) {
		inProject := files.Within(of.Site.Project, dir)
		if filepath.Base(dir) == "skills" && (inProject || dir == parent) {
			return dir, true
		}
		if !inProject || view.Exists(files.Child(dir, skill.FileName)) {
			break // what a skill bundles is an example
		}
	}
	if files.Within(of.Site.Project, parent) {
		return parent, false
	}
	return "", false
}

// shipTogether reports whether another skill in the folder of a plugin or a
// collection is installed with one. A folder may contain several of either.
func shipTogether(of *resolve.Judged, v *resolve.Verdict, other *resolve.Judged) bool {
	ours, _ := SplitID(v.ID)
	theirs, _ := SplitID(other.Verdicts[0].ID)
	here, _ := collectionDir(of)
	there, _ := collectionDir(other)
	return here == there && (of.Plugin() == "" || ours == theirs)
}

// membersOf returns the skill files that may be in a listing, whatever their content is, sorted.
func (s *Snapshot) membersOf(key listingKey) (paths []string) {
	site := s.world.Site(key.launch)
	switch {
	case key.dir == "":
		for _, v := range site.Launched(key.runtime, nil).Verdicts {
			paths = append(paths, v.Path)
		}
	case key.deep:
		paths = slices.Clone(s.skillsBelow(key.dir))
	default:
		entries, _ := s.View.List(key.dir)
		for _, e := range entries {
			if path := files.Child(files.Child(key.dir, e.Name), skill.FileName); e.Kind == files.Folder && s.View.IsFile(path) {
				paths = append(paths, path)
			}
		}
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		if !filepath.IsAbs(path) || !site.IsSkillFile(path) {
			return true
		}
		if key.dir == "" {
			return false
		}
		cfg := s.configFor(path)
		named := s.named(cfg.RuntimesFor(path))
		return cfg.Excludes(path) || len(named) > 0 && !slices.Contains(named, key.runtime)
	})
	slices.Sort(paths)
	return slices.Compact(paths)
}

// unreadInCollection estimates how many skills have yet to be read before one can be compared with them.
func (s *Snapshot) unreadInCollection(of *resolve.Judged) int {
	dir, deep := collectionDir(of)
	if dir == "" || slices.ContainsFunc(of.Verdicts, (*resolve.Verdict).Installed) {
		return 0 // Judged.UnreadCount counts those
	}
	for _, v := range of.Verdicts {
		if v.Status == resolve.Listed && !s.descriptionIndexOf(listingKey{v.Runtime, of.Site.Launch, dir, deep}).IsBuilt() {
			entries, _ := s.View.List(dir)
			return len(entries)
		}
	}
	return 0
}
