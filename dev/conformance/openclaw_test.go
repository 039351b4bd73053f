package conformance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestOpenClaw(t *testing.T) {
	conform(t, program{
		runtime: "openclaw", pkg: "openclaw", version: "2026.9.6", node: newNodeVersion,
		folders:     []string{"skills", ".agents/skills"},
		homeFolders: []string{".openclaw/skills", ".agents/skills"},
		habitsSetUp: func(p *project) {
			p.write(`{skills: {limits: {maxCandidatesPerRoot: 9999, maxSkillsLoadedPerSource: 9999, `+
				`maxSkillsInPrompt: 9999, maxSkillsPromptChars: 9999999}}}`, home, ".openclaw/openclaw.json")
		},
		settings: openClawSettings,
		observe:  observeOpenClaw,
		entry:    regexp.MustCompile(`(?s)  <skill>\n    <name>(.*?)</name>.*?\n  </skill>`),
		entryID:  html.UnescapeString,

		reportsHidden: true, order: true, winners: true,
	})
}

// openClawScript asks the program's own modules, since a whole turn of its agent takes many seconds.
const openClawScript = `
import fs from "node:fs";
const [dist, out] = process.argv.slice(1);
async function find(prefix, name) {
	for (const file of fs.readdirSync(dist).filter((file) => file.startsWith(prefix))) {
		const found = Object.values(await import(dist + "/" + file)).find((value) => value?.name === name);
		if (found) return found;
	}
	throw new Error("no module exports " + name);
}
const options = { config: (await import(dist + "/config/config.js")).loadConfig(), agentId: "main" };
const { prompt } = await (await find("workspace-skill-prompt-", "buildSkillSnapshot"))(process.cwd(), options);
const entries = (await find("workspace-skill-loader-", "loadWorkspaceSkills"))(process.cwd(), { ...options, agentSkillFilter: "ignore" });
const skills = entries.map(({ skill }) => ({ id: skill.name, path: skill.filePath, description: skill.description }));
fs.writeFileSync(out, JSON.stringify({ skills, listing: prompt.trim() }));
process.exit(0);
`

func observeOpenClaw(s *sandbox) ([]skill, string) {
	s.Env["PATH"] = cmp.Or(s.Env["PATH"], filepath.Join(s.Root, "no-programs"))
	s.Env["NODE_COMPILE_CACHE"] = filepath.Join(s.Modules, ".cache")
	s.Env["OPENCLAW_PATH_BOOTSTRAPPED"] = "1" // else it adds the system's folders to the PATH
	node, out := filepath.Join(s.Modules, "../node/bin/node"), filepath.Join(s.t.TempDir(), "out.json")
	s.run(node, "--input-type=module", "-e", openClawScript, filepath.Join(s.Modules, "openclaw/dist"), out)
	var got struct {
		Skills  []skill
		Listing string
	}
	readJSON(s.t, out, &got)
	if _, err := os.Stat(filepath.Join(s.Dir, "skills/fresh")); err == nil {
		if sent := openClawTurn(s, node); sent != got.Listing {
			s.t.Fatalf("the model got\n%s\nand the modules gave\n%s", sent, got.Listing)
		}
	}
	return got.Skills, got.Listing
}

// openClawTurn runs the agent once, and returns the listing that its model gets.
func openClawTurn(s *sandbox, node string) string {
	model, state := s.model(openAIChat), filepath.Join(s.Env["HOME"], ".openclaw")
	check(s.t, os.MkdirAll(state, 0o750))
	writeJSON(s.t, filepath.Join(state, "openclaw.json"), json.RawMessage(`{
		"agents": {"defaults": {"workspace": `+toJSON(s.Dir)+`, "model": {"primary": "mock/m"}}},
		"models": {"providers": {"mock": {"baseUrl": "`+model.url+`/v1", "apiKey": "placeholder", "api": "openai-completions",
			"models": [{"id": "m", "name": "m", "contextWindow": 200000}]}}}}`))
	s.run(node, filepath.Join(s.Modules, "openclaw/openclaw.mjs"), "agent", "--local", "--agent", "main", "-m", "hi")
	return model.received(`(?s)The following skills provide.*?</available_skills>`)
}

func openClawSettings(d dice, p *project) {
	state := path.Join(home, ".openclaw")
	if d.chance(20) {
		state, p.env["OPENCLAW_STATE_DIR"] = "state", rootMark+"/state"
		p.source(d, "state/skills")
	}
	// Without a runtime's folder, skillsp would count every skill below as installed.
	p.write("", p.launch, ".openclaw/.keep")
	p.programs = []string{"bin/here", "bin/" + d.pick("gh", "tmux", "curl")}
	p.write("", "bin/plain")
	maps.Copy(p.env, map[string]string{"PATH": rootMark + "/none:" + rootMark + "/bin", "SET": "1", "BLANK": " "})
	gated := path.Join(p.launch, ".agents/skills")
	for i := range 12 {
		id := fmt.Sprintf("gated-%d", i)
		p.write("---\nname: "+id+"\ndescription: "+strings.Repeat("Needs <it> & more. ", 1+d.IntN(20))+"\n"+openClawGates(d)+"---\n",
			cmp.Or(p.links[gated], gated), id, "SKILL.md")
	}
	id := func() string {
		return d.pick(d.pick(p.ids...), fmt.Sprintf("gated-%d", d.IntN(12)), "shared", "weather")
	}
	type object = map[string]any
	load, skills := object{}, object{"entries": object{
		id(): object{"enabled": false}, id(): object{"enabled": d.chance(50)}, id(): object{"apiKey": "placeholder"}, id(): object{"env": object{"UNSET": "1"}},
	}}
	config := object{"skills": skills}
	skills["load"] = load
	if d.chance(50) {
		extra := d.pick("extra", "extra/skills")
		p.source(d, path.Join(home, extra))
		p.write("---\ndescription: Rivals a bundled skill.\n---\n", cmp.Or(p.links[path.Join(home, extra)], path.Join(home, extra)),
			d.pick("weather", "github"), "SKILL.md")
		load["extraDirs"] = []string{d.pick("~", rootMark+"/"+home) + "/" + d.pick(extra, "extra")}
	}
	if d.chance(40) {
		load["allowSymlinkTargets"] = []string{rootMark + "/store"}
	}
	if d.chance(20) {
		config["agents"] = object{"defaults": object{"skills": []string{id(), id(), id(), id()}}}
	}
	if d.chance(25) {
		config["browser"] = object{"evaluateEnabled": false}
	}
	switch n := d.IntN(100); {
	case n < 45:
		// A bundled skill's entry contains the path of the installation, so its length is not known.
		skills["allowBundled"], config["plugins"] = []string{"none"}, object{"enabled": false}
		skills["limits"] = object{"maxSkillsPromptChars": 300 + d.IntN(4000)}
	case n < 65:
		skills["limits"] = object{"maxSkillsInPrompt": d.IntN(30)}
	}
	text := toJSON(config)
	if d.chance(50) {
		text = "// ours\n" + regexp.MustCompile(`"([a-zA-Z]+)":`).ReplaceAllString(strings.TrimSuffix(text, "}"), "$1: ") + ",} // the end"
	}
	p.write(text, state, "openclaw.json")
}

// openClawGates returns a metadata field, in one of the ways in which people write it.
func openClawGates(d dice) string {
	some := func(from ...string) any {
		list := []string{d.pick(from...), d.pick(from...)}[:1+d.IntN(2)]
		if d.chance(15) {
			return strings.Join(list, ", ")
		}
		return list
	}
	keep := func(percent int, all map[string]any) map[string]any {
		for _, key := range slices.Sorted(maps.Keys(all)) {
			if key != "requires" && !d.chance(percent) {
				delete(all, key)
			}
		}
		return all
	}
	manifest := keep(20, map[string]any{
		"os": some("linux", "darwin", "win32", "Linux"), "always": d.chance(70), "primaryEnv": "UNSET", "skillKey": "shared",
		"requires": keep(35, map[string]any{
			"bins": some("here", "here", "absent", "plain"), "anyBins": some("here", "absent"), "env": some("SET", "SET", "UNSET", "BLANK"),
			"config": some("browser.evaluateEnabled", "skills.entries", "channels.discord"),
		}),
	})
	key := d.rarely(20, "openclaw", "clawdbot", "moltbot")
	line := strings.ReplaceAll(toJSON(map[string]any{key: manifest}), `":`, `": `)
	return "metadata:" + d.pick(
		" "+line, "\n  "+line, " '"+line+"'", " |\n  "+line, " "+strings.ReplaceAll(line, `"`, "'"), " "+strings.ReplaceAll(line, `"`, ""),
		" "+strings.Replace(line, ": {", ": {\n  ", 1), " "+regexp.MustCompile(`"(\w+)":`).ReplaceAllString(line, "$1:"),
		"\n  "+key+":\n    requires:\n      bins:\n        - "+d.pick("here", "absent"),
	) + "\n"
}
