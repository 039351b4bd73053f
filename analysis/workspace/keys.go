package workspace

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/analysis/paths"
	"skillsp/internal/files"
	"skillsp/internal/keys"
	"skillsp/resolve"
	"skillsp/schema"
)

// This file decides which files are searched for keys: those that are shared with other people.

var serverLists = sync.OnceValue(serverListNames)

// serverListNames returns the names of the files that list MCP servers or language servers.
func serverListNames() []string {
	ofOtherTools := []string{"mcp_config.json", "mcp-config.json", "claude_desktop_config.json"}
	names := slices.Concat(ofOtherTools, resolve.DistinctManifests())
	loads := resolve.Loads()
	for _, at := range slices.Concat(loads.Project, loads.Plugin) {
		name := filepath.Base(at.Path)
		listsServers := at.Role == schema.Servers || at.Role == schema.LanguageServers
		if listsServers && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// codeFolders are where a plugin, or a runtime's folder in a project, keeps what it runs.
var codeFolders = []string{"hooks", "scripts", "bin", "monitors", "servers"}

func isShared(s *Snapshot, site *resolve.Site, path string) bool {
	shared := slices.Contains(serverLists(), filepath.Base(path)) || mayBeInstructions(path) && isPrompt(s, site, path) || s.isPluginCode(site, path)
	return shared && !isBundled(s, site, path) && !site.IsSkillFile(path)
}

// mayBeInstructions is a quick test that saves a slower one for most Markdown files. Instructions are named
// as AGENTS.md is, or are in a runtime's hidden folder.
func mayBeInstructions(path string) bool {
	stem, _, _ := strings.Cut(filepath.Base(path), ".")
	return filepath.Ext(path) != ".md" || stem == strings.ToUpper(stem) || strings.Contains(path, string(filepath.Separator)+".")
}

func (s *Snapshot) isPluginCode(site *resolve.Site, path string) bool {
	for dir := range files.Upward(files.Parent(path)) {
		if dir == site.Project {
			break
		}
		if !slices.Contains(codeFolders, filepath.Base(dir)) {
			continue
		}
		owner := files.Parent(dir)
		if site.WalkRule(owner) == files.Always || s.View.IsFile(filepath.Join(owner, resolve.PluginFormat().Files().Manifests[0])) {
			return true
		}
	}
	return false
}

// checkKeys returns the keys in a file that is a subject itself.
func (s *Snapshot) checkKeys(path string) []finding.Finding {
	cfg := s.configFor(path)
	if cfg.Excludes(path) {
		return nil
	}
	findings := analysis.CheckKeys(s.View, path, nil, cfg)
	if len(findings) == 0 || s.isIgnored(path) || s.isPersonal(path) {
		return nil
	}
	return findings
}

// bundledKeys returns the keys in the files that are shipped with a skill.
func (s *Snapshot) bundledKeys(owner *resolve.Skill) (findings []finding.Finding) {
	cfg, judges := s.configFor(owner.Path), owner.Judges()
	for _, rel := range paths.BundledWithHidden(owner) {
		path := files.Child(owner.Dir, filepath.FromSlash(rel))
		if path == owner.Path {
			continue
		}
		found := analysis.CheckKeys(owner.View, path, judges, cfg)
		if len(found) > 0 && !s.isNotShipped(owner, path) {
			findings = append(findings, found...)
		}
	}
	return findings
}

// isNotShipped reports whether a bundled file is kept from those who get the skill.
// A skill that git ignores as a whole is shared in some other way, except for its settings.
func (s *Snapshot) isNotShipped(owner *resolve.Skill, path string) bool {
	if s.isIgnored(path) {
		return keys.IsSettingsFile(filepath.ToSlash(path)) || !s.isIgnored(owner.Path)
	}
	return s.isPersonal(path)
}

// isIgnored reports whether git is known to leave a file out. The answer is kept, as it reads the ignore files.
func (s *Snapshot) isIgnored(path string) bool { return s.ignored.Get(path, s.askIsIgnored) }

func (s *Snapshot) askIsIgnored(path string) bool {
	dir := s.View.Real(files.Parent(path))
	repository := s.repositoryOf(dir)
	if repository == nil {
		return false
	}
	filter, err := repository.Filter(dir)
	if err != nil {
		return false
	}
	kept, err := filter.Keeps(filepath.Base(path), false)
	return err == nil && !kept
}

// isPersonal reports whether a file contains the user's own settings, where a key belongs.
func (s *Snapshot) isPersonal(path string) bool {
	rel, inHome := files.Below(s.options.Host.Home, path)
	if s.options.Host.Home == "" || !inHome || !strings.HasPrefix(rel, ".") || s.View.GitRoot(path) != "" {
		return false
	}
	return keys.IsSettingsFile(filepath.ToSlash(path)) || s.Site(path).IsSettings(path)
}
