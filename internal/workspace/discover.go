package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/internal/catalog"
	"skillsp/internal/config"
	"skillsp/internal/files"
	"skillsp/internal/skill"
	"skillsp/resolve"
)

// discovery is what lies at and below some paths.
type discovery struct {
	*Snapshot
	skills     map[string]bool
	settings   map[string]bool // files that get findings of their own
	unreadable []analysis.Finding
	empty      []string
	hits       int
	found      func(path string) // hears of each skill at once; it may be nil
}

func (s *Snapshot) discover(paths []string, found func(path string)) *discovery {
	d := &discovery{Snapshot: s, found: found, skills: map[string]bool{}, settings: map[string]bool{}}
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
			d.settings[files.Child(dir, config.FileName)] = true
		}
	}
	return d
}

func (d *discovery) add(path string) {
	if !d.skills[path] && d.found != nil {
		d.found(path)
	}
	d.skills[path] = true
	d.hits++
}

func (d *discovery) skillPaths() []string { return slices.Sorted(maps.Keys(d.skills)) }

// subjects returns the skills, then the other files that get findings of their own.
func (d *discovery) subjects() []string {
	subjects := d.skillPaths()
	for _, path := range slices.Sorted(maps.Keys(d.settings)) {
		if d.settings[path] {
			subjects = append(subjects, path)
		}
	}
	return subjects
}

// file takes a file that the user named: a bundled one stands for its skill.
func (d *discovery) file(path string) {
	if isSettings(d.Site(path), path) || isCatalog(d.View, path) {
		d.settings[path] = true
	} else if owner, ok := d.Owner(path); ok && !d.configFor(path).Excludes(owner.Path) {
		d.add(owner.Path)
	}
}

func isSettings(site *resolve.Site, path string) bool {
	switch filepath.Ext(path) {
	case ".json", ".jsonc", ".toml":
		return site.IsSettings(path)
	default:
		return filepath.Base(path) == config.FileName
	}
}

func isCatalog(view *files.View, path string) bool {
	_, ok := catalog.At(view, path)
	return ok
}

func (d *discovery) folder(root string) {
	site := d.Site(root)
	seen := map[string]bool{}
	// Looking for a configuration in each folder would have the view remember them all.
	configs := map[string]*config.Config{files.Parent(root): d.configFor(root)}
	walker := files.Walker{View: d.View, Landmark: skill.FileName}
	walker.Way = func(dir string) files.Way {
		if cfg := configs[files.Parent(dir)]; cfg != nil && cfg.Excludes(dir) {
			return files.Never
		}
		return site.Way(dir)
	}
	walker.Visit = func(dir string, entries []files.Entry, err error) {
		cfg := configs[files.Parent(dir)]
		_, own := files.Find(entries, config.FileName)
		if _, top := files.Find(entries, ".git"); own || top || cfg == nil {
			cfg = d.configIn(dir)
		}
		if seen[dir], configs[dir] = true, cfg; err != nil {
			d.unreadable = append(d.unreadable, analysis.Unreadable(dir, err))
		}
		for _, e := range entries {
			d.entry(site, cfg, dir, e)
		}
	}
	walker.Walk(root)
	// A source that the settings name may lie in a folder that git ignores.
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
		return
	}
	switch path := files.Child(dir, e.Name); {
	case isSettings(site, path), isCatalog(d.View, path):
		d.settings[path] = !cfg.Excludes(path)
	case strings.EqualFold(filepath.Ext(e.Name), ".md") && site.IsSkillFile(path) && !cfg.Excludes(path):
		d.add(path)
	}
}
