package conformance

import (
	"path"
	"path/filepath"
	"testing"

	"skillsp/resolve/installer"
)

func TestInstallerGemini(t *testing.T) {
	conformInstaller(t, installerProgram{
		name: "installer-gemini", version: geminiVersion, model: installer.Gemini, fewer: 8,
		install: func(t *testing.T, version string) (string, string) {
			prefix, installed := installPackage(t, "gemini-cli", "@google/gemini-cli", version)
			return filepath.Join(prefix, "node_modules"), installed
		},
		start: func(s *sandbox) func(installCommand, string) string {
			setUpGemini(s)
			url := serveFromGit(s)
			return func(c installCommand, workspace string) string {
				source := url
				if c.Local {
					source = s.Dir
				}
				s.attempt(workspace, "node", filepath.Join(s.Modules, geminiScript), "skills", "install", source,
					"--path", c.Folder, "--scope", "workspace", "--consent")
				return filepath.Join(workspace, ".gemini/skills")
			}
		},
		commands: func(d dice, r *repository) []installCommand {
			return []installCommand{{Folder: d.rarely(25, path.Dir(d.pick(r.skills...)), "", r.randomFolder(d)), Local: d.chance(30)}}
		},
		anyWinner: true,
		picks: func(c installCommand, find func(installer.Request) []installer.Skill) []installer.Skill {
			return find(installer.Request{Dir: c.Folder})
		},
	})
}
