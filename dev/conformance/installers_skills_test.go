package conformance

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"skillsp/resolve/installer"
)

const skillsVersion = "1.7.4"

func TestInstallerSkills(t *testing.T) {
	conformInstaller(t, installerProgram{
		name: "installer-skills", version: skillsVersion, model: installer.Skills,
		install: installSkills, start: startSkills,
		commands: func(d dice, r *repository) []installCommand {
			other := installCommand{Local: d.chance(30), FullDepth: d.chance(25), Short: d.chance(50)}
			if d.chance(35) {
				other.Folder = r.randomFolder(d)
			}
			if d.chance(60) {
				other.Name = r.randomName(d)
			}
			return []installCommand{{Short: d.chance(50)}, other}
		},
		picks: func(c installCommand, find func(installer.Request) []installer.Skill) []installer.Skill {
			return slices.DeleteFunc(find(installer.Request{Dir: c.Folder, ByName: c.Name != ""}), func(s installer.Skill) bool {
				if c.Name == "" {
					return s.SameAs != "" || s.Internal || s.OverwrittenBy != ""
				}
				return s.SameAs != "" || !installer.Skills.Selects(s, c.Name)
			})
		},
	})
}

func installSkills(t *testing.T, version string) (modules, installed string) {
	prefix, installed := installPackage(t, "skills", "skills", version)
	installFromConda(t, filepath.Join(prefix, "node"), "nodejs", newNodeVersion)
	modules = filepath.Join(prefix, "node_modules")
	t.Run("agents", func(t *testing.T) {
		code, err := os.ReadFile(filepath.Join(modules, "skills/dist/cli.mjs"))
		check(t, err)
		var shipped []string
		for _, key := range regexp.MustCompile(`(?m)^\t"?([\w.-]+)"?: \{`).FindAllSubmatch(regexp.MustCompile(`(?s)\nconst agents = \{.*?\n\};`).Find(code), -1) {
			shipped = append(shipped, string(key[1]))
		}
		if slices.Sort(shipped); !slices.Equal(shipped, installer.Agents()) {
			t.Errorf("the program's agents are %q", shipped)
		}
	})
	return modules, installed
}

// With another GH_HOST, the program only clones, and asks no other service.
func startSkills(s *sandbox) func(installCommand, string) string {
	maps.Copy(s.Env, map[string]string{"DO_NOT_TRACK": "1", "GH_HOST": "localhost", "NODE_COMPILE_CACHE": filepath.Join(s.Modules, "../cache")})
	s.run("git", "config", "--global", "url."+serveFromGit(s)+".insteadOf", "https://localhost/owner/kit.git")
	return func(c installCommand, workspace string) string {
		args := []string{"add", path.Join("owner/kit", c.Folder)}
		if c.Local {
			args[1] = filepath.Join(s.Dir, c.Folder)
		}
		if c.Short {
			args[0] = "i"
		}
		switch {
		case c.Name != "" && c.Short && !c.Local && c.Folder == "" && !regexp.MustCompile(`[:/]`).MatchString(c.Name):
			args[1] += "@" + c.Name
		case c.Name != "":
			args = append(args, "--skill", c.Name)
		case c.Short:
			args = append(args, "-s", "*")
		}
		if c.FullDepth {
			args = append(args, "--full-depth")
		}
		program := []string{filepath.Join(s.Modules, "skills/bin/cli.mjs")}
		s.attempt(workspace, filepath.Join(s.Modules, "../node/bin/node"), slices.Concat(program, args, []string{"--yes", "--agent", "codex"})...)
		return filepath.Join(workspace, ".agents/skills")
	}
}
