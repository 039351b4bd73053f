package engine

import (
	"cmp"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// machine is what a runtime finds when it starts: files, a launch folder and a host.
type machine struct {
	View    *files.View
	Launch  string
	Project string // the launch folder's git root, else itself

	Host *Host

	vocabulary *schema.Vocabulary
}

// Document returns the parse of a Markdown file.
func (m machine) Document(path string) *skill.Document {
	return skill.Of(m.View.Read(path), m.vocabulary)
}

// Show writes a path for a message: from the project, else from the home folder.
func (m machine) Show(path string) string {
	if rel, ok := files.Below(m.Host.Home, path); ok && (!files.Within(m.Project, path) || m.Project == m.Host.Home) {
		return "~/" + rel
	}
	return files.Show(m.Project, path)
}

// ProjectChain returns the folders from the project down to the launch folder.
func (m machine) ProjectChain() []string { return m.ChainFrom(m.Project) }

// ChainFrom returns the folders from top down to the launch folder, or from
// the root of the file system if top is not above it.
func (m machine) ChainFrom(top string) []string {
	var chain []string
	for dir := range files.Upward(m.Launch) {
		if chain = append(chain, dir); dir == top {
			break
		}
	}
	slices.Reverse(chain)
	return chain
}

// Home returns a path below the home folder, or "" if that is left out.
func (m machine) Home(rel ...string) string {
	if m.Host.NoHome {
		return ""
	}
	return Under(m.Host.Home, rel...)
}

// CacheHome returns the folder for caches by the XDG convention, or "" if it is left out.
func (m machine) CacheHome() string { return cmp.Or(m.HomeFromEnv("XDG_CACHE_HOME"), m.Home(".cache")) }

// System returns the host's one of three system folders, or "" if they are left out.
func (m machine) System(linux, macOS, windows string) string {
	switch host := m.Host; {
	case host.NoHome || host.Root == "":
		return ""
	case host.OS == "windows":
		return windows
	case host.OS == "darwin":
		return Under(host.Root, macOS)
	default:
		return Under(host.Root, linux)
	}
}

func (m machine) Getenv(name string) string { return m.Host.Env[name] }

func (m machine) EnvSet(name string) bool {
	return m.Getenv(name) == "1" || strings.EqualFold(m.Getenv(name), "true")
}

func (m machine) AddedDirs() []string {
	var dirs []string
	for _, dir := range m.Host.AddDirs {
		dirs = append(dirs, m.Absolute(dir))
	}
	return dirs
}

// HomeFromEnv returns the folder that the first set variable names in place of
// a home folder, or "".
func (m machine) HomeFromEnv(names ...string) string {
	for _, name := range names {
		if dir := m.Getenv(name); strings.TrimSpace(dir) != "" && !m.Host.NoHome {
			return m.Absolute(dir)
		}
	}
	return ""
}

func (m machine) Absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(m.Launch, path)
}

// Under joins a path to a folder that may be absent.
func Under(dir string, rel ...string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, filepath.Join(rel...))
}

// NamesIn returns the names in a folder that may be left out or missing.
func (m machine) NamesIn(dir string) []string {
	if dir == "" || !m.View.IsFolder(dir) {
		return nil
	}
	entries, _ := m.View.List(dir)
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name
	}
	return names
}

// ProgramData returns the folder in which Windows keeps what all users share.
func (m machine) ProgramData() string {
	return cmp.Or(m.Getenv("ProgramData"), m.Getenv("PROGRAMDATA"), `C:\ProgramData`)
}

// Above yields the folders above a file that could be its plugin: as far as
// its repository reaches, and never the home folder.
func (m machine) Above(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := range files.Upward(filepath.Dir(path)) {
			if dir == m.Host.Home || !yield(dir) || m.View.Exists(files.Child(dir, ".git")) {
				return
			}
		}
	}
}

// Cite quotes a setting, and says where it stands.
func (m machine) Cite(at Place) message.Message {
	if at.Path == "" {
		return message.New("%s in the environment", at.Label)
	}
	return message.New("%s (%s)", at.Label, m.Where(at.Path, at.Span))
}

// PathOf returns a path as an argument of a message.
func (m machine) PathOf(path string) message.Path {
	return message.Path{Full: path, Shown: m.Show(path)}
}

// Where writes a place for a message: "opencode.json:4".
func (m machine) Where(path string, span text.Span) message.Message {
	src := m.View.Read(path).Text
	return message.New("%s:%d", m.Show(path), 1+strings.Count(src[:min(span.Start, len(src))], "\n"))
}

// ChainBelowHome climbs to the git root, or to just below the home folder.
func (m machine) ChainBelowHome() []string {
	home := m.Host.Home
	return slices.DeleteFunc(m.ChainFrom(m.View.GitRoot(m.Launch)), func(dir string) bool {
		return files.Within(home, m.Launch) && files.Within(dir, home) && (dir != m.Launch || m.Home() != "")
	})
}
