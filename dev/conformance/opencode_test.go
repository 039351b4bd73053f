package conformance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestOpenCode(t *testing.T) {
	conform(t, program{
		runtime: "opencode", pkg: "@opencode/cli", version: "2.2.5",
		folders:     []string{".opencode/skills", ".opencode/skill", ".agents/skills", ".claude/skills"},
		homeFolders: []string{".config/opencode/skills", ".config/opencode/skill", ".opencode/skills", ".agents/skills", ".claude/skills"},
		perLaunch:   2500, // more would fill the context, and start a compaction
		settings:    openCodeSettings,
		observe:     observeOpenCode,
		entry:       regexp.MustCompile(`(?s)  <skill>\n    <id>(.*?)</id>.*?\n  </skill>`),

		reportsHidden: true, order: true, winners: true, readsCatalogs: true,
	})
}

func observeOpenCode(s *sandbox) ([]skill, string) {
	const server = "http://127.0.0.1:4599"
	binary := filepath.Join(s.Modules, "@opencode/cli-linux-"+strings.Replace(runtime.GOARCH, "amd", "x", 1), "bin/opencode")
	model := s.model(openAIChat)
	s.serveSite()
	config := map[string]json.RawMessage{}
	check(s.t, json.Unmarshal([]byte(cmp.Or(s.Env["OPENCODE_CONFIG_CONTENT"], "{}")), &config))
	config["provider"] = json.RawMessage(`{"mock":{"npm":"@ai-sdk/openai-compatible","options":{"baseURL":"` + model.url + `/v1"},"models":{"m":{}}}}`)
	s.Env["OPENCODE_CONFIG_CONTENT"], s.Env["OPENCODE_SERVER_PASSWORD"] = toJSON(config), "x"
	s.Env["OPENCODE_DISABLE_AUTOUPDATE"], s.Env["OPENCODE_DISABLE_MODELS_FETCH"] = "1", "1"
	check(s.t, s.command(binary, "serve", "--hostname", "127.0.0.1", "--port", "4599").Start())

	get := func(path string, into any) bool {
		request, err := http.NewRequest(http.MethodGet, server+path, nil)
		check(s.t, err)
		request.SetBasicAuth("opencode", "x")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return false
		}
		defer response.Body.Close()
		return response.StatusCode == http.StatusOK && json.NewDecoder(response.Body).Decode(into) == nil
	}
	// Until this plugin is active, the server knows only its built-in skills.
	s.await("the skills", func() bool {
		type plugin struct {
			ID    string
			State struct{ Status string }
		}
		var plugins struct{ Data []plugin }
		return get("/api/plugin", &plugins) &&
			slices.ContainsFunc(plugins.Data, func(p plugin) bool { return p.ID == "opencode.config.skill" && p.State.Status == "active" })
	})
	var skills struct{ Data []skill }
	s.await("the list of skills", func() bool { return get("/api/skill", &skills) })
	s.run(binary, "run", "--server", server, "--title", "t", "-m", "mock/m", "hi")
	return skills.Data, model.received(`(?s)<available_skills>\n.*</available_skills>`)
}

func openCodeSettings(d dice, p *project) {
	dirs := []string{"home/.config/opencode"}
	for _, level := range p.levels() {
		dirs = append(dirs, level, path.Join(level, ".opencode"))
	}
	for _, dir := range dirs {
		for _, name := range []string{"opencode.json", "opencode.jsonc"} {
			if d.chance(25) {
				config := strings.TrimSuffix(openCodeConfig(d, p), "}")
				p.write(d.rarely(25, "", "// ours\n", "\ufeff")+config+d.rarely(25, "}", ",}", ", /* end */ }", ""), dir, name)
			}
		}
	}
	if d.chance(25) {
		p.env["OPENCODE_CONFIG"] = rootMark + "/custom/config.json"
		p.write(openCodeConfig(d, p), "custom/config.json")
	}
	if d.chance(25) {
		p.env["OPENCODE_CONFIG_CONTENT"] = openCodeConfig(d, p)
	}
	for _, name := range []string{"OPENCODE_CONFIG_DIR", "XDG_CONFIG_HOME"} {
		if dir := strings.ToLower(name); d.chance(20) {
			p.env[name] = rootMark + "/" + dir
			dir = path.Join(dir, d.pick("", "opencode"))
			p.source(d, path.Join(dir, "skills"))
			p.write(openCodeConfig(d, p), dir, "opencode.json")
		}
	}
	for _, name := range []string{"CLAUDE_CODE_SKILLS", "CLAUDE_CODE", "EXTERNAL_SKILLS", "PROJECT_CONFIG"} {
		if d.chance(12) {
			p.env["OPENCODE_DISABLE_"+name] = d.pick("1", "true", "1", "0")
		}
	}
	if d.chance(30) {
		p.write("---\ndescription: Replaces a built-in.\n---\n", p.repo, ".agents/skills", d.pick("report", "browser"), "SKILL.md")
	}
}

func openCodeConfig(d dice, p *project) string {
	source := func() string {
		name := fmt.Sprintf("extra-%d", len(p.files))
		places := [][2]string{{"./", p.launch}, {"", p.launch}, {"../", path.Dir(p.launch)}, {"~/", home}, {rootMark + "/opt/", "opt"}, {"{env:HOME}/", home}}
		place := places[d.IntN(len(places))]
		p.source(d, path.Join(place[1], name))
		return d.rarely(15, toJSON(place[0]+name+d.rarely(20, "", "/")), `"./missing"`, `".claude/skills"`, `"~/.agents/skills"`, `".opencode/skill"`, "7")
	}
	pattern := func() string {
		return toJSON(d.rarely(50, d.pick(p.ids...), "*", "review*", "test-?", "only-*1", "*e*", "?eploy"))
	}
	effect := func() string { return toJSON(d.pick("allow", "deny", "deny", "ask")) }
	rule := func() string {
		return `{"action":"` + d.rarely(25, "skill", "sk*", "*", "shell") + `","resource":` + pattern() + `,"effect":` + effect() + "}"
	}
	legacy := func() string {
		return `"permission":{"skill":` + d.rarely(15, "{"+d.some(func() string { return pattern() + ":" + effect() })+"}", effect()) + "}"
	}
	members := []string{`"$schema":"https://opencode.ai/config.json"`}
	if d.chance(50) {
		members = append(members, fmt.Sprintf(d.rarely(25, `"skills":[%s]`, `"skills":{"paths":[%s]}`), d.some(source)))
	}
	if d.chance(40) {
		members = append(members, `"permissions":[`+d.some(rule)+"]")
	}
	if d.chance(20) {
		members = append(members, legacy())
	}
	if d.chance(5) {
		members = append(members, `"tools":{"skill":`+d.pick("true", "false")+"}")
	}
	if agent := d.pick("build", "build", "plan"); d.chance(25) {
		members = append(members, d.pick(`"agents":{"`+agent+`":{"permissions":[`+d.some(rule)+"]}}", `"agent":{"`+agent+`":{`+legacy()+"}}"))
	}
	return "{" + strings.Join(members, ",") + "}"
}
