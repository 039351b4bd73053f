package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// axis is a thing that a user can have many of.
type axis struct {
	name     string
	n        int
	commands []string // those that write come last
	lay      func(l layout, n int)
}

// The commands of the table. Each project has a skill named task-0.
const (
	check       = "check"
	fix         = "check --fix"
	since       = "check --since HEAD"
	list        = "list"
	explain     = "explain task-0"
	summary     = "summary"
	match       = "match report"
	matchLines  = "match -"
	test        = "test"
	audit       = "audit"
	diff        = "diff HEAD"
	pack        = "pack skills/task-0 -o task-0.zip"
	catalog     = "catalog skills"
	rename      = "serve: rename"
	status      = "serve: first status"
	statusOfAll = "serve: first status, all plugins counted"
)

func axes() []axis {
	listing := []string{check, list, explain, summary, match, test, audit, diff, since, fix}
	marketplace := slices.Concat([]string{rename, status, statusOfAll}, listing)
	oneSkill := []string{check, explain, summary, audit, diff, since, pack, catalog, fix}
	return []axis{
		{"skills", 150, listing, func(l layout, n int) { l.skills(".claude/skills/task-%d", n) }},
		{"published skills", 150, []string{check, list, summary, match, test, audit, diff, since, catalog, fix},
			func(l layout, n int) { l.skills("skills/task-%d", n) }},
		{"skills of one name", 100, listing, layout.sameName},
		{"plugins", 200, marketplace, layout.plugins},
		{"plugins with one root", 200, marketplace, layout.sharedRoot},
		{"plugins with skills of one name", 100, []string{rename, check}, layout.pluginsOfOneSkill},
		{"plugins beside installed skills", 100, []string{rename, status, check, summary}, layout.pluginsAndSkills},
		{"subagents", 150, []string{check, list, explain, summary, audit, diff, since, fix}, layout.subagents},
		{"commands", 150, listing, layout.commands},
		{"hooks", 100, []string{check, audit, diff, since}, layout.hooks},
		{"links", 1000, oneSkill, layout.links},
		{"linked documents", 400, oneSkill, layout.documents},
		{"headings", 1500, oneSkill, layout.headings},
		{"sources", 100, listing, layout.sources},
		{"permission rules", 100, []string{check, list, explain, summary, audit, diff, since}, layout.rules},
		{"rules for missing skills", 100, []string{check}, layout.staleRules},
		{"requests", 500, []string{check, matchLines, test}, layout.requests},
		{"changed files", 500, []string{audit, diff, since, pack, catalog}, layout.scripts},
		{"renamed skills", 100, []string{diff, since}, layout.renamed},
	}
}

// layout writes a project. The version, old or new, is written in every file that can change.
type layout struct{ dir, version string }

func (l layout) write(path, content string) {
	write(filepath.Join(l.dir, path), strings.ReplaceAll(content, "VERSION", l.version))
}

// lines repeats a format with the numbers below n.
func lines(n int, format string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.ReplaceAll(format, "%d", fmt.Sprint(i)))
	}
	return out.String()
}

// items returns the same as lines, but for the inside of a JSON list or object.
func items(n int, format string) string { return strings.TrimSuffix(lines(n, format+",\n"), ",\n") }

// description returns a description field. Every tenth one has a problem that --fix repairs.
func description(i int) string {
	when := "Use when"
	if i%10 == 0 {
		when += ":"
	}
	return fmt.Sprintf("description: Prepares VERSION report %d. %s the user asks for it. %s\n", i, when, sentence(rand.New(rand.NewPCG(uint64(i), 1))))
}

func (l layout) skill(folder string, i int, body string) {
	l.write(folder+"/SKILL.md", "---\nname: "+filepath.Base(folder)+"\n"+description(i)+"---\n\n# Report\n\nFill in the form.\n"+body)
	l.write(folder+"/evals/evals.json", fmt.Sprintf(`[{"query": "Prepare report %d", "should_trigger": true}]`, i))
}

func (l layout) skills(folder string, n int) {
	for i := range n {
		l.skill(strings.ReplaceAll(folder, "%d", fmt.Sprint(i)), i, "")
	}
}

func (l layout) sameName(n int) { l.skills(".opencode/skills/team-%d/task-0", n) }

func (l layout) marketplace(n int, entry string) {
	l.write(".claude-plugin/marketplace.json", `{"name": "market", "owner": {"name": "Owner"}, "plugins": [`+items(n, entry)+"]}\n")
}

func (l layout) plugins(n int) { l.pluginsWith("task-%d", n) }

func (l layout) pluginsOfOneSkill(n int) { l.pluginsWith("task-0", n) }

// pluginsAndSkills has a tenth as many installed skills, with which each plugin shares the budget.
func (l layout) pluginsAndSkills(n int) {
	l.plugins(n)
	l.skills(".claude/skills/own-%d", n/10)
}

func (l layout) pluginsWith(skill string, n int) {
	l.marketplace(n, `{"name": "kit-%d", "source": "./plugins/kit-%d"}`)
	for i := range n {
		name := strings.ReplaceAll(skill, "%d", fmt.Sprint(i))
		l.skill(fmt.Sprintf("plugins/kit-%d/skills/%s", i, name), i, "Start with /kit-0:task-0, and then run /"+name+" again.\n")
		l.write(fmt.Sprintf("plugins/kit-%d/.claude-plugin/plugin.json", i), fmt.Sprintf(`{"name": "kit-%d", "version": "1.0.0"}`, i))
	}
}

func (l layout) sharedRoot(n int) {
	l.marketplace(n, `{"name": "kit-%d", "source": "./", "strict": false, "skills": ["./skills/task-%d"]}`)
	l.skills("skills/task-%d", n)
}

func (l layout) subagents(n int) {
	l.skills(".claude/skills/task-%d", 1)
	for i := range n {
		l.write(fmt.Sprintf(".claude/agents/agent-%d.md", i),
			fmt.Sprintf("---\nname: agent-%d\n%stools: Read\nskills: [task-0]\n---\n\nReview the report.\n", i, description(i)))
	}
}

func (l layout) commands(n int) {
	l.skills(".claude/skills/task-%d", 1)
	for i := range n {
		l.write(fmt.Sprintf(".claude/commands/command-%d.md", i), "---\n"+description(i)+"---\n\nReview $ARGUMENTS.\n")
	}
}

func (l layout) hooks(n int) {
	l.skills("skills/task-%d", 1)
	l.write(".claude-plugin/plugin.json", `{"name": "kit"}`)
	entries := items(n, `{"matcher": "mcp__s%d__.*", "hooks": [{"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/scripts/%d.sh\" VERSION"}]}`)
	l.write("hooks/hooks.json", `{"hooks": {"PreToolUse": [`+entries+"]}}\n")
	for i := range n {
		l.write(fmt.Sprintf("scripts/%d.sh", i), "echo VERSION\n")
	}
}

func (l layout) links(n int) {
	l.skill("skills/task-0", 0, lines(n, "\nRead [part %d](references/guide.md), and [its VERSION source](https://example.com/%d).\n"))
	l.write("skills/task-0/references/guide.md", "# Guide\n")
}

func (l layout) documents(n int) {
	l.skill("skills/task-0", 0, lines(n, "- [Part %d](references/part-%d.md)\n"))
	for i := range n {
		l.write(fmt.Sprintf("skills/task-0/references/part-%d.md", i), fmt.Sprintf("# Part\n\nRead the [VERSION part](part-%d.md#part).\n", (i+1)%n))
	}
}

func (l layout) headings(n int) {
	l.skill("skills/task-0", 0, lines(n, "\n## Step %d\n\nRepeat [the VERSION step](#step-%d).\n"))
}

func (l layout) sources(n int) {
	l.write("opencode.json", `{"skills": [`+items(n, `"./teams/team-%d"`)+"]}\n")
	l.skills("teams/team-%d/task-%d", n)
}

// rules writes as many skills as rules, since each rule names one skill.
func (l layout) rules(n int) {
	l.skills(".claude/skills/task-%d", n)
	l.write(".claude/settings.json", `{"permissions": {"allow": [`+items(n, `"Bash(VERSION-%d *)"`)+`], "ask": [`+items(n, `"Skill(task-%d)"`)+"]}}\n")
	l.write("opencode.json", `{"permission": {"skill": {`+items(n, `"task-%d": "ask"`)+"}}}\n")
}

func (l layout) staleRules(n int) {
	l.skills(".opencode/skills/task-%d", n)
	l.write("opencode.json", `{"permission": {"skill": {`+items(n, `"gone-%d": "ask"`)+"}}}\n")
}

func (l layout) requests(n int) {
	l.skills("skills/task-%d", 50)
	l.write("skills/task-0/evals/evals.json", "["+items(n, `{"query": "Prepare report %d for its owner", "should_trigger": true}`)+"]\n")
}

func (l layout) scripts(n int) {
	l.skill("skills/task-0", 0, "")
	for i := range n - 2 { // with the skill's own two, 10 N files just fit in an archive
		l.write(fmt.Sprintf("skills/task-0/scripts/%d.sh", i), fmt.Sprintf("curl https://VERSION-%d.example.com\n", i))
	}
}

func (l layout) renamed(n int) {
	succeed(os.RemoveAll(filepath.Join(l.dir, ".claude")))
	l.skills(".claude/skills/"+l.version+"-%d", n)
}
