package claudecode

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/skill"
)

const (
	pluginFolder    = ".claude-plugin"
	manifestName    = "plugin.json"
	marketplaceName = "marketplace.json"
)

// plugin is a folder as its own manifest describes it, or a marketplace's entry, or both.
type plugin struct {
	dir      string
	name     string        // the prefix of its IDs
	manifest settings.File // it has no root if it is missing or malformed
	market   settings.File // the marketplace that has the entry
	entry    *tree.Node    // or nil

	// These are the folders or single files that it loads. The default ones need not exist.
	skills, commands, agents, hooks []string
	inline                          []driver.Source // the commands whose text is in the manifest

	exclusion *driver.Exclusion // why none of it loads, or nil
	unmet     *driver.Note      // the note on a missing dependency, if that is the reason
}

// newPlugin returns nil if nothing describes the folder.
func newPlugin(s *driver.Setup, dir string, market settings.File, entry *tree.Node) *plugin {
	own := manifestAt(s, dir)
	if own.Path == "" && entry == nil {
		return nil
	}
	manifest := own.Root
	p := &plugin{dir: dir, manifest: own.File, market: market, entry: entry, exclusion: own.refusal}
	p.name = cmp.Or(manifest.Get("name").Str(), entry.Get("name").Str(), filepath.Base(dir))
	named := func(key string) []string {
		return slices.Concat(settings.PathsIn(dir, manifest.Get(key)), settings.PathsIn(dir, entry.Get(key)))
	}
	replaced := func(key string) []string {
		if manifest.Get(key) != nil {
			return named(key)
		}
		return append([]string{files.Child(dir, key)}, named(key)...)
	}
	skills := slices.DeleteFunc(named("skills"), s.View.IsFile)
	usual := files.Child(dir, "skills")
	listed := entry.Get("skills")
	isRoot := entry.Get("source").Str() != "" && filepath.Clean(entry.Get("source").Text) == "."
	switch {
	case isRoot && listed != nil && (len(oneOrMore(listed)) == 0 || slices.ContainsFunc(settings.PathsIn(dir, listed), s.View.Exists)):
		// Several plugins share the marketplace's folder, and each has only what it lists.
	case namesNoSkills(dir, manifest, entry) && !s.View.IsFolder(usual) && s.View.IsFile(files.Child(dir, skill.FileName)):
		skills = append([]string{dir}, skills...)
	default:
		skills = append([]string{usual}, skills...)
	}
	p.skills, p.commands, p.agents = skills, replaced("commands"), replaced("agents")
	for _, command := range manifest.Get("commands").Entries() {
		p.commands = append(p.commands, settings.PathsIn(dir, command.Value.Get("source"))...)
		if command.Value.Get("content").Is(tree.String) {
			p.inline = append(p.inline, driver.Source{Dir: own.Path + "#" + command.Key.Text, Inline: inlineCommand(command.Value)})
		}
	}
	p.hooks = append([]string{filepath.Join(dir, hooksPath)}, settings.PathsIn(dir, manifest.Get("hooks"))...)
	if p.exclusion == nil {
		p.exclusion = p.hooksExclusion(s)
	}
	return p
}

// namesNoSkills reports whether the key skills names nothing, so that a SKILL.md at the root may load.
// An empty list in a manifest prevents that.
func namesNoSkills(dir string, manifest, entry *tree.Node) bool {
	if own := manifest.Get("skills"); own.Is(tree.List) && len(own.Items) == 0 {
		return false
	}
	return len(settings.PathsIn(dir, cmp.Or(manifest, entry).Get("skills"))) == 0
}

// sources returns its folders of skills, then its folders of commands.
func (p *plugin) sources(s *driver.Setup) (sources []driver.Source) {
	for _, path := range p.skills {
		sources = append(sources, p.skillSource(s, path))
	}
	for _, path := range p.commands {
		sources = append(sources, p.source(path, pluginCommandFiles))
	}
	for _, command := range p.inline {
		src := p.source(command.Dir, pluginCommandFiles)
		src.Inline = command.Inline
		sources = append(sources, src)
	}
	return sources
}

func (p *plugin) skillSource(s *driver.Setup, dir string) driver.Source {
	if s.View.IsFile(files.Child(dir, skill.FileName)) {
		return p.source(dir, oneSkill)
	}
	if dir != files.Child(p.dir, "skills") {
		return p.source(dir, oneOrManySkills)
	}
	src := p.source(dir, pluginSkills)
	src.Picked = p.picksSkills(s.View, dir)
	return src
}

// picksSkills reports whether a plugin names skills that the scan of its default folder would not find.
func (p *plugin) picksSkills(view *files.View, usual string) bool {
	const maxChecked = 100 // this function is called for each skill
	return slices.ContainsFunc(p.skills[:min(len(p.skills), maxChecked)], func(listed string) bool {
		if files.Within(usual, listed) {
			return listed != usual && files.Parent(listed) != usual && view.IsFile(files.Child(listed, skill.FileName))
		}
		return !files.Within(listed, usual) && view.IsFolder(listed)
	})
}

func (p *plugin) source(dir string, shape *driver.Shape) driver.Source {
	return driver.Source{Dir: dir, Layer: driver.PluginLayer, Shape: shape, Prefix: p.name + ":", Plugin: p.dir, Exclusion: p.exclusion}
}

type standaloneKey string

// standalonePlugin returns the plugin in a folder as its manifest alone describes it, or nil.
func standalonePlugin(s *driver.Setup, dir string) *plugin {
	if !s.View.IsFolder(files.Child(dir, pluginFolder)) {
		return nil
	}
	return memo.Of(&s.Derived, standaloneKey(dir), func() *plugin { return newPlugin(s, dir, settings.File{Setup: s}, nil) })
}

// inUnreadMarketplace returns a copy of a plugin that does not load, if a marketplace above it is too broken to
// read its entries, or has an entry of the plugin's name whose source is not a folder. Otherwise it returns the plugin.
func inUnreadMarketplace(s *driver.Setup, p *plugin, above []string) *plugin {
	for _, dir := range above {
		m := marketplaceAt(s, dir)
		refusal := m.refusal
		entry := cmp.Or(m.entries[p.name], m.entries[filepath.Base(p.dir)])
		if entry != nil && entry.noFolder {
			refusal = entry.refusal
		} else if m.Root != nil {
			continue
		}
		if refusal != nil && files.Within(dir, p.dir) {
			refused := *p
			refused.exclusion = refusal
			return &refused
		}
	}
	return p
}
