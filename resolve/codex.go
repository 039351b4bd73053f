package resolve

var codex = &Runtime{
	Name: "codex", Title: "Codex",
	folder: ".codex", markers: []string{".codex"},
	reads: []string{".agents/skills", ".codex/skills"},
	shape: &shape{depth: 1},
	parse: parseSpec, read: readSpec,
	merge: mergeByID,
	entry: specEntry, list: availableSkills,
}
