package installed

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/parallel"
	"skillsp/resolve"
	"skillsp/schema/origin"
)

// Skill is one skill or command on the disk, however many links lead to it.
type Skill struct {
	Name   string // a plugin's skill has the plugin's prefix, unless it is also installed in another way
	Path   string // of its file; through a link only if no runtime finds it otherwise
	Plugin resolve.Supplier
	Origin origin.Origin
	Uses   []Use // none if no runtime on the machine looks in its folder

	files       string // its folder, or its file if it has no folder of its own
	description string
	isCommand   bool
	inProject   bool
}

// Use is what one runtime does with a skill, by the path on which the skill gets furthest.
type Use struct {
	*resolve.Verdict
	Tokens int // of its entries in the listing

	files string // as in Skill, but on this path
}

// UsedBy returns the runtimes that load the skill.
func (s *Skill) UsedBy() []*resolve.Runtime { return s.runtimesWith(resolve.Listed, resolve.Hidden) }

func (s *Skill) runtimesWith(statuses ...resolve.Status) (runtimes []*resolve.Runtime) {
	for _, use := range s.Uses {
		if slices.Contains(statuses, use.Status) {
			runtimes = append(runtimes, use.Runtime)
		}
	}
	return runtimes
}

// collection joins the verdicts of all runtimes by the real file.
type collection struct {
	site    *resolve.Site
	host    resolve.Host
	sources map[string]bool
	skills  map[string]*Skill // by real path
}

func newCollection(site *resolve.Site, host resolve.Host) *collection {
	c := &collection{site: site, host: host, sources: map[string]bool{}, skills: map[string]*Skill{}}
	for _, r := range resolve.Runtimes() {
		for _, dir := range site.SkillFolders(r) {
			c.sources[dir] = true
		}
	}
	return c
}

// filesOf never returns a whole folder of skills, although a SKILL.md may be directly in one.
func (c *collection) filesOf(v *resolve.Verdict) string {
	if dir := c.site.FilesOf(v.Path); !v.IsCommand() && !c.sources[dir] {
		return dir
	}
	return v.Path
}

// skillOf returns nil for a built-in skill and for a dead link.
func (c *collection) skillOf(v *resolve.Verdict) *Skill {
	view := c.site.View
	if v.Path == "" || filepath.IsAbs(v.Path) && view.IsDeadLink(v.Path) {
		return nil
	}
	key := c.keyOf(v.Path)
	s := c.skills[key]
	if s == nil {
		s = &Skill{Name: v.ID, isCommand: v.IsCommand()}
		c.skills[key] = s
	}
	if s.Path == "" || v.Path == key {
		s.Path, s.files = v.Path, c.filesOf(v)
	}
	s.Plugin = cmp.Or(s.Plugin, v.Supplier())
	s.description = cmp.Or(s.description, strings.TrimSpace(v.Description))
	return s
}

func (c *collection) keyOf(path string) string {
	if !filepath.IsAbs(path) { // a URL
		return path
	}
	return c.site.View.Real(path)
}

// progress has the statuses from the one that gets furthest.
var progress = []resolve.Status{resolve.Listed, resolve.Hidden, resolve.Shadowed, resolve.Skipped}

func (c *collection) add(survey resolve.Survey) {
	for _, v := range survey.Verdicts {
		s := c.skillOf(v)
		if s == nil || v.SameAs != nil {
			continue
		}
		use := Use{Verdict: v, files: c.filesOf(v)}
		if known := s.useBy(v.Runtime); known == nil {
			s.Uses = append(s.Uses, use)
		} else if slices.Index(progress, v.Status) < slices.Index(progress, known.Status) {
			*known = use
		}
	}
}

func (s *Skill) useBy(r *resolve.Runtime) *Use {
	if i := slices.IndexFunc(s.Uses, func(use Use) bool { return use.Runtime == r }); i >= 0 {
		return &s.Uses[i]
	}
	return nil
}

// addUnread adds the skills that a runtime would load if it were on the machine.
func (c *collection) addUnread(survey resolve.Survey) {
	for _, v := range survey.Verdicts {
		if filepath.IsAbs(v.Path) && !v.IsCommand() && c.site.FilesOf(v.Path) != v.Path && c.site.Owned(v.Path) {
			c.skillOf(v)
		}
	}
}

// addNearMisses adds the skills in a misspelled folder, such as ~/.agent/skill.
func (c *collection) addNearMisses() {
	for _, path := range c.site.NearMisses() {
		if key := c.keyOf(path); c.skills[key] == nil {
			c.skills[key] = &Skill{Path: path, files: files.Parent(path)}
		}
	}
}

// described returns the skills with their names and origins, sorted by name.
func (c *collection) described() []*Skill {
	skills := slices.Collect(maps.Values(c.skills))
	parallel.Each(len(skills), func(i int) { c.describe(skills[i]) })
	prefixPluginSkills(skills)
	slices.SortFunc(skills, func(a, b *Skill) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Path, b.Path)) })
	return skills
}

func (c *collection) describe(s *Skill) {
	if s.isCommand || !filepath.IsAbs(s.Path) {
		return
	}
	view := c.site.View
	fields := resolve.Document(view.Scratch(s.Path).Read(s.Path)).Front.Root
	s.Name = strings.Clone(cmp.Or(strings.TrimSpace(fields.Get("name").Str()), strings.TrimSuffix(filepath.Base(s.files), ".md")))
	if s.Plugin.Name != "" {
		return
	}
	base := c.host.Home
	at := resolve.LaunchFor(view, s.Path)
	s.inProject = files.Within(at, c.site.Launch) && !files.Within(at, c.host.Home)
	if s.inProject {
		base = at
	}
	reader := origin.Reader{View: view, Home: c.host.Home, Env: c.host.Env}
	s.Origin = reader.Of(origin.Skill{Path: s.Path, Fields: fields, Base: base})
}

// prefixPluginSkills keeps the skills of different plugins apart, since many have names such as "setup".
// One keeps its plain name if a skill outside the plugin has the same name and description.
func prefixPluginSkills(skills []*Skill) {
	type identity struct{ name, description string }
	plugins := map[identity][]string{}
	for _, s := range skills {
		id := identity{s.Name, s.description}
		plugins[id] = append(plugins[id], s.Plugin.Name)
	}
	for _, s := range skills {
		isAnother := func(plugin string) bool { return plugin != s.Plugin.Name }
		isShared := s.description != "" && slices.ContainsFunc(plugins[identity{s.Name, s.description}], isAnother)
		if s.Plugin.Name != "" && !s.isCommand && !isShared {
			s.Name = s.Plugin.Name + ":" + strings.TrimPrefix(s.Name, s.Plugin.Name+":")
		}
	}
}
