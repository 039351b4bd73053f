package resolve

var claudeCode = &Runtime{
	Name: "claude-code", Title: "Claude Code",
	folder: ".claude", markers: []string{".claude"},
	reads: []string{".claude/skills"},
	shape: &shape{depth: 1},
	parse: parseSpec, read: readSpec, body: claudeCodeBody,
	merge: mergeByID,
	entry: specEntry, list: availableSkills,
}
