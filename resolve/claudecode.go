package resolve

import (
	"cmp"
	"slices"

	"skillsp/internal/files"
)

// claudeCode is modelled on runs of version 2.1.358.
var claudeCode = &Runtime{
	Name: "claude-code", Title: "Claude Code",
	folder: ".claude", markers: []string{".claude"},
	reads:         []string{".claude/skills"},
	settingsFiles: []string{".claude/settings.json", ".claude/settings.local.json"},
	shape:         &shape{depth: 1, ignored: []string{"synced"}},
	setUp:         setUpClaudeCode,
	parse:         parseClaudeCode, read: readClaudeCode, body: claudeCodeBody,
	merge: mergeClaudeCode,
	entry: claudeCodeEntry, list: listClaudeCode, budgeted: true,
}

var claudeCodeCommandFiles = &shape{depth: 32, commands: true, ignored: []string{"node_modules"}}

// claudeCodeBuiltIn is a skill that ships with Claude Code.
type claudeCodeBuiltIn struct {
	id     string
	length int  // of its text
	yields bool // the budget may take its text
	stays  bool // it comes from a built-in plugin, which disableBundledSkills spares
}

var claudeCodeBuiltIns = []claudeCodeBuiltIn{
	{id: "dataviz", length: 1436}, {id: "update-config", length: 690}, {id: "keybindings-help", length: 228},
	{id: "code-review", length: 1060}, {id: "simplify", length: 176}, {id: "fewer-permission-prompts", length: 163},
	{id: "loop", length: 336}, {id: "claude-api", length: 1170}, {id: "workflow-authoring", length: 230},
	{id: "run", length: 361}, {id: "plugin-authoring", length: 255, stays: true},
	{id: "init", length: 59, yields: true}, {id: "security-review", length: 71, yields: true},
}

func setUpClaudeCode(s *setup) {
	policy := readClaudeCodeSettings(s)
	for _, b := range claudeCodeBuiltIns {
		if s.builtIn(b.id, b.length); !b.stays {
			s.builtIns[len(s.builtIns)-1].source.bar = policy.unbundled
		}
	}
	var projects []string
	for _, dir := range slices.Concat(s.addedDirs(), s.chainBelowHome()) {
		projects = append(projects, under(dir, ".claude"))
	}
	addClaudeCodePlugins(s, policy)
	addAll := func(folder string, shape *shape) {
		add := func(layer layer, dir string, barred *bar) {
			src := s.add(layer, dir, folder)
			src.shape, src.bar = shape, barred
		}
		for _, dir := range projects {
			add(projectLayer, dir, policy.lock)
		}
		add(userLayer, claudeCodeHome(s), policy.lock)
		add(managedLayer, under(claudeCodeSystem(s), ".claude"), nil)
	}
	addAll("commands", claudeCodeCommandFiles)
	addAll("skills", s.runtime.shape)

	s.adopt = func(path string) *source {
		if src := claudeCodePluginOf(s, path); src != nil {
			return src
		}
		if at, ok := s.packagePlace(path); ok {
			return &source{dir: at.dir, rank: lateRank, shape: s.runtime.shape, late: at.base, bar: policy.lock}
		}
		return nil
	}
	s.claims = func(path string) bool { return claudeCodePluginOf(s, path) != nil }
	s.govern, s.steps = policy.govern, claudeCodeSteps
}

func claudeCodeHome(s *setup) string {
	return cmp.Or(s.homeFromEnv("CLAUDE_CONFIG_DIR"), s.home(".claude"))
}

func claudeCodeSystem(s *setup) string {
	return s.system("etc/claude-code", "Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`)
}

// mergeClaudeCode loads a file that is reached twice only once, and then merges by ID.
func mergeClaudeCode(verdicts []*Verdict) {
	sortReversed(verdicts, claudeCodeRising)
	for _, v := range verdicts {
		if dir := v.source.within; dir != "" && v.loads() && !files.Within(dir, v.resolution.View.Real(v.Path)) {
			v.Status, v.Reason = Skipped, "a link leads out of its plugin"
			v.notes = append(v.notes, Note{
				Kind: "skill-not-found", Span: v.reading.idSpan(), Impact: Drops, Effect: skipEffect, Cause: v.Reason, Advice: "Copy the skill into the plugin.",
			})
		}
	}
	scanned := func(v *Verdict) bool { return v.Path != "" && v.loads() }
	lastWins(verdicts, scanned, func(v *Verdict) string { return v.resolution.View.Real(v.Path) })
	for _, v := range verdicts {
		taken := func(other *Verdict) bool { return other != v && other.ID == v.ID && other.loads() }
		if dir := v.source.late; dir != "" && slices.ContainsFunc(v.resolution.namesakes(v.ID), taken) {
			v.ID = files.Show(v.resolution.Launch, dir) + ":" + v.ID
		}
	}
	// The list is made before namesakes are merged, so a skill that is off it keeps no other off.
	offered := func(v *Verdict) bool { return v.Status == Listed && len(v.reading.gates) == 0 }
	lastWins(verdicts, offered, func(v *Verdict) string { return v.ID })
	listed := slices.DeleteFunc(slices.Clone(verdicts), func(v *Verdict) bool { return !offered(v) })
	mergeByID(verdicts)
	for _, v := range listed {
		if winner := v.ShadowedBy; winner != nil {
			v.Status, v.ShadowedBy, v.Reason = Listed, nil, v.resolution.Show(winner.Path)+" ranks higher, but is off the model's list"
		}
	}
}

func claudeCodeSteps(v *Verdict) []Step {
	reload := Step{Name: "reload", Text: noRestart}
	switch v.source.layer {
	case pluginLayer:
		reload.Text = "an edit needs /reload-plugins"
	case projectLayer:
		return []Step{{Name: "trust", Text: "a headless -p run loads it without asking; an interactive run asks whether you trust the folder"}, reload}
	}
	return []Step{reload}
}
