package server

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/resolve"
)

// settings is the editor's "skillsp" section.
type settings struct {
	Runtimes   []string `json:"runtimes"`
	LaunchDir  string   `json:"launchDir"`
	AddDirs    []string `json:"addDirs"`
	Plugins    []string `json:"plugins"`
	Online     bool     `json:"online"`
	InlayHints bool     `json:"inlayHints"`
}

// section returns the value under the key "skillsp", or nil.
func section(raw []byte) []byte {
	var sections map[string]json.RawMessage
	if json.Unmarshal(raw, &sections) != nil {
		return nil
	}
	return sections[name]
}

// readSettings applies the section, bare or under its name, on top of base. It tells
// the user what is wrong, and keeps the rest.
func (s *server) readSettings(raw []byte, base settings) settings {
	if inner := section(raw); inner != nil {
		raw = inner
	}
	// Lua writes an empty table as a list.
	if len(raw) == 0 || string(raw) == "[]" {
		return base
	}
	base.Runtimes = slices.Clone(base.Runtimes)
	base.AddDirs = slices.Clone(base.AddDirs)
	base.Plugins = slices.Clone(base.Plugins)
	if json.Unmarshal(raw, &base) != nil {
		s.warn(message.Sentences(
			message.New("a setting has the wrong type and is ignored."),
			message.New("Write runtimes, plugins and addDirs as lists of strings, launchDir as a string, and online and inlayHints as true or false.")))
	}
	base.Runtimes = slices.DeleteFunc(base.Runtimes, func(runtime string) bool {
		_, err := resolve.Named([]string{runtime})
		if err != nil {
			s.warn(message.New("an entry of the runtimes setting is ignored, because %s", err))
		}
		return err != nil
	})
	return base
}

func (s *server) options(st *state) workspace.Options {
	options := workspace.Options{Host: s.host, Runtimes: st.settings.Runtimes, Roots: st.roots}
	options.Plugins = &workspace.PluginChoice{Names: st.settings.Plugins}
	options.Host.Online = st.settings.Online
	for _, dir := range st.settings.AddDirs {
		options.Host.AddDirs = append(options.Host.AddDirs, s.fromHome(dir))
	}
	dir := s.fromHome(st.settings.LaunchDir)
	switch {
	case dir == "":
		return options
	case !filepath.IsAbs(dir) && len(st.roots) > 0:
		dir = filepath.Join(st.roots[0], dir)
	}
	if info, err := os.Stat(dir); err == nil && info.IsDir() && filepath.IsAbs(dir) {
		options.Launch = filepath.Clean(dir)
	} else {
		s.warn(message.Sentences(
			message.New("the launchDir setting is ignored, because %q is not a folder.", dir),
			message.New("Give a full path, or a path relative to the first workspace folder.")))
	}
	return options
}

// fromHome expands a leading "~".
func (s *server) fromHome(dir string) string {
	if dir == "~" || strings.HasPrefix(filepath.ToSlash(dir), "~/") {
		return filepath.Join(s.host.Home, dir[1:])
	}
	return dir
}

func (s *server) configure(st *state, raw []byte) {
	next := s.readSettings(raw, st.initial)
	if !reflect.DeepEqual(next, st.settings) {
		st.settings = next
		st.nonEditChanges++
		s.refetch.raise()
		st.snapshot = st.snapshot.WithOptions(s.options(st))
	}
}

func (s *server) didChangeConfiguration(params *protocol.DidChangeConfigurationParams) error {
	if section(params.Settings) == nil && s.current.Load().can.configuration {
		s.pullSettings()
		return nil
	}
	s.update(func(st *state) {
		st.revision++
		s.configure(st, params.Settings)
	})
	return nil
}

// pullSettings asks the client for the section, without waiting for it.
func (s *server) pullSettings() {
	if !s.current.Load().can.configuration {
		return
	}
	var revision int
	s.update(func(st *state) {
		st.revision++
		revision = st.revision
	})
	go func() {
		answers, err := s.client.Configuration(s.life, &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new(name)}}})
		if err != nil || len(answers) == 0 {
			return
		}
		s.update(func(st *state) {
			if st.revision == revision {
				s.configure(st, answers[0])
			}
		})
	}()
}
