package resolve

var copilot = &Runtime{
	Name: "copilot", Title: "Copilot",
	folder: ".github", markers: []string{".github/skills"},
	reads: []string{".github/skills", ".agents/skills", ".claude/skills"},
	shape: &shape{depth: 1},
	parse: parseSpec, read: readSpec,
	merge: mergeByID,
	entry: specEntry, list: availableSkills,
}
