// Package codex models Codex CLI: how it finds, reads and lists skills and plugins.
// It knows nothing about the engine or about other runtimes.
package codex

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/body"
	"skillsp/resolve/internal/driver/frontmatter"
)

// Runtime is modelled on runs of Codex CLI 0.177.3.
var Runtime = &driver.Model{
	Name: "codex", Title: "Codex",

	Names:            []string{"codex"},
	DropsPluginLinks: true, SendsWholeFile: true,
	Folder: ".codex", Markers: []string{".codex"},
	Reads:         []string{".agents/skills", ".codex/skills"},
	SettingsFiles: []string{".codex/config.toml"},
	Shape:         &driver.Shape{Depth: 6, Root: driver.RootLoads, Nested: true, Prefixes: ".", RealRootName: true, NoLinkedMain: true},
	Parts:         pluginFormat.Parts(),
	SetUp:         setUp,
	Read:          reader.Read,
	Loads:         loads,
	Porting:       portingFacts,
	Prompting: driver.Prompting{
		Commands: slashCommands,
		Sigil:    "$", Files: []string{"AGENTS.md", "AGENTS.override.md"},
		Manifest: ".codex-plugin", PluginFolders: []string{".codex-plugin"},
	},
	Fields: skillFields,
}

var reader = &frontmatter.Reader{Parse: parse, Unit: text.CodePoints, StrictUTF8: true, Interpret: read}

// setUp adds the sources in the order in which Codex scans them. If skills share an ID, none of them wins.
func setUp(s *driver.Setup) {
	config := readConfig(s)
	config.check()
	add := func(layer driver.Layer, dir string, rel ...string) {
		if !slices.ContainsFunc(s.Sources, func(src *driver.Source) bool { return src.Dir == driver.Under(dir, rel...) }) {
			s.AddSource(layer, dir, rel...)
		}
	}
	for _, dir := range slices.Backward(config.chain) {
		dir = files.Child(dir, ".codex")
		if dir != homeDir(s) {
			add(driver.ProjectLayer, dir, "skills")
		}
	}
	add(driver.UserLayer, homeDir(s), "skills")
	add(driver.UserLayer, s.Home(".agents"), "skills")
	add(driver.ManagedLayer, systemDir(s), "skills")
	s.AddStore(cacheDir(s))
	config.addInstalledPlugins()
	for _, dir := range config.chain {
		add(driver.ProjectLayer, dir, ".agents", "skills")
	}
	_, bundled := config.value("skills", "bundled", "enabled")
	if !bundled.IsBool(false) {
		s.AddBuiltIn("imagegen", 570)
		s.AddBuiltIn("openai-docs", 624)
		s.AddBuiltIn("skill-creator", 106)
		s.AddBuiltIn("skill-installer", 225)
		for _, id := range []string{"create-statusline", "match-settings-to-the-task", "review-agent"} {
			s.AddBuiltIn(id, 0).Summary.LowerStatus(driver.Hidden, message.New("it is manual only"))
		}
	}
	s.AddStore(homeDir(s), ".tmp")              // its clones of marketplaces
	s.AddStore(homeDir(s), "skills", ".system") // the built-in skills
	pluginFormat.SetUp(s)
	s.Identify, s.Merge = (&pluginPrefixes{Setup: s}).identify, config.merge
	s.Lister = driver.Lister{Order: order, Fit: config.fit, Omits: true}
	s.BodyNotes, s.Steps = body.VariableNotes, config.steps
}

func homeDir(s *driver.Setup) string { return cmp.Or(s.HomeFromEnv("CODEX_HOME"), s.Home(".codex")) }

func systemDir(s *driver.Setup) string {
	return s.System("etc/codex", "etc/codex", driver.Under(s.Getenv("PROGRAMDATA"), "OpenAI", "Codex"))
}

// placeOf returns the root under which Codex knows a skill, and the skill's path below that root.
func placeOf(d *driver.Draft) (root, rel string) {
	s := d.Setup
	switch {
	case d.Path == "":
		root = filepath.Join("~", ".codex", "skills")
		if homeDir(s) != "" {
			root = s.View.Real(driver.Under(homeDir(s), "skills"))
		}
		return filepath.Join(root, ".system"), d.Summary.ID + "/SKILL.md"
	case d.Source.Uninstalled != "":
		return filepath.Join(s.View.Real(s.Launch), d.Setup.Model.Reads[0]), d.Summary.Stem + "/SKILL.md"
	}
	rel, _ = files.Below(d.Source.Dir, d.Path)
	return s.View.Real(d.Source.Dir), rel
}

// realFile returns the path by which Codex distinguishes one skill from another.
func realFile(d *driver.Draft) string {
	if d.Path == "" {
		root, rel := placeOf(d)
		return filepath.Join(root, rel)
	}
	return d.Setup.View.Real(d.Path)
}
