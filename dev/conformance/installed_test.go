package conformance

import (
	"cmp"
	"fmt"
	"path"
	"strings"
)

// This file adds installed plugins to the layouts of Codex and Copilot, as those programs leave them at home.

// installedKit fills the folder of a plugin with a few skills, whose IDs other plugins and sources may have too.
func (p *project) installedKit(d dice, dir string) {
	for i := range 1 + d.IntN(2)*d.IntN(4) {
		id := d.pick("shared", "shared", d.pick(p.ids...), fmt.Sprint("only-", len(p.files)))
		head := fmt.Sprintf("name: %s\ndescription: Is file %d.\n", id, len(p.files)) + d.rarely(10, "", "disable-model-invocation: true\n")
		p.write("---\n"+head+"---\nDo it.\n", dir, d.rarely(20, "skills", "extra", "skills/group"), fmt.Sprint("skill-", i), "SKILL.md")
	}
}

func kitManifest(d dice, name string) string {
	return d.rarely(8, `{"name":"`+d.rarely(15, name, "other")+`"`+d.rarely(20, "", `,"skills":"./extra"`)+"}", "{}", "{")
}

// codexInstalls writes copies of plugins below Codex's home folder, and returns the tables of config.toml that name them.
func codexInstalls(d dice, p *project, codexHome string) (tables []string) {
	for n := range d.IntN(7) {
		name, market := fmt.Sprint("kit-", n/2), []string{"town", "city"}[n%2]
		for i := range 1 + d.IntN(2) {
			version := d.pick([][]string{{"1.9.0", "2.0.0-rc.1", "local", "0a1b2c"}, {"1.10.0", "2.0.0", "f00d"}}[i]...)
			dir := path.Join(codexHome, "plugins/cache", market, name, version)
			p.installedKit(d, dir)
			p.write(kitManifest(d, name), dir, d.rarely(10, d.pick(".codex-plugin", ".claude-plugin"), "unread"), "plugin.json")
			if d.chance(30) {
				p.write("---\ndescription: Runs.\n---\nGo.\n", dir, "commands/go.md")
				p.write("---\nname: "+d.pick("source-command-go", "shared")+"\ndescription: Runs.\n---\nGo.\n",
					dir, ".codex-plugin/migrated-command-skills/source-command-go/SKILL.md")
			}
			if d.chance(15) {
				p.write("policy:\n  allow_implicit_invocation: false\n", dir, "skills/skill-0/agents/openai.yaml")
			}
		}
		table := fmt.Sprintf("[plugins.\"%s@%s\"]\n", name, market)
		if d.chance(90) {
			tables = append(tables, table+d.rarely(25, "enabled = true", "enabled = false", ""))
		}
		if d.chance(15) {
			p.files[path.Join(p.launch, ".codex/config.toml")] += table + "enabled = " + d.pick("true", "false") + "\n"
		}
	}
	if d.chance(30) {
		tables = append(tables, "[[skills.config]]\nname = \"kit-0:shared\"\nenabled = false")
	}
	return tables
}

// copilotInstalls writes copies of plugins below Copilot's home folder, and a marketplace whose plugins run in place.
// It returns the members of the user's settings and of the project's that name them.
func copilotInstalls(d dice, p *project, copilotHome string) (user, project []string) {
	var records, entries, switches []string
	for _, n := range d.Perm(d.IntN(7)) {
		name, market := fmt.Sprint("kit-", n), d.pick("remote", "remote", "local", "local", "")
		dir := path.Join(copilotHome, "installed-plugins", cmp.Or(market, "_direct"), name)
		if market == "local" {
			dir = path.Join("market", name)
			entries = append(entries, fmt.Sprintf(`{"name":%q,"source":"./%[1]s"}`, name))
		} else {
			record := map[string]any{
				"name": name, "marketplace": market, "installed_at": "2026-01-01T00:00:00Z", "enabled": !d.chance(25), "cache_path": rootMark + "/" + dir,
			}
			if market == "" {
				record["source"] = map[string]string{"source": "local", "path": rootMark + "/gone"}
			}
			records = append(records, toJSON(record))
		}
		p.installedKit(d, dir)
		p.write(kitManifest(d, name), dir, d.rarely(10, d.pick(".plugin", ".claude-plugin"), "unread"), "plugin.json")
		if d.chance(40) {
			p.write(fmt.Sprintf("---\ndescription: Is file %d.\n---\nGo.\n", len(p.files)), dir, "commands", d.pick("go", "go", "lint", "shared")+".md")
		}
		if market != "" && d.chance(90) {
			switches = append(switches, fmt.Sprintf(`"%s@%s":%s`, name, market, d.rarely(15, "true", "false")))
		}
		if market != "" && project == nil && d.chance(15) {
			project = []string{fmt.Sprintf(`"enabledPlugins":{"%s@%s":%s}`, name, market, d.pick("true", "false"))}
		}
	}
	p.write("// This file is managed automatically.\n"+`{"installedPlugins":[`+strings.Join(records, ",")+"]}", copilotHome, "config.json")
	p.write(`{"name":"local","owner":{"name":"Us"},"plugins":[`+strings.Join(entries, ",")+"]}", "market/.claude-plugin/marketplace.json")
	user = []string{`"extraKnownMarketplaces":{"local":{"source":{"source":"directory","path":"` + rootMark + `/market"}}}`}
	if switches != nil {
		user = append(user, `"enabledPlugins":{`+strings.Join(switches, ",")+"}")
	}
	return user, project
}
