package conformance

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

const copilotVersion = "1.0.102"

func TestCopilot(t *testing.T) {
	conform(t, program{
		runtime: "copilot", pkg: "@github/copilot", version: copilotVersion,
		folders:     []string{".github/skills", ".agents/skills", ".claude/skills"},
		homeFolders: []string{".copilot/skills", ".agents/skills", ".claude/skills"},
		perLaunch:   134,
		settings:    copilotSettings,
		observe:     observeCopilot,
		// A whole entry, or a name in the line of those that are over the budget.
		entry: regexp.MustCompile(`(?m)(?:<skill>\n  <name>)?([\w.:-]+)(?:</name>(?s:.*?)</skill>|,|$)`),

		reportsHidden: true, order: true, winners: true,
	})
}

func copilotBinary(s *sandbox) string {
	s.Env["COPILOT_OFFLINE"] = "true"
	s.Env["XDG_CACHE_HOME"] = filepath.Join(s.Modules, ".cache") // it unpacks itself there, once
	return filepath.Join(s.Modules, "@github/copilot-linux-"+strings.Replace(runtime.GOARCH, "amd", "x", 1), "copilot")
}

// copilotModel starts a mock, and points Copilot at it.
func copilotModel(s *sandbox) *model {
	model := s.model(anthropicMessages)
	maps.Copy(s.Env, map[string]string{
		"COPILOT_MODEL":         "claude-sonnet-4.5",
		"COPILOT_PROVIDER_TYPE": "anthropic", "COPILOT_PROVIDER_BASE_URL": model.url, "COPILOT_PROVIDER_API_KEY": "x",
		"COPILOT_ALLOW_ALL": "true", // trusts the project
	})
	return model
}

func observeCopilot(s *sandbox) ([]skill, string) {
	binary, model := copilotBinary(s), copilotModel(s)
	var found []struct{ Name, Description, Source, Path string }
	check(s.t, json.Unmarshal([]byte(s.run(binary, "skill", "list", "--json")), &found))
	var skills []skill
	for _, f := range found {
		if !filepath.IsAbs(f.Path) {
			f.Path = filepath.Join(s.Dir, f.Path)
		}
		switch {
		case f.Source == "builtin":
		case filepath.Base(f.Path) == "commands": // it reports only the folder
			skills = append(skills, skill{ID: f.Name})
		default:
			skills = append(skills, skill{ID: f.Name, Description: f.Description, Path: filepath.Join(f.Path, "SKILL.md")})
		}
	}
	s.run(binary, "-p", "hi")
	return skills, model.received(`(?s)<available_skills>\n.*</available_skills>`)
}

func copilotSettings(d dice, p *project) {
	source := func() string {
		name := fmt.Sprintf("extra-%d", len(p.files))
		places := [][2]string{{"./", p.launch}, {"", p.repo}, {"", p.repo}, {"../", path.Dir(p.launch)}, {"~/", home}, {rootMark + "/opt/", "opt"}}
		place := places[d.IntN(len(places))]
		p.source(d, path.Join(place[1], name))
		return place[0] + name + d.rarely(20, "", "/")
	}
	own := "home/.copilot"
	if d.chance(25) {
		own, p.env["COPILOT_HOME"] = "moved", rootMark+"/moved"
		p.source(d, "moved/skills")
	}
	forUser, forProject := copilotInstalls(d, p, own)
	for i, file := range []string{
		own + "/settings.json", p.repo + "/.github/copilot/settings.json",
		p.repo + "/.github/copilot/settings.local.json", p.launch + "/.github/copilot/settings.json",
	} {
		members := [][]string{forUser, forProject, nil, nil}[i]
		if d.chance(35) {
			members = append(members,
				`"disabledSkills":[`+d.some(func() string {
					return d.rarely(10, toJSON(d.pick(p.ids...)), `"*"`, `"shared"`, `"kit-0:shared"`, `"github-pr-media"`, "7")
				})+"]")
		}
		if d.chance(35) {
			members = append(members, `"skillDirectories":[`+d.some(func() string { return toJSON(source()) })+"]")
		}
		if members != nil {
			p.write(d.rarely(25, "", "// ours\n", "\ufeff")+"{"+strings.Join(members, ",")+d.rarely(20, "}", ",}", ""), file)
		}
	}
	if d.chance(30) {
		p.env["COPILOT_SKILLS_DIRS"] = d.some(source)
	}
	if d.chance(35) {
		p.env["SKILL_CHAR_BUDGET"] = d.rarely(10, strconv.Itoa(d.IntN(2500)), "0", "many")
	}
	if d.chance(25) {
		p.write("---\ndescription: Replaces a built-in.\n---\n", d.pick(p.repo, home), ".agents/skills/github-pr-media/SKILL.md")
	}
	for _, level := range p.levels() {
		for d.chance(35) {
			name := d.rarely(50, fmt.Sprintf("command-%d", len(p.files)), "lint", "deploy", "żółw", "group/nested", ".hidden", "customize-cloud-agent")
			p.write(d.pick("# Title\n\nDo it\nwell.\n", "---\ndescription: Is a command.\n---\n", "---\nname: renamed\n---\nGo.\n",
				"---\nargument-hint: [a]\n---\n", "---\nopen\n"), level, ".claude/commands", name+".md")
		}
	}
}
