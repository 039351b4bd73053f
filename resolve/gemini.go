package resolve

var geminiCLI = &Runtime{
	Name: "gemini-cli", Title: "Gemini CLI",
	folder: ".gemini", markers: []string{".gemini"},
	reads: []string{".gemini/skills", ".agents/skills"},
	shape: &shape{depth: 1},
	parse: parseSpec, read: readSpec,
	merge: mergeByID,
	entry: specEntry, list: availableSkills,
}
