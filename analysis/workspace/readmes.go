package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/analysis/install"
	"skillsp/internal/files"
	"skillsp/internal/git"
	"skillsp/internal/memo"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// This file finds the READMEs that tell users what to type, and gives their check what it needs.

// isInstructions reports whether a file's name is that of a README or of install instructions, in any language.
func isInstructions(path string) bool {
	return skill.IsReadme(path) || strings.HasPrefix(strings.ToUpper(filepath.Base(path)), "INSTALL") && filepath.Ext(path) == ".md"
}

func isPluginReadme(s *Snapshot, site *resolve.Site, path string) bool {
	return skill.IsReadme(path) && s.isPluginFolder(files.Parent(path)) && !isBundled(s, site, path)
}

func isProjectReadme(s *Snapshot, site *resolve.Site, path string) bool {
	return files.Parent(path) == site.Project && isInstructions(path) && !isBundled(s, site, path) && !site.IsSkillFile(path)
}

func (s *Snapshot) isPluginFolder(dir string) bool {
	declared := resolve.PluginFormat().Files()
	isThere := func(rel string) bool { return s.View.IsFile(filepath.Join(dir, rel)) }
	return slices.ContainsFunc(slices.Concat(declared.Manifests, declared.Marketplaces), isThere)
}

// bundledReadmes returns the READMEs in a skill's folder that need a check: all of them if the folder is
// a plugin or the project, and otherwise those that install from this repository. Any other came with a copy of the skill.
func bundledReadmes(sk *resolve.Skill) (found []string) {
	if sk.Flat {
		return nil
	}
	entries, _ := sk.View.List(sk.Dir)
	for _, e := range entries {
		if e.Kind != files.Regular || !isInstructions(e.Name) {
			continue
		}
		path := files.Child(sk.Dir, e.Name)
		if sk.Plugin() == sk.Dir || sk.Site.Project == sk.Dir || installsFromHere(sk.View, path) {
			found = append(found, path)
		}
	}
	return found
}

func installsFromHere(view *files.View, readme string) bool {
	top := view.GitRoot(files.Parent(readme))
	remotes := git.Remotes(view, top)
	if len(remotes) == 0 {
		return false
	}
	src := view.Read(readme).Text
	lower := strings.ToLower(src)
	return slices.ContainsFunc(remotes, func(remote string) bool { return strings.Contains(lower, remote) }) && install.MayInstall(src)
}

func (s *Snapshot) checkReadme(path string) []finding.Finding {
	cfg := s.configFor(path)
	if cfg.Excludes(path) {
		return nil
	}
	site := s.Site(path)
	top := cmp.Or(s.View.GitRoot(files.Parent(path)), site.Project)
	readme := analysis.Readme{Path: path, Repository: s.repositoryAt(top), OfPlugin: skill.IsReadme(path) && s.isPluginFolder(files.Parent(path))}
	readme.Runtimes = s.namedFor(path)
	if len(readme.Runtimes) == 0 {
		readme.Runtimes = resolve.Runtimes()
	}
	return analysis.CheckReadme(site, readme, s.options.removed, cfg)
}

type offeredKey struct{ path string }

func (s *Snapshot) repositoryAt(top string) install.Repository {
	isAside := func(dir string) bool {
		return s.namesTemplate(dir) || s.namesUnoffered(dir) || s.namesSamples(dir) || s.namesTests(dir)
	}
	return install.Repository{
		Root:    top,
		Skills:  func() []string { return s.skillsBelow(top) },
		Prompts: Scope{s, []string{top}}.Prompts,
		IsOffered: func(path string) bool {
			return memo.Of(&s.Derived, offeredKey{path}, func() bool { return !s.configFor(path).Excludes(path) && !s.isSetAside(path, []string{top}, isAside) })
		},
		Judged: func(path string) *resolve.Judged {
			judged, _ := s.Judged(path)
			return judged
		},
	}
}
