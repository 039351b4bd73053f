package claudecode

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/base/files"
	"skillsp/internal/base/text"
	"skillsp/internal/base/tree"
	"skillsp/resolve/internal/engine"
	"skillsp/resolve/internal/frontmatter"
	"skillsp/resolve/internal/settings"
)

var (
	pluginSkills = &engine.Shape{Depth: 1}
	oneSkill     = &engine.Shape{Root: engine.RootLoads}
	// What a skill meets that lies beside a skills/SKILL.md.
	hiddenByOneSkill = &engine.Shape{Depth: 1, Root: engine.RootHidesTheRest}
)

// addPlugins adds the plugins that are installed and that the
// settings name, and those that lie among the user's skills. It returns their sources of subagents.
func addPlugins(s *engine.Setup, policy *policy) (subagents []*engine.Source) {
	var sources []engine.Source
	home := engine.Under(homeDir(s), "plugins")
	markets := settings.Manifest(s, engine.Under(home, "known_marketplaces.json")).Root
	for _, plugin := range settings.Manifest(s, engine.Under(home, "installed_plugins.json")).Root.Get("plugins").Entries() {
		excluded, named := policy.plugins[plugin.Key.Text]
		i := slices.IndexFunc(plugin.Value.Elements(), func(install *tree.Node) bool {
			project := install.Get("projectPath").Str()
			return filepath.IsAbs(install.Get("installPath").Str()) && (project == "" || files.Within(project, s.Launch))
		})
		if !named || i < 0 {
			continue
		}
		name, market, _ := strings.Cut(plugin.Key.Text, "@")
		from := marketplaceAt(s, markets.Get(market, "installLocation").Str())
		dir := filepath.Clean(plugin.Value.Items[i].Get("installPath").Text)
		p := newPlugin(s, dir, from.File, from.nodes[name])
		if p == nil {
			continue
		}
		for _, src := range p.subagentSources() {
			src.Exclusion, subagents = cmp.Or(excluded, src.Exclusion), append(subagents, src)
		}
		for _, src := range p.sources(s) {
			src.Exclusion, src.Within = cmp.Or(excluded, src.Exclusion), s.View.Real(dir)
			sources = append(sources, src)
		}
	}
	skills := engine.Under(homeDir(s), "skills")
	for _, name := range s.NamesIn(skills) {
		dir := files.Child(skills, name)
		// Its own SKILL.md loads as an ordinary skill.
		if p := lonePlugin(s, dir); p != nil {
			sources = append(sources, slices.DeleteFunc(p.sources(s), func(src engine.Source) bool { return src.Dir == dir })...)
			subagents = append(subagents, p.subagentSources()...)
		}
	}
	// The listing has the commands of all plugins before their skills.
	for _, commands := range []bool{false, true} {
		for _, src := range slices.Backward(sources) {
			if src.Shape.Commands == commands {
				added := s.AddSource(engine.PluginLayer, src.Dir)
				added.Shape, added.Prefix, added.Plugin, added.Exclusion, added.Within = src.Shape, src.Prefix, src.Plugin, src.Exclusion, src.Within
				added.Inline = src.Inline
			}
		}
	}
	return subagents
}

// readPluginID puts a hyphen for each UTF-16 unit that the ID of a
// plugin's skill cannot hold. That of a command can hold any.
func readPluginID(r *frontmatter.File) {
	const allowed = "-_" + frontmatter.Digits
	if r.Layer != engine.PluginLayer || frontmatter.IsKey(r.ID, allowed) {
		return
	}
	var id strings.Builder
	for letter := range strings.SplitSeq(r.ID, "") {
		if !frontmatter.IsKey(letter, allowed) {
			letter = strings.Repeat("-", text.UTF16.Len(letter))
		}
		id.WriteString(letter)
	}
	r.AddNote(engine.Note{
		Kind: "name-invalid", Span: r.IDSpan(), Impact: engine.Alters, Effect: "turn " + text.Quote(r.ID) + " into " + text.Quote(id.String()) + " in this skill's ID",
		Cause: "in a plugin, an ID keeps only English letters, digits, _ and -", Advice: "Rename the skill's folder, and its name with it.",
	})
	r.ID = id.String()
}
