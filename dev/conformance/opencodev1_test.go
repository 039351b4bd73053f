package conformance

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

func TestOpenCodeV1(t *testing.T) {
	conform(t, program{
		runtime: "opencode-v1", pkg: "opencode-ai", version: "1.19.5",
		folders:     []string{".opencode/skills", ".opencode/skill", ".agents/skills", ".claude/skills"},
		homeFolders: []string{".config/opencode/skills", ".config/opencode/skill", ".opencode/skills", ".agents/skills", ".claude/skills"},
		fewer:       5,
		settings:    openCodeV1Settings,
		observe:     observeOpenCodeV1,
		entry:       regexp.MustCompile(`(?s)  <skill>\n    <name>(.*?)</name>.*?\n  </skill>`),

		reportsHidden: true, order: true,
	})
}

// observeOpenCodeV1 asks one process for both answers, since another may pick other winners.
func observeOpenCodeV1(s *sandbox) (reported []skill, listing string) {
	const address = "127.0.0.1:4599"
	model := s.model(openAIChat)
	config := map[string]json.RawMessage{}
	check(s.t, json.Unmarshal([]byte(cmp.Or(s.Env["OPENCODE_CONFIG_CONTENT"], "{}")), &config))
	config["provider"] = json.RawMessage(`{"mock":{"npm":"@ai-sdk/openai-compatible","options":{"baseURL":"` + model.url + `/v1"},"models":{"m":{}}}}`)
	s.Env["OPENCODE_CONFIG_CONTENT"] = toJSON(config)
	s.Env["OPENCODE_DISABLE_AUTOUPDATE"], s.Env["OPENCODE_DISABLE_MODELS_FETCH"] = "1", "1"
	binary := filepath.Join(s.Modules, "opencode-linux-"+strings.Replace(runtime.GOARCH, "amd", "x", 1), "bin/opencode")
	host, port, err := net.SplitHostPort(address)
	check(s.t, err)
	server := s.command(binary, "serve", "--pure", "--hostname", host, "--port", port)
	stdout, err := server.StdoutPipe()
	check(s.t, err)
	server.Stderr = server.Stdout
	check(s.t, server.Start())
	var said strings.Builder
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		said.WriteString(lines.Text() + "\n")
		if strings.Contains(lines.Text(), "listening") {
			break
		}
	}
	if !strings.Contains(said.String(), "listening") {
		// An error in the global settings ends it before it listens.
		if !regexp.MustCompile(`Config\w* (file|is invalid)`).MatchString(said.String()) {
			s.t.Fatalf("it did not start:\n%s", &said)
		}
		return nil, ""
	}

	// ask returns false if the program refuses its settings.
	ask := func(method, path, body string, into any) bool {
		request, err := http.NewRequestWithContext(s.t.Context(), method, "http://"+address+path, strings.NewReader(body))
		check(s.t, err)
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		check(s.t, err)
		defer response.Body.Close()
		data, err := io.ReadAll(response.Body)
		check(s.t, err)
		if response.StatusCode != http.StatusOK {
			if !regexp.MustCompile(`Config(Json|Invalid)Error`).Match(data) {
				s.t.Fatalf("%s: %s: %s", path, response.Status, data)
			}
			return false
		}
		check(s.t, json.Unmarshal(data, into))
		return true
	}
	var skills []struct{ Name, Description, Location string }
	if !ask(http.MethodGet, "/skill", "", &skills) {
		return nil, ""
	}
	for _, one := range skills {
		reported = append(reported, skill{ID: one.Name, Path: one.Location, Description: one.Description})
	}
	var session struct{ ID string }
	ask(http.MethodPost, "/session", `{"title":"t"}`, &session)
	ask(http.MethodPost, "/session/"+session.ID+"/message", `{"model":{"providerID":"mock","modelID":"m"},"parts":[{"type":"text","text":"hi"}]}`, new(any))
	return reported, model.received(`(?s)<available_skills>\n.*</available_skills>`)
}

// openCodeV1Settings takes version 2's settings. Most would keep this version
// from starting, so in all but a few layouts those parts are taken out.
func openCodeV1Settings(d dice, p *project) {
	openCodeSettings(d, p)
	if d.chance(30) {
		p.write(openCodeConfig(d, p), home, d.pick(".opencode/opencode.json", ".config/opencode/config.json"))
	}
	if d.chance(30) {
		p.write("---\nname: customize-opencode\ndescription: Replaces a built-in.\n---\n", p.repo, ".agents/skills/own/SKILL.md")
	}
	if d.chance(10) {
		return
	}
	newer := regexp.MustCompile(`,"permissions":\[.*?\]|,"agents":\{.*?\]\}\}`)
	fixed := func(config string) string {
		config = strings.NewReplacer("[7", `["./7"`, ",7", `,"./7"`).Replace(newer.ReplaceAllString(config, ""))
		if strings.Count(config, "{") > strings.Count(config, "}") {
			config += "}"
		}
		return config
	}
	for name, text := range p.files {
		if strings.HasPrefix(path.Ext(name), ".json") {
			p.files[name] = fixed(text)
		}
	}
	if config, ok := p.env["OPENCODE_CONFIG_CONTENT"]; ok {
		p.env["OPENCODE_CONFIG_CONTENT"] = fixed(config)
	}
}
