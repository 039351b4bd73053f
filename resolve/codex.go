package resolve

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
)

// codex is modelled on runs of Codex CLI 0.177.3.
var codex = &Runtime{
	Name: "codex", Title: "Codex",
	folder: ".codex", markers: []string{".codex"},
	reads:         []string{".agents/skills", ".codex/skills"},
	settingsFiles: []string{".codex/config.toml"},
	shape:         &shape{depth: 6, root: rootLoads, nested: true, prefixes: ".", realRootName: true, noLinkedMain: true},
	setUp:         setUpCodex,
	parse:         parseCodex, unit: text.CodePoints, strictUTF8: true, read: readCodex,
	merge: mergeCodex,
	entry: func(v *Verdict) Entry { return *v.whole }, list: listCodex, budgeted: true,
}

// setUpCodex adds the sources in the order of Codex's scan. No rank wins an ID.
func setUpCodex(s *setup) {
	config := codexConfigOf(s)
	config.check()
	add := func(layer layer, dir string, rel ...string) {
		if !slices.ContainsFunc(s.sources, func(src *source) bool { return src.dir == under(dir, rel...) }) {
			s.add(layer, dir, rel...)
		}
	}
	for _, dir := range slices.Backward(config.chain) {
		if dir = files.Child(dir, ".codex"); dir != codexHome(s) {
			add(projectLayer, dir, "skills")
		}
	}
	add(userLayer, codexHome(s), "skills")
	add(userLayer, s.home(".agents"), "skills")
	add(managedLayer, codexSystem(s), "skills")
	for _, dir := range config.chain {
		add(projectLayer, dir, ".agents", "skills")
	}
	if _, bundled := config.value("skills", "bundled", "enabled"); !bundled.IsBool(false) {
		s.builtIn("imagegen", 570)
		s.builtIn("openai-docs", 624)
		s.builtIn("skill-creator", 106)
		s.builtIn("skill-installer", 225)
		for _, id := range []string{"create-statusline", "match-settings-to-the-task", "review-agent"} {
			s.builtIn(id, 0).set(Hidden, "it is manual only")
		}
	}
	s.steps = config.steps
}

func codexHome(s *setup) string { return cmp.Or(s.homeFromEnv("CODEX_HOME"), s.home(".codex")) }

func codexSystem(s *setup) string {
	return s.system("etc/codex", "etc/codex", under(s.env("PROGRAMDATA"), "OpenAI", "Codex"))
}

// codexPlace returns the root under which Codex knows a skill, and the way from there.
func codexPlace(v *Verdict) (root, rel string) {
	s := v.resolution.setup
	switch {
	case v.Path == "":
		if root = filepath.Join("~", ".codex", "skills"); codexHome(s) != "" {
			root = s.View.Real(under(codexHome(s), "skills"))
		}
		return filepath.Join(root, ".system"), v.reading.id + "/SKILL.md"
	case v.source.guest != "":
		return filepath.Join(s.View.Real(s.Launch), v.Runtime.reads[0]), v.reading.stem + "/SKILL.md"
	}
	rel, _ = files.Below(v.source.dir, v.Path)
	return s.View.Real(v.source.dir), rel
}

// codexFile returns the path by which Codex tells one skill from another.
func codexFile(v *Verdict) string {
	if v.Path == "" {
		root, rel := codexPlace(v)
		return filepath.Join(root, rel)
	}
	return v.resolution.View.Real(v.Path)
}

// mergeCodex does all that depends on more than a SKILL.md, in Codex's order.
func mergeCodex(verdicts []*Verdict) {
	if len(verdicts) == 0 {
		return
	}
	res := verdicts[0].resolution
	plugins := codexPlugins{res.setup, map[string]string{}}
	for _, v := range verdicts {
		if v.Path != "" && v.loads() {
			dir := files.Parent(codexFile(v))
			v.rename(plugins.prefix(dir) + cmp.Or(v.reading.name, squeeze(filepath.Base(dir))))
			applyCodexSideFile(v)
		} else if v.Path == "" && codexHome(res.setup) != "" {
			v.rename(plugins.prefix(under(codexHome(res.setup), "skills")) + v.reading.id)
		}
	}
	// A file that is reached twice counts where it is found first.
	firstWins(verdicts, codexFile)
	config := codexConfigOf(res.setup)
	enabled := map[string][]*Verdict{}
	for _, v := range verdicts {
		if v.loads() && config.govern(v) {
			enabled[v.ID] = append(enabled[v.ID], v)
		}
	}
	for _, namesakes := range enabled {
		noteCodexNamesakes(namesakes)
	}
	res.hideOmitted()
}

func noteCodexNamesakes(namesakes []*Verdict) {
	const mostShown = 3
	for _, v := range namesakes {
		if len(namesakes) < 2 || v.Path == "" {
			continue
		}
		note := Note{
			Kind: "id-ambiguous", Span: v.reading.idSpan(), Impact: Alters,
			Effect: "select no skill for $" + text.Excerpt(v.ID), Advice: "Rename or remove one of them.",
		}
		var others []string
		for _, other := range namesakes {
			if len(others) == mostShown {
				break
			}
			if other != v {
				others = append(others, cmp.Or(v.resolution.Show(other.Path), "a built-in skill"))
			}
			if other != v && other.Path != "" {
				note.Related = append(note.Related, Place{other.Path, other.reading.idSpan(), "has the same ID"})
			}
		}
		if more := len(namesakes) - 1 - len(others); more > 0 {
			others = append(others, text.Number(more)+" more")
		}
		note.Cause = "it shares that ID with " + text.Join(others, "and")
		v.notes = append(v.notes, note)
	}
}

// codexPlugins remembers the prefix of each folder.
type codexPlugins struct {
	*setup
	prefixes map[string]string
}

// prefix returns the name of the nearest plugin at or above dir, with a colon.
func (p codexPlugins) prefix(dir string) string {
	prefix, known := p.prefixes[dir]
	if known {
		return prefix
	}
	var manifest settings
	for _, folder := range []string{".codex-plugin", ".claude-plugin", ".cursor-plugin"} {
		if path := filepath.Join(dir, folder, "plugin.json"); p.View.IsFolder(files.Parent(path)) && p.View.IsFile(path) {
			manifest = p.manifest(path)
			break
		}
	}
	switch name, parent := manifest.root.Get("name").Str(), files.Parent(dir); {
	case strings.TrimSpace(name) != "":
		prefix = name + ":"
	case manifest.root != nil:
		prefix = filepath.Base(dir) + ":"
	case parent != dir:
		prefix = p.prefix(parent)
	}
	p.prefixes[dir] = prefix
	return prefix
}
