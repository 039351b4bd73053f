package conformance

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// shipping is how one of the runtimes other than Claude Code installs a repository's plugins.
type shipping struct {
	program
	plugins     int
	manifests   []string // the first is the usual one
	marketplace string   // "" if it has no marketplace
}

// numbered finds the plugin in an ID: each skill and command ends in its number.
var numbered = regexp.MustCompile(`\d+$`)

// noListing is the entry of a program whose observation returns no listing.
var noListing = regexp.MustCompile(`\A(\z.)`)

// repository generates valid and broken plugins, and the marketplace that lists them.
func (sh shipping) repository(d dice) *project {
	p := newProject("plugins", "project")
	var entries []string
	for n := range sh.plugins {
		name := fmt.Sprint("kit-", n)
		dir := path.Join(p.repo, "plugins", name)
		for _, file := range []string{d.rarely(35, sh.manifests[0], sh.manifests...), d.rarely(25, "", sh.manifests...)} {
			if file != "" && d.chance(93) {
				p.write(sh.manifest(d, file, name, n), dir, file)
			}
		}
		for i, folder := range []string{"skills/a", "skills/b", "extra/c", "skills/group/d", "skills/a/inner", "skills/.hidden"} {
			if i == 0 || d.chance(55) {
				head := fmt.Sprintf("name: skill-%c-%d\n", 'a'+i, n) + d.rarely(8, "description: Does it.\n", "", "description: [\n")
				p.write("---\n"+head+"---\nDo it.\n", dir, folder, "SKILL.md")
			}
		}
		for _, file := range []string{"commands/run", "commands/sub/Go_on", "more/try"} {
			if d.chance(50) {
				body := d.rarely(35, "Do it.", "Do $ARGUMENTS.", "Do $1.", "!`ls`", "See @notes.", "Fill {{in}}.", strings.Repeat("Do it. ", 700))
				p.write(d.rarely(15, "---\ndescription: Runs.\n---\n", "")+body+"\n", dir, fmt.Sprintf("%s-%d.md", file, n))
			}
		}
		entries = append(entries, fmt.Sprintf(`{"name":%q,"source":"%splugins/%s"%s}`, name, d.rarely(6, "./", ""),
			name, d.rarely(30, "", `,"description":"A kit."`, `,"skills":["./extra"]`)))
	}
	if sh.marketplace != "" {
		p.write(`{"name":"market","owner":{"name":"Us"},"plugins":[`+strings.Join(entries, ",\n")+"]}",
			p.repo, d.pick(sh.marketplace, ".claude-plugin/marketplace.json"))
	}
	return p
}

func (sh shipping) manifest(d dice, file, name string, n int) string {
	members := []string{
		d.rarely(10, `"name":"`+name+`"`, fmt.Sprintf(`"name":"other-%d"`, n), fmt.Sprintf(`"name":"My_kit %d"`, n)),
		d.rarely(15, `"version":"1.0.0"`, "", `"version":1`, `"version":""`),
		d.rarely(45, "", `"skills":"./skills/"`, `"skills":"./extra"`, `"skills":"extra"`, `"skills":["./extra/c","./skills","./gone"]`,
			`"skills":"./gone"`, `"skills":[]`, `"skills":7`, `"skills":"./../kit-0/extra"`, `"skills":"./skills/a/SKILL.md"`),
		d.rarely(25, "", `"commands":"./more"`, `"commands":"more"`, `"commands":[]`, fmt.Sprintf(`"commands":["./commands","./more/try-%d.md"]`, n)),
		d.rarely(20, "", `"description":"A kit."`, `"description":1`, `"keywords":"a"`, `"author":"Us"`, `"interface":{"displayName":1}`, `"other":true`),
	}
	if file == "plugin.json" && d.chance(50) {
		members = []string{`"$schema":"https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"`, `"name":"` + name + `"`, members[2]}
	}
	members = slices.DeleteFunc(members, func(member string) bool { return member == "" })
	return d.rarely(6, "", "\ufeff", "// ours\n") + "{" + strings.Join(members, ",") + d.rarely(6, "}", ",}", "")
}

// conformPlugins compares the IDs that each plugin brings once it is installed.
func conformPlugins(t *testing.T, sh shipping) {
	sh.entry = noListing
	if job := os.Getenv(jobVariable); job != "" {
		observeInside(t, sh.program, job)
		return
	}
	if *record && *seed != recordedSeed {
		t.Fatal("only the default seed is recorded")
	}
	p, recording := sh.repository(dice{rand.New(rand.NewPCG(*seed, 0))}), program{runtime: sh.runtime + "-plugins"}
	root := p.create(t, sh.program)
	ours, theirs := predict(t, sh.program, p, root), readRecording(t, recording)[p.name]
	if *live || *record || *seed != recordedSeed {
		theirs = install(t, sh.program, sh.version).answer(t, p, root)
		if *record {
			writeRecording(t, recording, []answer{theirs})
		}
		if sh.marketplace != "" {
			sh.compareAtHome(t, p, root, theirs)
		}
	}
	if theirs.Hash != p.hash() || theirs.Version != sh.version {
		t.Fatalf("the recording is of another project or version; run go test ./dev/conformance -run %s -record", topTest(t))
	}
	total := figures{}
	for n := range sh.plugins {
		actual, got := idsOfPlugin(theirs, n), idsOfPlugin(ours, n)
		if sh.marketplace == "" && p.files[fmt.Sprintf("project/plugins/kit-%d/%s", n, sh.manifests[0])] == "" {
			continue // a plain folder of skills, which skillsp judges as if each were copied
		}
		for _, id := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(actual, got)))) {
			total.count("IDs", slices.Contains(actual, id) == slices.Contains(got, id))
		}
		total.count("plugins", slices.Equal(actual, got))
		if !slices.Equal(actual, got) {
			manifests := slices.DeleteFunc(slices.Sorted(maps.Keys(p.files)), func(file string) bool {
				return !strings.Contains(file, fmt.Sprintf("/kit-%d/", n)) || path.Ext(file) != ".json"
			})
			t.Error(difference{fmt.Sprint("kit-", n), manifests, actual, got}.describe(p, "skillsp"))
		}
	}
	t.Logf("%s %s, seed %d\n%s", sh.pkg, sh.version, *seed, total)
}

// compareAtHome asks skillsp from outside the repository, so that it sees only what the program has installed.
func (sh shipping) compareAtHome(t *testing.T, p *project, root string, theirs answer) {
	outside := *p
	outside.launch = "elsewhere"
	check(t, os.Mkdir(filepath.Join(root, outside.launch), 0o750))
	ours, total := predict(t, sh.program, &outside, root), figures{}
	for n := range sh.plugins {
		actual, got := idsOfPlugin(theirs, n), idsOfPlugin(ours, n)
		total.count("installed plugins", slices.Equal(actual, got))
		if !slices.Equal(actual, got) {
			t.Error(difference{fmt.Sprint("the installed kit-", n), nil, actual, got}.describe(p, "skillsp"))
		}
	}
	t.Log(total)
}

func idsOfPlugin(a answer, n int) (ids []string) {
	for _, s := range a.Skills {
		if numbered.FindString(s.ID) == fmt.Sprint(n) {
			ids = append(ids, s.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// installEach has a program install every plugin of the repository. A broken one is meant to fail.
func (s *sandbox) installEach(verb, binary string, flags ...string) {
	kits, _ := filepath.Glob(filepath.Join(s.Dir, "plugins/*"))
	if kits != nil {
		s.run(binary, append(flags, "plugin", "marketplace", "add", s.Dir)...)
	}
	for _, kit := range kits {
		_ = s.command(binary, append(flags, "plugin", verb, filepath.Base(kit)+"@market")...).Run()
	}
}

func TestPluginsInCodex(t *testing.T) {
	conformPlugins(t, shipping{
		plugins: 150, marketplace: ".agents/plugins/marketplace.json",
		manifests: []string{".codex-plugin/plugin.json", "plugin.json", ".claude-plugin/plugin.json", ".cursor-plugin/plugin.json"},
		program: program{runtime: "codex", pkg: "@openai/codex", version: codexVersion, observe: func(s *sandbox) (skills []skill, _ string) {
			binary, flags := codexBinary(s), strings.Fields("-c analytics.enabled=false -c check_for_update_on_startup=false -c features.apps=false")
			s.installEach("add", binary, slices.Clip(flags)...)
			for _, found := range askCodex(s, binary, flags) {
				skills = append(skills, skill{ID: found.Name})
			}
			return skills, ""
		}},
	})
}

func TestPluginsInCopilot(t *testing.T) {
	conformPlugins(t, shipping{
		plugins: 40, marketplace: ".github/plugin/marketplace.json",
		manifests: []string{".plugin/plugin.json", "plugin.json", ".github/plugin/plugin.json", ".claude-plugin/plugin.json"},
		program: program{runtime: "copilot", pkg: "@github/copilot", version: copilotVersion, observe: func(s *sandbox) (skills []skill, _ string) {
			binary := copilotBinary(s)
			s.installEach("install", binary)
			var found []struct{ Name string }
			check(s.t, json.Unmarshal([]byte(s.run(binary, "skill", "list", "--json")), &found))
			for _, f := range found {
				skills = append(skills, skill{ID: f.Name})
			}
			return skills, ""
		}},
	})
}

func TestPluginsInGemini(t *testing.T) {
	conformPlugins(t, shipping{
		plugins: 150, manifests: []string{"gemini-extension.json"},
		program: program{runtime: "gemini-cli", pkg: "@google/gemini-cli", version: geminiVersion, observe: func(s *sandbox) (skills []skill, _ string) {
			kits := filepath.Join(s.Dir, "plugins")
			check(s.t, os.MkdirAll(kits, 0o750))
			check(s.t, os.CopyFS(filepath.Join(s.Env["HOME"], ".gemini/extensions"), os.DirFS(kits)))
			for _, found := range askGemini(s) {
				skills = append(skills, skill{ID: found.ID})
			}
			return skills, ""
		}},
	})
}
