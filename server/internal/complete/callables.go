package complete

import (
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
	"skillsp/server/internal/describe"
)

// This file proposes the names of skills, commands and subagents.

// What may be before the cursor. The group is what has been typed of the name.
var (
	inSkillRule    = memo.Regexp(`\b` + skill.SkillToolOpening + `([\pL\pN_:-]*)$`)
	inSubagentType = memo.Regexp(skill.SubagentTypeOpening + `([\pL\pN_:-]*)$`)
	inCommand      = memo.Regexp(`(?:^|[\s(` + "`" + text.WidePunctuation + text.UnspacedLetters + `])[/@]([\pL\pN_:-]+)$`)
	// A slash alone starts a name only where it cannot join two words, or follow a piece of code.
	afterSlash = memo.Regexp(`(?:^|[\s(` + text.WidePunctuation + `]|运行|执行|使用|调用)` + "`" + `?/()$`)
)

// namedProposals proposes some skills, and the other skills and commands of the author's plugins.
func namedProposals(snapshot *workspace.Snapshot, path string, span text.Span, skills []*resolve.Verdict) []Proposal {
	return withPluginParts(snapshot, path, span, skillProposals(snapshot.Site(path), span, skills), false)
}

// subagentProposals proposes the subagents of the author's plugins, and then the installed and built-in ones.
func subagentProposals(snapshot *workspace.Snapshot, path string, span text.Span) []Proposal {
	installed := skillProposals(snapshot.Site(path), span, xref.CallablesFor(snapshot, path).Installed(true))
	return append(withPluginParts(snapshot, path, span, nil, true), installed...)
}

// withPluginParts adds each part of the author's plugins once, unless it is proposed already or is the file itself.
// Those of the file's own plugin come first.
func withPluginParts(snapshot *workspace.Snapshot, path string, span text.Span, all []Proposal, subagents bool) []Proposal {
	site, callables := snapshot.Site(path), xref.CallablesFor(snapshot, path)
	proposed, seen := map[string]bool{}, map[string]bool{path: true}
	for _, p := range all {
		proposed[p.Label] = true
	}
	for _, plugin := range callables.AllPlugins() {
		parts, _ := callables.Parts(plugin)
		for _, part := range parts {
			if part.Subagent == subagents && !seen[part.Path] && !proposed[part.ID] {
				p := word(span, SkillKind, part.ID)
				p.Markdown = describe.Callable(site, part)
				all = append(all, p)
			}
			seen[part.Path] = true
		}
	}
	for i, p := range all {
		if slices.ContainsFunc(callables.Own, func(plugin *resolve.Namespace) bool { return strings.HasPrefix(p.Label, plugin.Name+":") }) {
			all[i].origin = ownPlugin
		}
	}
	return all
}
