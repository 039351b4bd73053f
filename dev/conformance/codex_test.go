package conformance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var codexEntry = regexp.MustCompile(`(?m)^- (.*?): (?:.* )?\(file: (.*)\)$`)

const codexVersion = "0.177.3"

func TestCodex(t *testing.T) {
	conform(t, program{
		runtime: "codex", pkg: "@openai/codex", version: codexVersion,
		folders:     []string{".agents/skills", ".codex/skills", ".claude/skills"},
		homeFolders: []string{".agents/skills", ".codex/skills"},
		perLaunch:   200,
		settings:    codexSettings,
		observe:     observeCodex,
		entry:       codexEntry,

		reportsHidden: true, order: true, winners: true,
	})
}

type codexSkill struct{ Name, Description, Path, Scope string }

func codexBinary(s *sandbox) string {
	binaries, _ := filepath.Glob(filepath.Join(s.Modules, "@openai/codex-linux-*/vendor/*/bin/codex"))
	if len(binaries) == 0 {
		s.t.Fatal("the package holds no binary for Linux")
	}
	check(s.t, os.MkdirAll(cmp.Or(s.Env["CODEX_HOME"], filepath.Join(s.Env["HOME"], ".codex")), 0o750))
	return binaries[0]
}

func observeCodex(s *sandbox) ([]skill, string) {
	binary := codexBinary(s)
	offline := strings.Fields("-c analytics.enabled=false -c check_for_update_on_startup=false -c features.apps=false")
	var messages []struct{ Content []struct{ Text string } }
	check(s.t, json.Unmarshal([]byte(s.run(binary, append(offline, "debug", "prompt-input", "hi")...)), &messages))
	listing := ""
	for _, m := range messages {
		for _, part := range m.Content {
			if strings.HasPrefix(part.Text, "<skills_instructions>") {
				listing = part.Text
			}
		}
	}
	return inCodexOrder(askCodex(s, binary, offline), listing), listing
}

func askCodex(s *sandbox, binary string, flags []string) []codexSkill {
	server := s.command(binary, append(flags, "app-server")...)
	in, err := server.StdinPipe()
	check(s.t, err)
	out, err := server.StdoutPipe()
	check(s.t, err)
	check(s.t, server.Start())
	replies := json.NewDecoder(out)
	var reply struct {
		ID     int
		Result struct {
			Data []struct{ Skills []codexSkill }
		}
	}
	for i, request := range []string{
		`{"id":1,"method":"initialize","params":{"clientInfo":{"name":"t","version":"0"}}}`,
		`{"method":"initialized"}` + "\n" + `{"id":2,"method":"skills/list","params":{"cwds":[` + toJSON(s.Dir) + `],"forceReload":true}}`,
	} {
		_, err = fmt.Fprintln(in, request)
		check(s.t, err)
		for reply.ID != i+1 {
			check(s.t, replies.Decode(&reply))
		}
	}
	if len(reply.Result.Data) == 0 {
		s.t.Fatal("skills/list failed")
	}
	return reply.Result.Data[0].Skills
}

// inCodexOrder matches skills with the same ID to their own entries. newAnswer pairs them in
// the order of their paths, so an earlier entry's path gets more of a leading "/.".
func inCodexOrder(skills []codexSkill, listing string) (reported []skill) {
	var aliases, listed []string
	for _, root := range regexp.MustCompile("(?m)^- `(r\\d+)` = `(.*)`$").FindAllStringSubmatch(listing, -1) {
		aliases = append(aliases, "\x00"+root[1]+"/", root[2]+"/")
	}
	expand := strings.NewReplacer(append(aliases, "\x00", "")...)
	for _, entry := range slices.Backward(codexEntry.FindAllStringSubmatch(listing, -1)) {
		file, _ := filepath.EvalSymlinks(expand.Replace("\x00" + entry[2])) // a wrong path matches no skill
		listed = append(listed, file)
	}
	for _, s := range skills {
		switch at := slices.Index(listed, s.Path); {
		case s.Scope != "system":
			reported = append(reported, skill{ID: s.Name, Description: s.Description, Path: strings.Repeat("/.", at+1) + s.Path})
		case at >= 0:
			reported = append(reported, skill{ID: s.Name, Description: s.Description})
		}
	}
	return reported
}

func codexSettings(d dice, p *project) {
	dir := path.Join(home, ".codex")
	if d.chance(20) {
		dir = "codex home"
		p.env["CODEX_HOME"] = rootMark + "/" + dir
		p.source(d, path.Join(dir, "skills"))
	}
	config := []string{d.rarely(15, "", `project_root_markers = ["pkg"]`, "project_root_markers = []"), d.pick("", "features.omit_skill_descriptions = false")}
	crowded := d.chance(30)
	if crowded {
		config = append(config[1:], crowdCodex(d, p)...)
	} else {
		config = append(config, d.rarely(25, "", "skills.bundled.enabled = false", "skills.include_instructions = false"))
		p.write("---\ndescription: Has a namesake.\n---\n", p.repo, ".agents/skills", d.pick("imagegen", "review-agent", "plain"), "SKILL.md")
	}
	var skills []string
	for _, file := range slices.Sorted(maps.Keys(p.files)) {
		if path.Base(file) == "SKILL.md" {
			skills = append(skills, file)
		}
	}
	for _, file := range skills {
		if d.chance(25) {
			p.write(saved(d, codexSideFile(d)), path.Dir(file), "agents/openai.yaml")
		}
		// A manifest above the built-in skills renames them, and the harness knows them by ID.
		if d.chance(6) && strings.HasPrefix(file, p.repo+"/") && strings.Contains(path.Dir(file), "/skills/") {
			manifest := d.rarely(30, `{"name": "kit"}`, "{}", "{")
			p.write(manifest, path.Dir(file), d.pick(".", "..", "../.."), d.pick(".claude-plugin", ".codex-plugin", ".cursor-plugin"), "plugin.json")
		}
	}
	rule := func() string {
		name, file := "name = "+toJSON(d.rarely(15, d.pick(p.ids...), "imagegen", "kit:lint")), d.pick(skills...)
		file = "path = " + toJSON(d.rarely(40, rootMark+"/"+file, rootMark+"/"+path.Dir(file),
			"~/../"+file, strings.Repeat("../", strings.Count(dir, "/")+1)+file))
		return "[[skills.config]]\n" + d.pick(name, name, file, file, name+"\n"+file) + "\nenabled = " + d.rarely(25, "false", "true")
	}
	for d.chance(70) {
		config = append(config, rule())
	}
	if d.chance(30) {
		p.write(d.pick("", "features.omit_skill_descriptions = false\n", "skills.bundled.enabled = false\n")+rule()+"\n", p.launch, ".codex/config.toml")
	}
	if !crowded {
		config = append(config, codexInstalls(d, p, dir)...)
	}
	for _, level := range p.levels() {
		config = append(config, "[projects."+toJSON(rootMark+"/"+level)+"]\ntrust_level = \"trusted\"")
	}
	p.write(saved(d, strings.Join(config, "\n")+"\n"), dir, "config.toml")
}

// crowdCodex leaves one source, with more skills than the budget takes. The
// paths of several roots are charged, and those differ from run to run.
func crowdCodex(d dice, p *project) (config []string) {
	maps.DeleteFunc(p.files, func(file, _ string) bool { return strings.Contains(file, "/skills/") })
	clear(p.links)
	for i := range 10 + d.IntN(15) {
		description := strings.Repeat(phrase(d)+" ", 1+d.IntN(4)*d.IntN(25))
		p.write("---\ndescription: "+toJSON(description)+"\n---\n", p.launch, ".agents/skills", fmt.Sprint(d.pick(p.ids...), i), "SKILL.md")
	}
	budget := 40 + d.IntN(5)*d.IntN(200)
	return []string{"skills.bundled.enabled = false",
		d.pick(fmt.Sprint("skills.max_context_tokens = ", budget), fmt.Sprint("model_context_window = ", budget*50))}
}

func codexSideFile(d dice) string {
	return d.rarely(50, "", "interface:\n  display_name: 7\n  brand_color: #123456\n", "interface: hi\n", "interface:\n", "other: [a]\nother: 1\n",
		"interface:\n  short_description: Use when: asked\n", "interface:\n  display_name: [a]\n", "policy: {}\n", "dependencies:\n  tools:\n",
		"dependencies:\n  tools:\n    - type: mcp\n", "dependencies:\n  tools: [git]\n", "dependencies:\n  tools:\n    - oauth: {callbackPort: 70000}\n") +
		"policy:\n  allow_implicit_invocation: " + d.rarely(30, "false", "true", `"false"`, "no", "False", "") + "\n" +
		d.rarely(30, "", "  products: [chatgpt]\n", "  products: [CODEX, atlas]\n", "  products: [api]\n", "  products: []\n", "  products: codex\n")
}
