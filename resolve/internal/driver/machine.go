package driver

import (
	"path/filepath"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// Machine is what a runtime finds when it starts: files, a launch folder and a host.
type Machine struct {
	View    *files.View
	Launch  string
	Project string // the launch folder's git root, else itself

	Host *Host

	Vocabulary *schema.Vocabulary // the fields and variables of all runtimes
}

// Document returns the parse of a Markdown file.
func (m Machine) Document(path string) *skill.Document {
	return skill.Of(m.View.Read(path), m.Vocabulary)
}

// Show writes a path for a message: from the project, else from the home folder.
func (m Machine) Show(path string) string {
	if rel, ok := files.Below(m.Host.Home, path); ok && (!files.Within(m.Project, path) || m.Project == m.Host.Home) {
		return "~/" + rel
	}
	return files.Show(m.Project, path)
}

// Home returns a path below the home folder, or "" if that is left out.
func (m Machine) Home(rel ...string) string {
	if m.Host.NoHome {
		return ""
	}
	return Under(m.Host.Home, rel...)
}

// System returns the one of three system folders that applies to the host, or "" if system folders are left
// out.
func (m Machine) System(linux, macOS, windows string) string {
	host := m.Host
	switch {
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

// Getenv returns the value of a variable in the host's environment.
func (m Machine) Getenv(name string) string { return m.Host.Env[name] }

// EnvSet reports whether a variable of the environment is 1 or true.
func (m Machine) EnvSet(name string) bool {
	return m.Getenv(name) == "1" || strings.EqualFold(m.Getenv(name), "true")
}

// AddedDirs returns the absolute paths of the folders that were added as with --add-dir.
func (m Machine) AddedDirs() []string {
	var dirs []string
	for _, dir := range m.Host.AddDirs {
		dirs = append(dirs, m.Absolute(dir))
	}
	return dirs
}

// HomeFromEnv returns the folder that the first variable with a value names as a replacement for a home
// folder, or "".
func (m Machine) HomeFromEnv(names ...string) string {
	for _, name := range names {
		if dir := m.Getenv(name); strings.TrimSpace(dir) != "" && !m.Host.NoHome {
			return m.Absolute(dir)
		}
	}
	return ""
}

// Absolute returns an absolute path. A relative one starts at the launch folder.
func (m Machine) Absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(m.Launch, path)
}

// Under joins a path to a folder. It returns "" if the folder is "".
func Under(dir string, rel ...string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, filepath.Join(rel...))
}

// NamesIn returns the names in a folder that may be left out or missing.
func (m Machine) NamesIn(dir string) []string {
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

// Cite quotes a setting, and says where it is.
func (m Machine) Cite(at Place) message.Message {
	if at.Path == "" {
		return message.New("%s in the environment", at.Label)
	}
	return message.New("%s (%s)", at.Label, m.Where(at.Path, at.Span))
}

// PathOf returns a path as an argument of a message.
func (m Machine) PathOf(path string) message.Path {
	return message.Path{Full: path, Shown: m.Show(path)}
}

// Where writes a place for a message: "opencode.json:4".
func (m Machine) Where(path string, span text.Span) message.Message {
	src := m.View.Read(path).Text
	return message.At(m.PathOf(path), 1+strings.Count(src[:min(span.Start, len(src))], "\n"))
}
