package resolve

import (
	"cmp"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"skillsp/internal/tree"
)

// openCode models OpenCode 2.2.5.
var openCode = &Runtime{
	Name: "opencode", Title: "OpenCode",
	traits: []Trait{ReadsCatalogs, refusesNull},
	folder: ".opencode", markers: []string{".opencode", "opencode.json", "opencode.jsonc"},
	reads: []string{".opencode/skills", ".opencode/skill", ".agents/skills", ".claude/skills"},
	shape: &shape{depth: 6, flat: true, root: rootHidesTheRest, prefixes: ".", ignored: []string{"node_modules", "venv", "__pycache__"}},
	setUp: setUpOpenCode,
	parse: parseOpenCode, dialect: tree.JSYAML, read: readOpenCode,
	merge: mergeByID,
	entry: func(v *Verdict) Entry {
		return xmlEntry("  ", "id", v.ID, "name", v.reading.name, "description", v.Description)
	},
	list: listOpenCode,
}

func setUpOpenCode(s *setup) {
	s.builtIn(Listed, "", "opencode", "report")
	s.builtIn(Hidden, "denied by default", "browser")
	chain := openCodeChain(s)
	for _, folder := range []string{".claude", ".agents"} {
		s.add(userLayer, s.home(), folder, "skills")
		for _, dir := range chain {
			if dir != s.world.host.Home {
				s.add(projectLayer, dir, folder, "skills")
			}
		}
	}
	both := func(layer layer, dir string) {
		s.add(layer, dir, "skill")
		s.add(layer, dir, "skills")
	}
	both(userLayer, openCodeHome(s))
	for _, dir := range chain {
		both(projectLayer, under(dir, ".opencode"))
	}
	both(managedLayer, s.system("etc/opencode", "etc/opencode", ""))
}

// openCodeChain returns the folders from the root of the file system, not of
// the repository, down to the launch folder.
func openCodeChain(s *setup) []string {
	if s.world.host.NoHome {
		return slices.DeleteFunc(s.chainFrom(""), func(dir string) bool { return dir == s.world.host.Home && dir != s.Launch })
	}
	return s.chainFrom("")
}

func openCodeHome(s *setup) string {
	return cmp.Or(under(s.homeFromEnv("XDG_CONFIG_HOME"), "opencode"), s.home(".config", "opencode"))
}

// listOpenCode sorts as JavaScript's localeCompare does.
func listOpenCode(s *setup, verdicts []*Verdict) Listing {
	order := collate.New(language.English)
	slices.SortStableFunc(verdicts, func(a, b *Verdict) int { return order.CompareString(a.ID, b.ID) })
	return availableSkills(s, verdicts)
}
