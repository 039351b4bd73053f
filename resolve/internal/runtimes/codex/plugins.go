package codex

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/schema/rule"
)

var ownManifest = plugins.Location{Path: ".codex-plugin/plugin.json", Own: true}

var ownMarketplace = plugins.Location{Path: ".agents/plugins/marketplace.json", Own: true}

var manifests = []plugins.Location{
	{Path: "plugin.json", Own: true, Schema: true}, ownManifest,
	{Path: ".claude-plugin/plugin.json"}, {Path: ".cursor-plugin/plugin.json"},
}

var installer = plugins.Installer{AddMarketplace: "codex plugin marketplace add", Install: "codex plugin add"}

var pluginFormat = &plugins.Format{
	Fields: manifestFields, Variables: pluginVariables, Manifests: manifests, Load: loadPlugin, Entries: readEntries, Installer: installer,
	Marketplaces: []plugins.Location{ownMarketplace, {Path: ".claude-plugin/marketplace.json"}},
}

// An install copies the plugin without its symbolic links.
var (
	pluginSkills   = &driver.Shape{Depth: 6, Root: driver.RootLoads, Nested: true, Prefixes: ".", NoLinkedEntries: true, NoLinkedMain: true}
	portableSkills = &driver.Shape{Depth: 1, Prefixes: ".", NoLinkedEntries: true, NoLinkedMain: true}
	pluginCommands = &driver.Shape{Depth: 64, Commands: true, NoLinkedEntries: true}
)

// copiedSkills is for an installed copy, in which Codex follows the links that somebody has added.
var copiedSkills = &driver.Shape{Depth: 6, Root: driver.RootLoads, Nested: true, Prefixes: ".", NoLinkedMain: true}

func loadPlugin(p *plugins.Plugin) {
	m, root := p.Manifest, p.Manifest.Root
	if m.Path == "" && p.IsCopy {
		return // an install writes a manifest if the plugin has none
	}
	if m.Path == "" {
		// The entry serves as the manifest. The notes on this copy of the file are not reported.
		m, root = &plugins.File{File: p.Entry.Marketplace.File.File}, p.Entry.Node
	} else if root != nil {
		checkManifest(p)
	}
	// A plugin without a name takes the name of its installed copy's folder, which is its version.
	version := cmp.Or(root.Get("version").Str(), "local")
	if p.IsCopy {
		version = filepath.Base(p.Dir)
	}
	p.Prefix = cmp.Or(strings.TrimSpace(root.Get("name").Str()), version) + ":"
	if p.Portable {
		if ownManifest.In(p.Setup, p.Dir) { // it adds fields to the portable manifest, but no paths
			own := p.Open(ownManifest)
			own.CheckTypes(own.Root, manifestFields)
			m.Refusal = cmp.Or(m.Refusal, own.Refusal)
		}
		addSkills(p, files.Child(p.Dir, "skills"), portableSkills)
		return
	}
	skills := namedPaths(p, m, root, "skills")
	if skills == nil {
		skills = []string{files.Child(p.Dir, "skills")}
	} else {
		p.Limit = m.Setting(root, "skills")
	}
	if p.IsCopy {
		for _, dir := range append(skills, filepath.Join(p.Dir, migratedFolder)) {
			p.AddSource(dir, copiedSkills, 0)
		}
		return
	}
	for _, dir := range skills {
		addSkills(p, dir, pluginSkills)
	}
	commands := namedPaths(p, m, root, "commands")
	if key := root.Get("commands"); key == nil || key.Is(tree.Null) {
		commands = []string{files.Child(p.Dir, "commands")}
	}
	for _, path := range commands {
		p.AddCommands(path, pluginCommands, 0)
	}
}

func addSkills(p *plugins.Plugin, dir string, shape *driver.Shape) {
	src := p.AddSource(dir, shape, 0)
	rel, _ := files.Below(p.Dir, dir)
	if !p.View.IsFolder(dir) || p.View.Real(dir) == filepath.Join(p.View.Real(p.Dir), rel) {
		return
	}
	folder := message.Path{Full: dir, Shown: rel}
	cause := message.New("%s is reached through a symbolic link, and an install does not copy links", folder)
	src.Exclusion = &driver.Exclusion{Verb: message.New("loses it: %s", cause), By: p.Place(), Reported: p.Manifest.Root != nil}
	if m := p.Manifest; m.Root != nil {
		at := cmp.Or(m.Root.Get("skills"), m.Root.Get("name"), m.Root)
		m.NotePath(at, driver.Note{
			Effect: message.New("load no skill from %s", folder), Cause: cause, Advice: message.New("Put the skills themselves there."),
		})
	}
}

func checkManifest(p *plugins.Plugin) {
	m := p.Manifest
	m.CheckTypes(m.Root, manifestFields)
	if p.Portable {
		declared, author := m.Root.Get("$schema"), m.Root.Get("author")
		known := plugins.SchemaHome + "1.0.0/plugin.schema.json"
		if declared.Text != known {
			m.Refuse(declared.Span, driver.Note{
				Cause: message.New("it knows only version 1.0.0 of this schema"), Advice: message.New("Write %s.", known),
			})
		}
		if author.Is(tree.String) {
			m.Refuse(author.Span, driver.Note{Cause: message.New("author is a string, not a map"), Advice: message.New(`Write {"name": "…"}.`)})
		}
	}
	version := m.Root.Get("version")
	if version.Is(tree.String) && !p.Portable && !isWord(strings.TrimSpace(version.Text), ".+_-") {
		m.Refuse(version.Span, driver.Note{
			Cause:  message.New("a version may contain only English letters, digits and . + _ -"),
			Advice: message.New("Write a version such as 1.0.0."),
		})
	}
	name := m.Root.Get("name")
	switch {
	case name != nil && !name.Is(tree.String) && !name.Is(tree.Null):
	case strings.TrimSpace(name.Str()) == "":
		m.Note(plugins.OpeningBrace(m.Root), driver.Note{
			Rule: rule.FieldMissing, Impact: driver.Alters,
			Effect: message.New("use the version instead of the plugin's name in each ID"),
			Cause:  message.New("the manifest has no name"), Advice: message.New("Add one."),
		})
	case p.Entry != nil && p.Entry.Node.Get("name").Str() != name.Text:
		listed := p.Entry.Node.Get("name")
		m.Refuse(name.Span, driver.Note{
			Cause: message.New("the marketplace calls it %s", text.Quote(listed.Text)), Advice: message.New("Use one name in both."),
			Related: []driver.Place{{Path: p.Entry.Marketplace.Path, Span: listed.Span, Label: message.New("its name in the marketplace")}},
		})
	}
}

func isWord(s, marks string) bool { return s != "" && frontmatter.IsKey(s, marks+frontmatter.Digits) }

// namedPaths returns the paths under a key that Codex accepts, whether or not they exist.
func namedPaths(p *plugins.Plugin, m *plugins.File, root *tree.Node, key string) (paths []string) {
	entries, ok := plugins.Strings(root.Get(key))
	if !ok {
		m.Note(root.Get(key).Span, driver.Note{
			Impact: driver.Alters, Effect: message.New("ignore this value"),
			Cause: message.New("%s is neither a path nor a list of paths", key),
		})
	}
	for _, n := range entries {
		ignored := driver.Note{Impact: driver.Alters, Effect: message.New("ignore this path")}
		switch {
		case slices.Contains(strings.Split(n.Text, "/"), ".."):
			ignored.Cause = message.New("a path may not contain ..")
			ignored.Advice = message.New("Move the files into the plugin.")
		case n.Text == "." || n.Text == "./":
			ignored.Cause = message.New("a path may not name the plugin's own folder")
			ignored.Advice = message.New("Move the files into a folder below it.")
		case !strings.HasPrefix(n.Text, "./"):
			ignored.Cause = message.New("it does not start with ./")
			ignored.Advice = message.New("Write a path relative to the plugin's folder.")
			if p.View.Exists(filepath.Join(p.Dir, n.Text)) {
				ignored.Fixes = m.DotSlashFix(n)
			}
		default:
			path, exists := p.Existing(m, n)
			paths = append(paths, path)
			if exists && key == "skills" && !p.View.IsFolder(path) {
				m.NotePath(n, driver.Note{Cause: message.New("%s is a file", text.Quote(n.Text)), Advice: message.New("Name its folder.")})
				paths[len(paths)-1] = files.Child(path, "skills") // a path that contains nothing, not even that file
			}
			continue
		}
		m.NotePath(n, ignored)
	}
	return paths
}
