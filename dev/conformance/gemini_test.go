package conformance

import (
	"cmp"
	"errors"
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

const geminiVersion = "0.72.0"

func TestGemini(t *testing.T) {
	conform(t, program{
		runtime: "gemini-cli", pkg: "@google/gemini-cli", version: geminiVersion,
		folders:     []string{".gemini/skills", ".agents/skills", ".claude/skills"},
		homeFolders: []string{".gemini/skills", ".agents/skills", ".claude/skills"},
		settings:    geminiSettings,
		observe:     observeGemini,
		entry:       regexp.MustCompile(`(?s)  <skill>\n    <name>(.*?)</name>.*?\n  </skill>`),

		reportsHidden: true, winners: true,
	})
}

const geminiScript = "@google/gemini-cli/bundle/gemini.js"

const geminiContent = `data: {"candidates":[{"content":{"role":"model","parts":[{"text":"ok"}]},"finishReason":"STOP"}]}

`

var geminiReport = regexp.MustCompile(`(?m)^(.*) \[(?:En|Dis)abled\].*\n  Description: ((?s:.*?))\n  Location:    (.*)`)

// setUpGemini turns off the prompts and the reports of the program.
func setUpGemini(s *sandbox) {
	const offline = `{"privacy":{"usageStatisticsEnabled":false},"general":{"enableAutoUpdate":false},"security":{"auth":{"selectedType":"gemini-api-key"}},`
	file := filepath.Join(cmp.Or(s.Env["GEMINI_CLI_HOME"], s.Env["HOME"]), ".gemini/settings.json")
	own, _ := os.ReadFile(file) // there may be none
	check(s.t, os.MkdirAll(filepath.Dir(file), 0o750))
	check(s.t, os.WriteFile(file, []byte(strings.Replace(cmp.Or(string(own), `{"ui":{}}`), "{", offline, 1)), 0o600))

	maps.Copy(s.Env, map[string]string{
		"GEMINI_API_KEY": "placeholder", "NO_COLOR": "1",
		"GEMINI_CLI_TRUST_WORKSPACE": "true", "GEMINI_TELEMETRY_ENABLED": "false", "GEMINI_CLI_NO_RELAUNCH": "true",
	})
}

func askGemini(s *sandbox) []skill {
	setUpGemini(s)
	// Node may exit before a pipe has drained, so the report goes to a file.
	report, err := os.Create(filepath.Join(s.t.TempDir(), "report"))
	check(s.t, err)
	list := s.command("node", filepath.Join(s.Modules, geminiScript), "skills", "list", "--all")
	var stderr strings.Builder
	list.Stdout, list.Stderr = report, &stderr
	if err := errors.Join(list.Run(), report.Close()); err != nil {
		s.t.Fatalf("%s: %v\n%s", list, err, &stderr)
	}
	out, err := os.ReadFile(report.Name())
	check(s.t, err)
	var skills []skill
	for _, m := range geminiReport.FindAllStringSubmatch(string(out), -1) {
		skills = append(skills, skill{ID: m[1], Description: m[2], Path: m[3]})
	}
	return skills
}

func observeGemini(s *sandbox) ([]skill, string) {
	model := s.model(geminiContent)
	s.Env["GOOGLE_GEMINI_BASE_URL"] = model.url
	skills := askGemini(s)
	s.run("node", filepath.Join(s.Modules, geminiScript), "-m", "gemini-3-pro-preview", "-p", "hi")
	return skills, model.received(`(?s)# Available Agent Skills\n.*</available_skills>`)
}

func geminiSettings(d dice, p *project) {
	user := home
	if d.chance(20) {
		user, p.env["GEMINI_CLI_HOME"] = "other-home", rootMark+"/other-home"
		p.source(d, path.Join(user, d.pick(".gemini", ".agents"), "skills"))
	}
	// Without a runtime's folder, skillsp would count every skill below as installed.
	p.write("", p.launch, ".gemini/.keep")
	if dir := path.Join(p.launch, d.pick(".gemini", ".agents"), "skills"); !p.isBelow(dir) {
		p.source(d, dir)
	}
	for _, dir := range append(p.levels(), user) {
		if d.chance(45) {
			p.write(d.rarely(25, "", "// ours\n")+geminiConfig(d, p), dir, ".gemini/settings.json")
		}
	}
	var rules []string
	for i := 0; d.chance(55); i++ {
		name := fmt.Sprintf(d.rarely(10, "kit-%d", "kit_%d"), i)
		dir := path.Join(user, ".gemini/extensions", name)
		if d.chance(25) {
			p.write(`{"type":"link","source":"`+rootMark+"/dev/"+name+`"}`, dir, ".gemini-extension-install.json")
			dir = path.Join("dev", name)
		}
		p.write(`{"name":"`+name+d.rarely(10, `","version":"1.0.0"}`, `"}`), dir, d.rarely(10, "gemini-extension.json", "package.json"))
		p.source(d, path.Join(dir, "skills"))
		rule := func() string {
			return toJSON(d.pick("!", "!", "") + path.Join(rootMark, d.pick(p.levels()...)) + d.pick("/", "/*"))
		}
		if d.chance(50) {
			rules = append(rules, toJSON(name)+`:{"overrides":[`+rule()+","+rule()+"]}")
			p.write("{"+strings.Join(rules, ",")+"}", user, ".gemini/extensions/extension-enablement.json")
		}
	}
	if dir := path.Join(p.launch, ".gemini/skills"); d.chance(25) {
		p.write("---\nname: skill-creator\ndescription: Replaces a built-in.\n---\n", cmp.Or(p.links[dir], dir), "creator/SKILL.md")
	}
	p.renameSameIDs()
}

func geminiConfig(d dice, p *project) string {
	id := func() string {
		return toJSON(d.rarely(25, d.pick(p.ids...), "LINT", "ŻÓŁW", "review*", "skill-creator"))
	}
	skills := `"disabled":` + d.rarely(15, "["+id()+","+id()+"]", id())
	if d.chance(20) {
		skills += `,"enabled":` + d.pick("true", "false", `"false"`)
	}
	return `{"skills":{` + skills + "}" + d.rarely(20, "", `,"admin":{"skills":{"enabled":false}}`) + "}"
}

// renameSameIDs renames skills that have the same ID within one source, since the program may take either.
func (p *project) renameSameIDs() {
	seen := map[[2]string]bool{}
	for i, file := range slices.Sorted(maps.Keys(p.files)) {
		source, _, _ := strings.Cut(p.linkedAs(file), "/skills/")
		name := regexp.MustCompile(`name: .*`).FindString(p.files[file])
		if name != "" && seen[[2]string{source, name}] {
			p.files[file] = strings.Replace(p.files[file], name, fmt.Sprintf("name: parted-%d", i), 1)
		}
		seen[[2]string{source, name}] = true
	}
}

// linkedAs returns the path by which links lead to a file.
func (p *project) linkedAs(file string) string {
	for from, target := range p.links {
		if file == target || strings.HasPrefix(file, target+"/") {
			return p.linkedAs(from + file[len(target):])
		}
	}
	return file
}

// isBelow reports whether a file is below dir.
func (p *project) isBelow(dir string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(p.files)), func(file string) bool { return strings.HasPrefix(p.linkedAs(file), dir+"/") })
}
