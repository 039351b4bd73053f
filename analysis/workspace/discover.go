package workspace

import (
	"maps"
	"path/filepath"
	"slices"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/skill"
)

// discovery is the files that a search has found at and below some paths.
type discovery struct {
	*Snapshot
	wanted     []fileKind
	skills     map[string]bool
	others     map[string]bool // the files that get findings of their own; false if excluded
	excluded   map[string]bool // what the configuration has kept out, without the contents of excluded folders
	unreadable []finding.Finding
	empty      []string
	hits       int
	found      func(path string) // is called as soon as a skill is found; it may be nil
}

// checkedKinds are those that a check looks for.
func checkedKinds() []fileKind {
	return slices.DeleteFunc(kinds(), func(k fileKind) bool { return k.check == nil })
}

// discover leaves out the files that are only searched for keys.
func (s *Snapshot) discover(paths []string) *discovery {
	return s.search(slices.DeleteFunc(checkedKinds(), func(k fileKind) bool { return k.kind == SharedFile }), paths, nil)
}

// skillsBelow returns the skill files in a folder, sorted. It is quicker than a search for every kind.
func (s *Snapshot) skillsBelow(dir string) []string {
	return slices.Clone(s.walks.Get("skills in "+dir, func(string) []string {
		return s.search(slices.DeleteFunc(kinds(), func(k fileKind) bool { return k.kind != SkillFile }), []string{dir}, nil).skillPaths()
	}))
}

func (s *Snapshot) search(wanted []fileKind, paths []string, found func(path string)) *discovery {
	d := &discovery{Snapshot: s, wanted: wanted, found: found, skills: map[string]bool{}, others: map[string]bool{}, excluded: map[string]bool{}}
	for _, path := range paths {
		before := d.hits
		if s.View.IsFolder(path) {
			d.folder(path)
		} else {
			d.file(path)
		}
		if d.hits == before {
			d.empty = append(d.empty, path)
		}
	}
	for _, path := range slices.Concat(paths, d.skillPaths()) {
		if dir := s.configFor(path).Dir; dir != "" {
			d.others[files.Child(dir, config.FileName)] = true
		}
	}
	return d
}

func (d *discovery) add(path string) {
	path = d.linkedSkill(path)
	if !d.skills[path] && d.found != nil {
		d.found(path)
	}
	d.skills[path] = true
	d.hits++
}

// excludes reports whether a configuration keeps a path out, and records it if so.
func (d *discovery) excludes(cfg *config.Config, path string) bool {
	if cfg == nil || !cfg.Excludes(path) {
		return false
	}
	d.excluded[path] = true
	return true
}

// addOther takes a file that gets findings of its own, unless it is excluded.
func (d *discovery) addOther(path string, excluded bool) {
	d.others[path] = !excluded
	if !excluded {
		d.hits++
	}
}

func (d *discovery) skillPaths() []string { return slices.Sorted(maps.Keys(d.skills)) }

// subjects returns the skills, then the other files that get findings of their own.
func (d *discovery) subjects() []string {
	subjects := d.skillPaths()
	for _, path := range slices.Sorted(maps.Keys(d.others)) {
		if d.others[path] {
			subjects = append(subjects, path)
		}
	}
	return subjects
}

// file takes a file that the user named: a bundled one stands for its skill.
func (d *discovery) file(path string) {
	if d.checkedAs(path).subject == itself {
		d.addOther(path, filepath.Base(path) != config.FileName && d.excludes(d.configFor(path), path))
	} else if owner, ok := d.Owner(path); ok && !d.excludes(d.configFor(path), owner.Path) {
		d.add(owner.Path)
	}
}

func (d *discovery) folder(root string) {
	site := d.Site(root)
	seen := map[string]bool{}
	// Looking for a configuration in each folder would make the view remember them all.
	configs := map[string]*config.Config{files.Parent(root): d.configFor(root)}
	walker := files.Walker{View: d.View, Landmark: skill.FileName}
	walker.Way = func(dir string) files.Way {
		way := site.WalkRule(dir)
		passedOver := dir != root && (d.hasTestData(site, root, dir) || hasWorktrees(site, dir))
		if way == files.Never || passedOver || d.excludes(configs[files.Parent(dir)], dir) {
			return files.Never
		}
		return way
	}
	walker.Visit = func(dir string, entries []files.Entry, err error) {
		cfg := configs[files.Parent(dir)]
		_, own := files.Find(entries, config.FileName)
		if _, top := files.Find(entries, ".git"); own || top || cfg == nil {
			cfg = d.configIn(dir)
		}
		seen[dir] = true
		configs[dir] = cfg
		if err != nil {
			d.unreadable = append(d.unreadable, analysis.Unreadable(dir, err))
		}
		for _, e := range entries {
			d.entry(site, cfg, dir, e)
		}
	}
	walker.Walk(root)
	// A source that the settings name may be in a folder that git ignores.
	for _, r := range resolve.Runtimes() {
		for _, dir := range site.Sources(r) {
			if files.Within(root, dir) && !seen[dir] {
				walker.Walk(dir)
			}
		}
	}
}

func (d *discovery) entry(site *resolve.Site, cfg *config.Config, dir string, e files.Entry) {
	if e.Kind == files.Folder {
		if e.Link && filepath.Base(dir) == "skills" {
			d.linkedFolder(site, cfg, files.Child(dir, e.Name))
		}
		return
	}
	for _, k := range d.wanted {
		if !k.fits(e.Name) || k.kind == DeadFolderLink && !e.Link {
			continue
		}
		if path := files.Child(dir, e.Name); k.is(d.Snapshot, site, path) {
			if k.subject == itself {
				d.addOther(path, d.excludes(cfg, path))
			} else if !d.excludes(cfg, path) {
				d.add(path)
			}
			return
		}
	}
}

// linkedFolder takes a plugin's skill that is outside the project, where no walk finds it.
func (d *discovery) linkedFolder(site *resolve.Site, cfg *config.Config, link string) {
	path := files.Child(link, skill.FileName)
	if files.Within(d.View.Real(site.Project), d.View.Real(link)) || !d.View.IsFile(path) || d.excludes(cfg, path) {
		return
	}
	if sk, ok := d.Skill(path); ok && sk.Plugin() != "" {
		d.add(path)
	}
}
