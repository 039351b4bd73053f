package conformance

import (
	"cmp"
	"encoding/base64"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"skillsp/resolve/installer"
)

func TestInstallerGitHub(t *testing.T) {
	conformInstaller(t, installerProgram{
		name: "installer-gh", version: "2.102.0", model: installer.GitHub,
		install: installGitHub, start: startGitHub, commands: githubCommands, picks: githubPicks,
		habitCommands: func(r *repository) []installCommand {
			// One failure ends a local --all, so a part of the files is installed one by one.
			commands := []installCommand{{}}
			for _, dir := range r.skills[:len(r.skills)/8] {
				commands = append(commands, installCommand{Folder: dir, Local: true})
			}
			return commands
		},
	})
}

func installGitHub(t *testing.T, version string) (prefix, installed string) {
	if version == "latest" {
		t.Skip("gh comes from conda-forge, which needs the number of a version")
	}
	prefix, err := filepath.Abs("../../.tools/runtimes/gh-" + version)
	check(t, err)
	installFromConda(t, prefix, "gh", version)
	return prefix, version
}

func githubCommands(d dice, r *repository) []installCommand {
	commands := []installCommand{{HiddenDirs: d.chance(30)}}
	for range 5 {
		dir := d.pick(r.skills...)
		c := installCommand{Local: d.chance(30), HiddenDirs: d.chance(30)}
		c.Name = d.rarely(50, path.Base(dir), r.randomName(d), dir, dir+"/", dir+"/SKILL.md",
			path.Base(path.Dir(dir))+"/"+path.Base(dir), path.Base(path.Dir(path.Dir(dir)))+"/"+path.Base(dir))
		if c.Local && d.chance(30) {
			c.Folder = r.randomFolder(d)
		}
		commands = append(commands, c)
	}
	return commands
}

func githubPicks(c installCommand, find func(installer.Request) []installer.Skill) []installer.Skill {
	if dir, isPath := installer.GitHubPath(c.Name); isPath && !c.Local {
		return find(installer.Request{Dir: dir})
	}
	found := find(installer.Request{Dir: c.Folder})
	if c.Name == "" {
		if slices.ContainsFunc(found, func(s installer.Skill) bool { return s.SameAs != "" }) {
			return nil
		}
		return found
	}
	found = slices.DeleteFunc(found, func(s installer.Skill) bool { return !installer.GitHub.Selects(s, c.Name) })
	if !strings.Contains(c.Name, "/") {
		found = slices.DeleteFunc(found, func(s installer.Skill) bool { return s.SameAs != "" || s.Ambiguous })
	}
	return found[:min(len(found), 1)]
}

func startGitHub(s *sandbox) func(installCommand, string) string {
	config := s.t.TempDir()
	check(s.t, os.WriteFile(filepath.Join(config, "config.yml"), []byte("version: \"1\"\nhttp_unix_socket: "+serveGitHubAPI(s)+"\n"), 0o600))
	maps.Copy(s.Env, map[string]string{
		"GH_CONFIG_DIR": config, "GH_TOKEN": "placeholder", "GH_NO_UPDATE_NOTIFIER": "1", "GH_TELEMETRY": "false", "DO_NOT_TRACK": "1",
	})
	return func(c installCommand, workspace string) string {
		dir := filepath.Join(workspace, "skills")
		args := []string{"skill", "install", "owner/kit", cmp.Or(c.Name, "--all"), "--dir", dir}
		if c.Local {
			args[2] = filepath.Join(s.Dir, c.Folder)
			args = append(args, "--from-local")
		}
		if c.HiddenDirs {
			args = append(args, "--allow-hidden-dirs")
		}
		s.attempt(workspace, filepath.Join(s.Modules, "bin/gh"), args...)
		return dir
	}
}

// gitEntry is an entry of a tree, in the form of GitHub's API.
type gitEntry struct {
	Name string `json:"name"`
	Path string `json:"path"`
	Mode string `json:"mode"`
	Type string `json:"type"`
	SHA  string `json:"sha"`
}

// serveGitHubAPI commits the repository, and serves it as owner/kit, which has no release. It returns the socket.
func serveGitHubAPI(s *sandbox) string {
	commit(s)
	head := strings.TrimSpace(s.run("git", "rev-parse", "HEAD"))
	var entries []gitEntry
	paths := map[string]string{head: "."} // by SHA
	for line := range strings.SplitSeq(strings.TrimSuffix(s.run("git", "ls-tree", "-r", "-t", "-z", head), "\x00"), "\x00") {
		about, file, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about)
		entries = append(entries, gitEntry{path.Base(file), file, fields[0], fields[1], fields[2]})
		paths[fields[2]] = file
	}
	below := func(dir string, recursive bool) []gitEntry {
		found := []gitEntry{}
		for _, e := range entries {
			if rel, ok := strings.CutPrefix(e.Path, dir+"/"); (ok || dir == ".") && (recursive || !strings.Contains(rel, "/")) {
				e.Path = rel
				found = append(found, e)
			}
		}
		return found
	}
	type object = map[string]any
	mux := http.NewServeMux()
	handle := func(pattern string, answer func(*http.Request) any) {
		mux.HandleFunc("GET /repos/owner/kit"+pattern, func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, toJSON(answer(r))) })
	}
	handle("", func(*http.Request) any { return object{"default_branch": "main", "visibility": "private"} })
	handle("/git/ref/{branch...}", func(*http.Request) any { return object{"object": object{"sha": head, "type": "commit"}} })
	handle("/git/trees/{sha}", func(r *http.Request) any {
		return object{"tree": below(paths[r.PathValue("sha")], r.URL.Query().Has("recursive"))}
	})
	handle("/git/blobs/{sha}", func(r *http.Request) any {
		file := filepath.Join(s.Dir, paths[r.PathValue("sha")])
		content, _ := os.ReadFile(file) // only a link may be unreadable
		if target, err := os.Readlink(file); err == nil {
			content = []byte(target)
		}
		return object{"encoding": "base64", "content": base64.StdEncoding.EncodeToString(content)}
	})
	handle("/contents/{dir...}", func(r *http.Request) any {
		found := below(path.Clean(r.PathValue("dir")), false)
		for i, e := range found {
			found[i].Type = map[string]string{"tree": "dir", "blob": "file"}[e.Type]
		}
		return found
	})

	// A path below the job's folder could be too long for a socket. An abstract name belongs to the sandbox's network.
	const socket = "@github"
	listener, err := net.Listen("unix", socket)
	check(s.t, err)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: mux}}
	server.Start()
	s.t.Cleanup(server.Close)
	return `"` + socket + `"`
}
