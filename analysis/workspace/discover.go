package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/parallel"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/skill"
)

// discovery is the files that a search has found at and below some paths.
type discovery struct {
	*Snapshot
	wanted []fileKind
	found  func(path string)

	mu         sync.Mutex // guards the results until the search returns
	skills     map[string]bool
	others     map[string]bool // the files that get findings of their own; false if excluded
	excluded   map[string]bool // what the configuration has kept out, without the contents of excluded folders
	unreadable []finding.Finding
	empty      []string
}

// pathSearch is the part of a search that covers one of its paths.
type pathSearch struct {
	*discovery
	root   string
	site   *resolve.Site
	hasHit atomic.Bool

	// configs has the configuration of each visited folder where it differs from the parent's. Looking for one in
	// each folder would make the view remember them all. A folder on the way to a source is nil until it is visited.
	configs   map[string]*config.Config
	configsMu sync.RWMutex
}

// checkedKinds are those that a check looks for.
func checkedKinds() []fileKind {
	return slices.DeleteFunc(kinds(), func(k fileKind) bool { return k.subject != itself && k.kind != SkillFile })
}

// discover leaves out the files that are only searched for keys.
func (s *Snapshot) discover(paths []string) *discovery {
	return s.search(slices.DeleteFunc(checkedKinds(), func(k fileKind) bool { return k.kind == SharedFile }), paths, nil)
}

// skillsBelow returns the skill files in a folder, sorted. It is quicker than a search for every kind.
// The caller must not change the result.
func (s *Snapshot) skillsBelow(dir string) []string {
	return s.skillFiles.Get(dir, func(string) []string {
		return s.search(slices.DeleteFunc(kinds(), func(k fileKind) bool { return k.kind != SkillFile }), []string{dir}, nil).skillPaths()
	})
}

// search uses every core. It calls found, which may be nil, once for each skill file as soon as it meets the file.
// The calls are concurrent, and no lock is held during them.
func (s *Snapshot) search(wanted []fileKind, paths []string, found func(path string)) *discovery {
	d := &discovery{Snapshot: s, wanted: wanted, found: found, skills: map[string]bool{}, others: map[string]bool{}, excluded: map[string]bool{}}
	hasHit := make([]bool, len(paths))
	parallel.Each(len(paths), func(i int) {
		p := &pathSearch{discovery: d, root: paths[i]}
		if s.View.IsFolder(p.root) {
			p.folder()
		} else {
			p.file()
		}
		hasHit[i] = p.hasHit.Load()
	})
	for i, path := range paths {
		if !hasHit[i] {
			d.empty = append(d.empty, path)
		}
		d.addConfigOf(path)
	}
	for path := range d.skills {
		d.addConfigOf(path)
	}
	slices.SortFunc(d.unreadable, func(a, b finding.Finding) int { return strings.Compare(a.Path, b.Path) })
	return d
}

func (d *discovery) addConfigOf(path string) {
	if dir := d.configFor(path).Dir; dir != "" {
		d.others[files.Child(dir, config.FileName)] = true
	}
}

// add takes a skill file. It returns the path to give to found, or nothing if the skill is known.
func (p *pathSearch) add(path string) []string {
	path = p.linkedSkill(path)
	p.hasHit.Store(true)
	p.mu.Lock()
	defer p.mu.Unlock()
	isNew := !p.skills[path]
	p.skills[path] = true
	if !isNew || p.found == nil {
		return nil
	}
	return []string{path}
}

// excludes reports whether a configuration keeps a path out, and records it if so.
func (d *discovery) excludes(cfg *config.Config, path string) bool {
	if cfg == nil || !cfg.Excludes(path) {
		return false
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.excluded[path] = true
	return true
}

// addOther takes a file that gets findings of its own, unless it is excluded.
func (p *pathSearch) addOther(path string, excluded bool) {
	if !excluded {
		p.hasHit.Store(true)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.others[path] = p.others[path] || !excluded
}

// addReadme takes the README of a project. It alone does not make a folder one with something to check.
func (p *pathSearch) addReadme(path string, cfg *config.Config) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.others[path] = p.others[path] || cfg == nil || !cfg.Excludes(path)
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
func (p *pathSearch) file() {
	path := p.root
	if p.checkedAs(path).subject == itself {
		p.addOther(path, filepath.Base(path) != config.FileName && p.excludes(p.configFor(path), path))
	} else if owner, ok := p.OwnerPath(path); ok && !p.excludes(p.configFor(path), owner) {
		for _, added := range p.add(owner) {
			p.found(added)
		}
	}
}

func (p *pathSearch) folder() {
	p.site = p.Site(p.root)
	p.configs = map[string]*config.Config{files.Parent(p.root): p.configFor(p.root)}
	var sources []string
	for _, r := range resolve.Runtimes() {
		sources = append(sources, p.site.Sources(r)...)
	}
	sources = slices.DeleteFunc(sources, func(dir string) bool { return !files.Within(p.root, dir) })
	for _, source := range sources {
		for dir := source; dir != p.root; dir = files.Parent(dir) {
			p.configs[dir] = nil
		}
	}
	walker := files.Walker{View: p.View, Way: p.way, Landmark: skill.FileName}
	walker.Search(p.root, p.visit, p.found)
	// A source that the settings name may be in a folder that git ignores.
	for _, dir := range sources {
		if p.configOf(dir) == nil {
			walker.Search(dir, p.visit, p.found)
		}
	}
}

func (p *pathSearch) way(dir string) files.Way {
	way := p.site.WalkRule(dir)
	passedOver := dir != p.root && (p.hasTestData(p.site, p.root, dir) || hasWorktrees(p.site, dir))
	if way == files.Never || passedOver || p.excludes(p.configOf(files.Parent(dir)), dir) {
		return files.Never
	}
	return way
}

// visit takes the entries of a folder, and returns the paths to give to found.
func (p *pathSearch) visit(dir string, entries []files.Entry, err error) (added []string) {
	cfg := p.enterConfig(dir, entries)
	if err != nil {
		p.mu.Lock()
		p.unreadable = append(p.unreadable, analysis.Unreadable(dir, err))
		p.mu.Unlock()
	}
	if len(cfg.Policies) > 0 && p.wants(PolicyFolder) && isPolicyFolder(p.Snapshot, p.site, dir) {
		p.addOther(dir, p.excludes(cfg, dir))
	}
	for _, e := range entries {
		added = append(added, p.entry(cfg, dir, e)...)
	}
	return added
}

func (d *discovery) wants(kind Kind) bool {
	return slices.ContainsFunc(d.wanted, func(k fileKind) bool { return k.kind == kind })
}

// mayBe rules a kind out by what the walk knows of an entry.
func (k *fileKind) mayBe(e files.Entry, cfg *config.Config) bool {
	switch k.kind {
	case PolicyFolder:
		return false
	case PolicyFile:
		return len(cfg.Policies) > 0
	case DeadFolderLink:
		return e.Link
	default:
		return k.fits(e.Name)
	}
}

// configOf returns the configuration of a visited folder. It is nil for an unvisited one on the way to a source.
func (p *pathSearch) configOf(dir string) *config.Config {
	p.configsMu.RLock()
	defer p.configsMu.RUnlock()
	for at := range files.Upward(dir) {
		if cfg, ok := p.configs[at]; ok {
			return cfg
		}
	}
	return nil
}

// enterConfig finds and records the configuration of a folder that is being visited.
func (p *pathSearch) enterConfig(dir string, entries []files.Entry) *config.Config {
	cfg := p.configOf(files.Parent(dir))
	_, own := files.Find(entries, config.FileName)
	if _, top := files.Find(entries, ".git"); own || top || cfg == nil {
		cfg = p.configIn(dir)
	}
	if p.configOf(dir) != cfg {
		p.configsMu.Lock()
		defer p.configsMu.Unlock()
		p.configs[dir] = cfg
	}
	return cfg
}

func (p *pathSearch) entry(cfg *config.Config, dir string, e files.Entry) (added []string) {
	if e.Kind == files.Folder {
		if e.Link && filepath.Base(dir) == "skills" {
			return p.linkedFolder(cfg, files.Child(dir, e.Name))
		}
		return nil
	}
	path := files.Child(dir, e.Name)
	for i := range p.wanted {
		k := &p.wanted[i]
		if !k.mayBe(e, cfg) || !k.is(p.Snapshot, p.site, path) {
			continue
		}
		switch {
		case k.kind == ProjectReadme:
			p.addReadme(path, cfg)
		case k.subject == itself:
			p.addOther(path, p.excludes(cfg, path))
		case !p.excludes(cfg, path):
			return p.add(path)
		}
		break
	}
	return nil
}

// linkedFolder takes a plugin's skill that is outside the project, where no walk finds it.
func (p *pathSearch) linkedFolder(cfg *config.Config, link string) (added []string) {
	path := files.Child(link, skill.FileName)
	if files.Within(p.View.Real(p.site.Project), p.View.Real(link)) || !p.View.IsFile(path) || p.excludes(cfg, path) {
		return nil
	}
	if sk, ok := p.Judged(path); ok && sk.Plugin() != "" {
		return p.add(path)
	}
	return nil
}
