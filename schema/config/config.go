// Package config reads .skillsp.yaml. It is told the names of the runtimes and
// rules, and knows nothing else of them.
package config

import (
	"path"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/glob"
	"skillsp/internal/tree"
)

// FileName is the name of a project's configuration.
const FileName = ".skillsp.yaml"

// Off is the level that silences a rule.
const Off = "off"

// Silencer is what suppresses a finding.
type Silencer int

// The silencers.
const (
	NotSilenced Silencer = iota
	ByComment
	ByConfig
)

// Config is what a file sets, without its invalid parts. The zero value sets nothing.
type Config struct {
	Dir      string            // where its globs start
	Runtimes []string          // the runtimes for a file that matches no override
	Levels   map[string]string // by rule: Off or a severity
	Policies []*Policy
	Problems []tree.Problem

	// The caller sets these, never the file.
	KeepsSuppressed bool // a suppressed finding is marked, not dropped
	NoIgnores       bool // no comment, lower level or exclusion is obeyed

	overrides []override
	exclude   []string
}

type override struct{ files, runtimes []string }

// File returns the path of the configuration.
func (c *Config) File() string { return files.Child(c.Dir, FileName) }

// RuntimesFor returns the runtimes named for a file. The last matching override wins.
func (c *Config) RuntimesFor(path string) []string {
	for _, o := range slices.Backward(c.overrides) {
		if c.matches(o.files, path) {
			return o.runtimes
		}
	}
	return c.Runtimes
}

// Named returns every runtime that the file names.
func (c *Config) Named() []string {
	names := slices.Clone(c.Runtimes)
	for _, o := range c.overrides {
		names = append(names, o.runtimes...)
	}
	return names
}

// Excludes reports whether a file or folder is left out.
func (c *Config) Excludes(path string) bool { return !c.NoIgnores && c.matches(c.exclude, path) }

// matches reports whether a glob covers a file or one of the folders above it.
func (c *Config) matches(globs []string, file string) bool {
	if len(globs) == 0 {
		return false
	}
	rel, inside := files.Below(c.Dir, file)
	for ; inside && rel != "" && rel != "."; rel = path.Dir(rel) {
		if slices.ContainsFunc(globs, func(g string) bool { return glob.Match(g, rel) }) {
			return true
		}
	}
	return false
}
