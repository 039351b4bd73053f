package copilot

import (
	"cmp"
	"path/filepath"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/schema/skill"
)

var (
	ownManifest    = plugins.Location{Path: ".plugin/plugin.json", Own: true}
	ownMarketplace = plugins.Location{Path: ".plugin/marketplace.json", Own: true}
)

var installer = plugins.Installer{AddMarketplace: "copilot plugin marketplace add", Install: "copilot plugin install", Direct: "copilot --plugin-dir"}

// Many other tools have a plugin.json or marketplace.json in the root, so those files do not select Copilot.
var pluginFormat = &plugins.Format{
	Fields: manifestFields, SkipsBrokenManifest: true, Load: loadPlugin, Entries: readEntries, Installer: installer,
	Manifests: []plugins.Location{
		{Path: "plugin.json", Own: true, Schema: true}, ownManifest, {Path: "plugin.json"},
		{Path: ".github/plugin/plugin.json", Own: true}, {Path: ".claude-plugin/plugin.json"},
	},
	Marketplaces: []plugins.Location{
		ownMarketplace, {Path: ".github/plugin/marketplace.json", Own: true}, {Path: ".claude-plugin/marketplace.json"},
	},
}

var rootSkill = &driver.Shape{Root: driver.RootLoads}

// pluginRank returns a rank below the user's folders, and above those that settings add.
func pluginRank(s *driver.Setup) (rank int) {
	for _, src := range s.Sources {
		if src.Layer == driver.UserLayer && src.Named != (driver.Place{}) {
			rank = src.Rank + 1
		}
	}
	return rank
}

func loadPlugin(p *plugins.Plugin) {
	root, usual, rank := p.Manifest.Root, files.Child(p.Dir, "skills"), pluginRank(p.Setup)
	p.Name = cmp.Or(root.Get("name").Str(), filepath.Base(p.Dir))
	if p.Entry != nil {
		p.Name = p.Entry.Node.Get("name").Str()
	}
	switch {
	case root.Get("skills") != nil && !p.Portable:
		p.Limit = p.Manifest.Setting(root, "skills")
		for _, dir := range namedPaths(p, "skills") {
			p.AddSource(dir, p.Model.Shape, rank)
		}
	case p.Portable || p.View.IsFolder(usual):
		p.AddSource(usual, p.Model.Shape, rank)
	case !p.IsCopy || p.View.IsFile(files.Child(p.Dir, skill.FileName)):
		p.AddSource(p.Dir, rootSkill, rank)
	}
	if p.Portable {
		return
	}
	commands := []string{files.Child(p.Dir, "commands")}
	if root.Get("commands") != nil {
		commands = namedPaths(p, "commands")
	}
	for _, path := range commands {
		p.AddCommands(path, commandFiles, driver.LateRank-len(folders.ProjectChain(p.Machine))-1)
	}
}

// namedPaths returns the paths under a key that exist.
func namedPaths(p *plugins.Plugin, key string) (paths []string) {
	m := p.Manifest
	// A marketplace in a local folder installs the plugin anyway.
	refuse := func(n *tree.Node, note driver.Note) {
		if p.Entry == nil && !p.IsCopy && key == "skills" {
			m.Refuse(n.Span, note)
		} else {
			m.NotePath(n, note)
		}
	}
	value := m.Root.Get(key)
	if listed := value.Get("paths"); listed != nil {
		value = listed
	}
	entries, ok := plugins.Strings(value)
	if !ok {
		refuse(value, driver.Note{Cause: message.New("%s is neither a path nor a list of paths", key)})
	}
	for _, n := range entries {
		if !files.Within(p.Dir, filepath.Join(p.Dir, n.Text)) {
			refuse(n, driver.Note{
				Cause:  message.New("%s is outside the plugin", text.Quote(n.Text)),
				Advice: message.New("Move the files into the plugin."),
			})
			continue
		}
		path, exists := p.Existing(m, n)
		if exists && key == "skills" && !p.View.IsFolder(path) {
			refuse(n, driver.Note{Cause: message.New("%s is a file", text.Quote(n.Text)), Advice: message.New("Name its folder.")})
		} else if exists {
			paths = append(paths, path)
		}
	}
	return paths
}

func readEntries(m *plugins.Marketplace) {
	checkName := func(name *tree.Node) {
		if name.Str() == "" || !frontmatter.IsKey(name.Text, "-."+frontmatter.Digits) {
			m.Refuse(name.Span, driver.Note{
				Cause:  message.New("a name may contain only English letters, digits, hyphens and dots"),
				Advice: message.New("Rename it."),
			})
		}
	}
	if m.Require(m.Root, message.New("the marketplace"), "name", "owner", "plugins") {
		checkName(m.Root.Get("name"))
	}
	for _, entry := range m.Listed() {
		checkName(entry.Get("name"))
		source := entry.Get("source")
		switch {
		case source.Is(tree.String):
			base := m.Dir
			if !strings.HasPrefix(source.Text, "./") {
				base = filepath.Join(base, m.Root.Get("metadata", "pluginRoot").Str())
			}
			m.Add(entry, source, filepath.Join(base, source.Text))
		case source.Get("source").Str() == "local":
			m.Refuse(source.Span, driver.Note{
				Cause: message.New("a local source has to be a plain path"), Advice: message.New("Write the path as a string."),
			})
		}
	}
}
