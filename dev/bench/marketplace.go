package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
)

// The generated marketplace has the proportions of a large published one.
const (
	plugins         = 20
	marketSkills    = 5 * plugins
	marketSubagents = 7 * plugins
	marketCommands  = 3 * plugins
)

// pluginOf returns the plugin of the skill, subagent or command with a number.
func pluginOf(number int) string { return fmt.Sprintf("kit-%02d", number%plugins) }

// marketplace returns a repository of plugins whose skills, subagents, commands and READMEs mention each other.
func (b bench) marketplace() string {
	return b.repository("marketplace", func(dir string, random *rand.Rand) {
		in := func(number int, path string) string { return filepath.Join(dir, "plugins", pluginOf(number), path) }
		var entries []string
		for i := range plugins {
			entries = append(entries, fmt.Sprintf(`{"name": %q, "source": "./plugins/%[1]s", "description": %q}`, pluginOf(i), sentence(random)))
			write(in(i, ".claude-plugin/plugin.json"), fmt.Sprintf(`{"name": %q, "version": "1.0.0", "description": %q}`, pluginOf(i), sentence(random)))
			write(in(i, "README.md"), "# "+pluginOf(i)+"\n"+mentioning(random, i, 8))
		}
		write(filepath.Join(dir, ".claude-plugin", "marketplace.json"),
			`{"name": "market", "owner": {"name": "Owner"}, "plugins": [`+"\n"+strings.Join(entries, ",\n")+"\n]}\n")
		write(filepath.Join(dir, "README.md"), "# Market\n"+mentioning(random, 0, 40))
		for i := range marketSkills {
			writeSkill(random, in(i, "skills"), i, mentioning(random, i, 2))
		}
		for i := range marketSubagents {
			front := fmt.Sprintf("---\nname: agent-%d\ndescription: %s\ntools: Read, Grep, Bash\nskills: [%s]\n---\n",
				i, topicalDescription(random, i), skillName(i%marketSkills))
			write(in(i, fmt.Sprintf("agents/agent-%d.md", i)), front+mentioning(random, i, 10))
		}
		for i := range marketCommands {
			front := fmt.Sprintf("---\ndescription: %s\n---\n\nReview $ARGUMENTS.\n", sentence(random))
			write(in(i, fmt.Sprintf("commands/command-%d.md", i)), front+mentioning(random, i, 6))
		}
	})
}

// mentioning returns sections of about 700 bytes for a file with a number. Every other one names a skill of
// the same plugin and a subagent, and every fourth a skill of any plugin.
func mentioning(random *rand.Rand, number, sections int) string {
	var out strings.Builder
	for n := range sections {
		fmt.Fprintf(&out, "\n## Part %d\n\n%s %s %s\n\n", n, sentence(random), sentence(random), sentence(random))
		for range 4 {
			fmt.Fprintf(&out, "- **%s**: %s\n", pick(random, topics, 1)[0], sentence(random))
		}
		if n%2 == 0 {
			own := skillName(number%plugins + plugins*random.IntN(marketSkills/plugins))
			fmt.Fprintf(&out, "\nRun /%s, and give `docs/plan.md` to @agent-%d.\n", own, random.IntN(marketSubagents))
		}
		if n%4 == 1 {
			other := random.IntN(marketSkills)
			fmt.Fprintf(&out, "\nUse `Skill(%s:%s)`, which runs `${CLAUDE_PLUGIN_ROOT}/skills/%[2]s/scripts/run.py`.\n", pluginOf(other), skillName(other))
		}
	}
	return out.String()
}
