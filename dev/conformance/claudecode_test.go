package conformance

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

const claudeCodeVersion = "2.1.358"

func TestClaudeCode(t *testing.T) {
	conform(t, program{
		runtime: "claude-code", pkg: "@anthropic-ai/claude-code", version: claudeCodeVersion,
		folders:     []string{".claude/skills", ".claude/commands"},
		homeFolders: []string{".claude/skills", ".claude/commands"},
		perLaunch:   100,
		settings:    claudeCodeSettings,
		observe:     observeClaudeCode,
		entry:       regexp.MustCompile(`(?m)^- (.+?)(?: \(\S+\))?(?:: .*)?$(?:\n[^-].*)*`), // a built-in's may have several lines

		order: true, winners: true,
	})
}

// claudeCodeWithModel returns the program, and the mock that it will talk to.
func claudeCodeWithModel(s *sandbox) (string, *model) {
	binary := filepath.Join(s.Modules, "@anthropic-ai/claude-code-linux-"+strings.Replace(runtime.GOARCH, "amd", "x", 1), "claude")
	model := s.model(anthropicMessages)
	s.Env["ANTHROPIC_BASE_URL"], s.Env["ANTHROPIC_API_KEY"], s.Env["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"] = model.url, "dummy", "1"
	return binary, model
}

// It reports no paths, so only the listing shows its skills.
func observeClaudeCode(s *sandbox) ([]skill, string) {
	binary, model := claudeCodeWithModel(s)
	s.run(binary, "-p", "hi")
	return nil, model.received(`The following skills are available for use with the Skill tool:\n(?:\n.+)*`)
}

func claudeCodeSettings(d dice, p *project) {
	user := "home/.claude"
	if d.chance(15) {
		user, p.env["CLAUDE_CONFIG_DIR"] = "config", rootMark+"/config"
		p.source(d, "config/skills")
	}
	skills := path.Join(p.repo, ".claude/skills")
	skills = cmp.Or(p.links[skills], skills)
	for i := range d.IntN(6) {
		id := fmt.Sprintf("long-%d", i)
		p.ids = append(p.ids, id)
		p.write("---\ndescription: "+strings.Repeat(d.pick("Sorts mail. ", "处理文档", "a <b> "), 5+d.IntN(60))+"\n"+
			d.rarely(40, "", "when_to_use: When asked.\n", "paths: src/**\n", "paths: \"**\"\n", "user-invocable: false\n")+"---\nDo it.\n",
			skills, id, "SKILL.md")
	}
	if d.chance(30) {
		p.write("---\ndescription: Replaces a built-in.\n---\n", skills, d.pick("clear", "synced"), "SKILL.md")
	}
	enabled := claudeCodePlugins(d, p, user)
	p.write(claudeCodeConfig(d, p, enabled), user, "settings.json")
	for _, level := range p.levels() {
		for _, name := range []string{"settings.json", "settings.local.json"} {
			if file := path.Join(level, ".claude", name); d.chance(35) && p.files[file] == "" {
				p.write(d.rarely(15, "", "// ours\n", "\ufeff")+claudeCodeConfig(d, p, ""), file)
			}
		}
	}
	if d.chance(35) {
		p.env["SLASH_COMMAND_TOOL_CHAR_BUDGET"] = strconv.Itoa(5500 + d.IntN(2500))
	}
	if d.chance(15) {
		p.env["CLAUDE_CODE_DISABLE_BUNDLED_SKILLS"] = d.pick("1", "true", "0")
	}
}

// claudeCodePlugins installs a plugin from a local marketplace, and returns the settings that enable it.
func claudeCodePlugins(d dice, p *project, user string) string {
	if d.chance(40) {
		return ""
	}
	const dir = "market/kit"
	p.write(`{"name":"shop","owner":{"name":"Ann"},"plugins":[{"name":"kit","source":"./kit"}]}`, "market/.claude-plugin/marketplace.json")
	p.write(`{"name":"kit"`+d.pick("", `,"skills":"./more"`, `,"skills":["./more/"]`)+"}", dir, ".claude-plugin/plugin.json")
	p.source(d, dir+"/skills")
	p.write("---\ndescription: Is one more.\n---\n", dir, "more/extra/SKILL.md")
	if d.chance(50) {
		p.write("---\ndescription: Is a command.\n---\n", dir, "commands", d.pick("go.md", "ns/go.md"))
	}
	const market = `{"source":{"source":"directory","path":"/ROOT/market"},"installLocation":"/ROOT/market","lastUpdated":"2026-01-01T00:00:00Z"}`
	p.write(`{"shop":`+market+"}", user, "plugins/known_marketplaces.json")
	p.write(`{"version":2,"plugins":{"kit@shop":[{"scope":"user","installPath":"/ROOT/`+dir+`","version":"1"}]}}`, user, "plugins/installed_plugins.json")
	return `"enabledPlugins":{"kit@shop":` + d.rarely(15, "true", "false") + "}"
}

func claudeCodeConfig(d dice, p *project, more string) string {
	var members []string
	add := func(percent int, member string) {
		if d.chance(percent) && member != "" {
			members = append(members, member)
		}
	}
	override := func() string {
		return toJSON(d.rarely(15, d.pick(p.ids...), "simplify", "kit:extra")) + ":" +
			toJSON(d.rarely(8, d.pick("on", "name-only", "user-invocable-only", "off"), "hidden"))
	}
	add(100, more)
	add(50, `"skillOverrides":{`+override()+","+override()+"}")
	add(20, `"skillListingBudgetFraction":`+d.pick("0.0002", "0.0023", "0.0025", "0.02"))
	add(15, `"skillListingMaxDescChars":`+d.pick("10", "100", "300"))
	add(10, `"disableBundledSkills":`+d.pick("true", "false"))
	add(30, `"permissions":{"`+d.pick("deny", "ask", "allow")+`":["Skill(`+d.pick(p.ids...)+`)"]}`)
	return "{" + strings.Join(members, ",") + "}"
}
