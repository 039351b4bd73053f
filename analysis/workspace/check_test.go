package workspace_test

import (
	"os"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
	"skillsp/schema/rule"
)

const everyReader = `-- .claude/skills/a/SKILL.md --
---
name: a
description: "Sorts mail: all of it" # skillsp-ignore text-lost
allowed-tools: Bash(git log*), Read
paths: ["src/{a,b}/**"]
arguments: [first]
hooks: {PreToolUse: [{hooks: [{type: command, command: x}]}]}
---
<!-- skillsp-ignore-file link-dead -->
Use $1 and !` + "`date`" + `, <use_script path="s.py" /> and [the guide](guide.md#tone).
-- .claude/skills/a/guide.md --
# Tone
[back](SKILL.md)
-- .claude/skills/a/config/schema.yaml --
n: {type: number, default: 1, depends_on: m, description_en: A number}
-- .claude/skills/a/config/config.yaml --
n: 2 # why
-- .agents/skills/b/SKILL.md --
---
name: b
description: >
  Files reports when asked.
---
-- .agents/skills/b/agents/openai.yaml --
policy: {allow_implicit_invocation: false}
-- .claude/skills/index.json --
{"skills": [{"name": "a", "version": "1", "files": ["SKILL.md", "guide.md"]}]}
-- .claude/settings.json --
{"permissions": {"deny": ["Skill(a *)"], "allow": ["Skill(a)"]}, "skillOverrides": {"a": "off"}}
-- .sid-code/settings.json --
{"disabledSkills": ["a"], "permissions": {"ask": ["Skill(b)"]}}
-- opencode.jsonc --
{"skills": ["./x/", "{env:A}"], "permissions": [{"action": "skill", "resource": "a?", "effect": "ask"}]}
-- .codex/config.toml --
[[skills.config]]
name = "b"
enabled = false
-- .gemini/settings.json --
{"skills": {"disabled": ["b"]}}
-- .github/copilot/settings.json --
{"disabledSkills": ["a"], "skillDirectories": ["x"]}
-- .skillsp.yaml --
rules: {body-long: off}
exclude: ["x/**"]
-- .claude/skills/a/evals/a.json --
[{"query": "sort my mail", "should_trigger": true}]
-- .claude-plugin/marketplace.json --
{"name": "shop", "owner": {"name": "Shop"}, "metadata": {"pluginRoot": "."}, "plugins": [{"name": "kit", "source": "./kit", "strict": false, "skills": ["./skills/c"]}]}
-- kit/.claude-plugin/plugin.json --
{"name": "kit", "version": "1.0.0", "skills": ["./skills"], "commands": {"go": {"source": "./commands/go.md"}}, "hooks": {"Stop": []}}
-- kit/.codex-plugin/plugin.json --
{"name": "kit", "skills": "./skills"}
-- kit/hooks/hooks.json --
{"hooks": {"PreToolUse": [{"matcher": "bash|Edit", "hooks": [{"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/skills/c/run.sh\" $TOOL_NAME", "timeout": 5}]}]}}
-- kit/agents/a.md --
---
name: a
description: Helps.
tools: Read, Bash(git *)
skills: [c, kit:c]
---
-- kit/commands/go.md --
---
allowed-tools: Bash(git log:*)
---
!` + "`git log $1 | ${CLAUDE_PLUGIN_ROOT}/skills/c/run.sh`" + `
-- kit/skills/c/SKILL.md --
---
name: c
description: Runs a report when asked. Not for mail; use a.
metadata: {openclaw: {requires: {bins: [git]}}}
---
Run ./run.sh.
-- kit/skills/c/run.sh --
#!/bin/sh
cat "$HOME/a"
-- ~/.openclaw/openclaw.json --
{skills: {entries: {b: {enabled: false,}}, load: {extraDirs: ['~/x']}, limits: {maxSkillsInPrompt: 0x10}}} // why
`

// FuzzCheck gives any text to one reader of users' files, under every runtime.
func FuzzCheck(f *testing.F) {
	archive := txtar.Parse([]byte(everyReader))
	project := fixture.NewProject(f, archive)
	for i, file := range archive.Files {
		f.Add(uint8(i), string(file.Data))
	}
	disk := workspace.New(workspace.Options{Host: project.Host, Runtimes: []string{"all"}, Roots: []string{project.Dir}})
	f.Fuzz(func(t *testing.T, which uint8, src string) {
		path := project.Path(archive.Files[int(which)%len(archive.Files)].Name)
		snapshot := disk.WithBuffers(map[string]string{path: src})
		for _, found := range snapshot.Check([]string{project.Dir}).Findings {
			if span := found.Span; found.Rule == rule.CheckFailed ||
				span.Start < 0 || span.End < span.Start || span.End > len(snapshot.View.Read(found.Path).Text) {
				t.Fatalf("%q in %s gives %+v", src, path, found)
			}
		}
		snapshot.FixAll(path)
	})
}

func TestAFileThatVanishesCostsOneFinding(t *testing.T) {
	const skill = "---\nname: b\ndescription: Sorts mail. Use when asked to.\n---\n[a](gone.md)\n"
	project := fixture.NewProject(t, txtar.Parse([]byte("-- skills/a/SKILL.md --\n-- skills/b/SKILL.md --\n"+skill)))
	snapshot, paths := workspace.New(workspace.Options{Host: project.Host}), []string{project.Dir}
	if err := os.Remove(snapshot.SkillFiles(paths)[0]); err != nil {
		t.Fatal(err)
	}
	found := snapshot.Check(paths).Findings
	if !slices.EqualFunc(found, []string{"file-unreadable", "link-dead"}, func(f finding.Finding, rule string) bool { return f.Rule.Name == rule }) {
		t.Errorf("got %+v", found)
	}
}
