package resolve

import (
	"cmp"
	"slices"

	"skillsp/internal/tree"
)

// openCode models OpenCode 2.2.5.
var openCode = &Runtime{
	Name: "opencode", Title: "OpenCode",
	traits: []Trait{ReadsCatalogs, refusesNull},
	folder: ".opencode", markers: []string{".opencode", "opencode.json", "opencode.jsonc"},
	reads:         []string{".opencode/skills", ".opencode/skill", ".agents/skills", ".claude/skills"},
	settingsFiles: []string{".opencode/opencode.json", ".opencode/opencode.jsonc", "opencode.json", "opencode.jsonc"},
	shape:         openCodeShape(shape{}),
	setUp:         setUpOpenCode,
	parse:         parseOpenCode, dialect: tree.JSYAML, read: readOpenCode,
	merge: mergeByID,
	entry: func(v *Verdict) Entry {
		return v.xmlEntry("  ", "id", v.ID, "name", v.reading.name, "description", v.reading.summary)
	},
	list: listOpenCode,
}

var (
	borrowedByOpenCode = openCodeShape(shape{realRootName: true})   // .claude and .agents
	slashedForOpenCode = openCodeShape(shape{flatNamedByDir: true}) // a path in the settings that ends in a slash
)

func openCodeShape(s shape) *shape {
	s.depth, s.flat, s.root = 6, true, rootHidesTheRest
	s.prefixes, s.ignored = ".", []string{"node_modules", "venv", "__pycache__"}
	return &s
}

func setUpOpenCode(s *setup) {
	s.builtIn("opencode", 455)
	s.builtIn("report", 168)
	s.builtIn("browser", 197)
	chain := openCodeChain(s)
	noProject := s.barIf("OPENCODE_DISABLE_PROJECT_CONFIG", "turns the project's folders off")
	for _, folder := range []string{".claude", ".agents"} {
		var off *bar
		if folder == ".claude" {
			off = cmp.Or(s.barIf("OPENCODE_DISABLE_CLAUDE_CODE_SKILLS", "turns .claude off"), s.barIf("OPENCODE_DISABLE_CLAUDE_CODE", "turns .claude off"))
		}
		s.add(userLayer, s.home(), folder, "skills").bar = off
		for _, dir := range chain {
			if dir != s.world.host.Home {
				s.add(projectLayer, dir, folder, "skills").bar = cmp.Or(off, noProject)
			}
		}
	}
	for _, src := range s.sources {
		src.shape = borrowedByOpenCode
	}
	both := func(layer layer, dir string, off *bar) {
		s.add(layer, dir, "skill").bar = off
		s.add(layer, dir, "skills").bar = off
	}
	both(userLayer, openCodeHome(s), nil)
	for _, dir := range chain {
		both(projectLayer, under(dir, ".opencode"), noProject)
	}
	both(managedLayer, openCodeSystem(s), nil)

	if noProject != nil {
		chain = nil
	}
	all := openCodeSettings(s, chain)
	for _, f := range all {
		addOpenCodeSources(f)
	}
	rules := openCodeRules(all)
	s.govern = func(v *Verdict) { governOpenCode(v, rules) }
	s.steps = openCodeSteps
}

func openCodeSystem(s *setup) string { return s.system("etc/opencode", "etc/opencode", "") }

// openCodeChain returns the folders from the root of the file system, not of
// the repository, down to the launch folder.
func openCodeChain(s *setup) []string {
	if s.world.host.NoHome {
		return slices.DeleteFunc(s.chainFrom(""), func(dir string) bool { return dir == s.world.host.Home && dir != s.Launch })
	}
	return s.chainFrom("")
}

func openCodeHome(s *setup) string {
	return cmp.Or(s.homeFromEnv("OPENCODE_CONFIG_DIR"), under(s.homeFromEnv("XDG_CONFIG_HOME"), "opencode"), s.home(".config", "opencode"))
}

func listOpenCode(s *setup, verdicts []*Verdict) Listing {
	if len(verdicts) == 0 {
		return Listing{}
	}
	slices.SortStableFunc(verdicts, localeCompare)
	return availableSkills(s, verdicts)
}

func openCodeSteps(v *Verdict) []Step {
	if v.source != nil && v.source.remote != nil {
		return []Step{{Name: "reload", Text: "the cached copy stays until the entry's version changes"}}
	}
	return []Step{{Name: "reload", Text: noRestart}}
}
