package resolve

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/skill"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

var (
	claudeCodePluginSkills = &shape{depth: 1}
	claudeCodeOneSkill     = &shape{root: rootLoads}
)

func claudeCodeManifest(s *setup, dir, name string) *tree.Node {
	if dir = under(dir, ".claude-plugin"); dir == "" || !s.View.IsFolder(dir) {
		return nil
	}
	return s.manifest(files.Child(dir, name)).root
}

// addClaudeCodePlugins adds the plugins that are installed and that the
// settings name, and those that lie among the user's skills.
func addClaudeCodePlugins(s *setup, policy *claudeCodePolicy) {
	var sources []source
	home := under(claudeCodeHome(s), "plugins")
	markets := s.manifest(under(home, "known_marketplaces.json")).root
	for _, plugin := range s.manifest(under(home, "installed_plugins.json")).root.Get("plugins").Entries() {
		barred, named := policy.plugins[plugin.Key.Text]
		i := slices.IndexFunc(plugin.Value.Elements(), func(install *tree.Node) bool {
			project := install.Get("projectPath").Str()
			return filepath.IsAbs(install.Get("installPath").Str()) && (project == "" || files.Within(project, s.Launch))
		})
		if !named || i < 0 {
			continue
		}
		name, market, _ := strings.Cut(plugin.Key.Text, "@")
		var entry *tree.Node
		for _, e := range claudeCodeManifest(s, markets.Get(market, "installLocation").Str(), "marketplace.json").Get("plugins").Elements() {
			if e.Get("name").Str() == name {
				entry = e
			}
		}
		dir := filepath.Clean(plugin.Value.Items[i].Get("installPath").Text)
		for _, src := range claudeCodePlugin(s, dir, entry) {
			src.bar, src.within = cmp.Or(barred, src.bar), s.View.Real(dir)
			sources = append(sources, src)
		}
	}
	skills := under(claudeCodeHome(s), "skills")
	for _, name := range s.namesIn(skills) {
		dir := files.Child(skills, name)
		// Its own SKILL.md loads as an ordinary skill.
		sources = append(sources, slices.DeleteFunc(claudeCodePlugin(s, dir, nil), func(src source) bool { return src.dir == dir })...)
	}
	// The listing has the commands of all plugins before their skills.
	for _, commands := range []bool{false, true} {
		for _, src := range slices.Backward(sources) {
			if src.shape.commands == commands {
				added := s.add(pluginLayer, src.dir)
				added.shape, added.prefix, added.bar, added.within = src.shape, src.prefix, src.bar, src.within
			}
		}
	}
}

// claudeCodePlugin returns the sources of the plugin in dir, which its own
// manifest describes, or a marketplace's entry, or both.
func claudeCodePlugin(s *setup, dir string, entry *tree.Node) []source {
	manifest := claudeCodeManifest(s, dir, "plugin.json")
	name := cmp.Or(manifest.Get("name").Str(), entry.Get("name").Str())
	var broken *bar
	if path := under(dir, ".claude-plugin", "plugin.json"); name == "" && s.View.IsFile(path) {
		name, broken = filepath.Base(dir), &bar{"is not valid JSON with a name, so its plugin does not load", Place{Path: path, Label: "plugin.json"}}
	}
	if name == "" {
		return nil
	}
	named := func(key string) []string {
		return slices.Concat(pathsIn(dir, manifest.Get(key)), pathsIn(dir, entry.Get(key)))
	}
	skills, usual := named("skills"), files.Child(dir, "skills")
	switch {
	case entry.Get("skills") != nil && filepath.Clean(entry.Get("source").Str()) == ".":
		// Several plugins share the marketplace's folder, and each has only what it lists.
	case len(skills) == 0 && !s.View.IsFolder(usual) && s.View.IsFile(files.Child(dir, skill.FileName)):
		skills = []string{dir}
	default:
		skills = append([]string{usual}, skills...)
	}
	var sources []source
	add := func(dir string, shape *shape) {
		sources = append(sources, source{dir: dir, layer: pluginLayer, shape: shape, prefix: name + ":", bar: broken})
	}
	for _, path := range skills {
		if s.View.IsFile(files.Child(path, skill.FileName)) {
			add(path, claudeCodeOneSkill)
		} else {
			add(path, claudeCodePluginSkills)
		}
	}
	commands := named("commands")
	if len(commands) == 0 {
		commands = []string{files.Child(dir, "commands")}
	}
	for _, path := range commands {
		add(path, claudeCodeCommandFiles)
	}
	return sources
}

// claudeCodePluginOf returns the innermost source that holds a skill, in a
// plugin that need not be installed.
func claudeCodePluginOf(s *setup, path string) *source {
	var sources []source
	for dir := range s.above(path) {
		if !s.View.IsFolder(files.Child(dir, ".claude-plugin")) {
			continue
		}
		market := claudeCodeManifest(s, dir, "marketplace.json")
		for _, entry := range market.Get("plugins").Elements() {
			for _, root := range pathsIn(filepath.Join(dir, market.Get("metadata", "pluginRoot").Str()), entry.Get("source")) {
				if files.Within(root, path) {
					sources = append(sources, claudeCodePlugin(s, root, entry)...)
				}
			}
		}
		sources = append(sources, claudeCodePlugin(s, dir, nil)...)
	}
	var found *source
	for i, src := range sources {
		holds := files.Within(src.dir, path) && !src.shape.commands && (src.shape != claudeCodeOneSkill || src.dir == filepath.Dir(path))
		if holds && (found == nil || len(src.dir) > len(found.dir)) {
			found = &sources[i]
		}
	}
	return found
}

// readClaudeCodePluginID puts a hyphen for each UTF-16 unit that the ID of a
// plugin's skill cannot hold. That of a command can hold any.
func readClaudeCodePluginID(r *reading) {
	const allowed = "-_" + digits
	if r.layer != pluginLayer || isKey(r.id, allowed) {
		return
	}
	var id strings.Builder
	for letter := range strings.SplitSeq(r.id, "") {
		if !isKey(letter, allowed) {
			letter = strings.Repeat("-", text.UTF16.Len(letter))
		}
		id.WriteString(letter)
	}
	r.note(Note{
		Kind: "name-invalid", Span: r.idSpan(), Impact: Alters, Effect: "turn " + text.Quote(r.id) + " into " + text.Quote(id.String()) + " in this skill's ID",
		Cause: "in a plugin, an ID keeps only English letters, digits, _ and -", Advice: "Rename the skill's folder, and its name with it.",
	})
	r.id = id.String()
}
