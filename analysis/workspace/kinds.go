package workspace

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/resolve"
	"skillsp/schema/catalog"
	"skillsp/schema/config"
	"skillsp/schema/evals"
	"skillsp/schema/skill"
)

// Kind is a kind of file. A file may be of several: a skill can bundle instructions.
type Kind int

// The kinds of file.
const (
	ConfigFile      Kind = iota + 1 // .skillsp.yaml
	SkillFile                       // SKILL.md, or a flat skill
	SettingsFile                    // of a runtime
	CatalogFile                     // a catalog's index.json
	ParameterFile                   // a skill's schema.yaml or config.yaml
	BundledMarkdown                 // in a skill's folder
	PromptFile                      // instructions, a command, a subagent, hooks or a manifest
	BundledFile                     // anything in a skill's folder
	ManifestFile                    // of a plugin
	MarketplaceFile                 // a list of plugins
	HooksFile                       // of a plugin
	SubagentFile                    // in a plugin or a runtime's folder
	CommandFile                     // likewise
	ReadmeFile                      // it may name the skills of plugins
	PluginReadme                    // of a plugin or a marketplace
	ProjectReadme                   // or other install instructions, in the top folder
	DeadFolderLink                  // a link to nothing, where a skill's folder would be
	MisnamedSkill                   // a file such as SKILLS.md, in a folder without a SKILL.md
	EvalsFile                       // a skill's requests
	RequestsFile                    // any file that may have requests or name their skill, also outside a skill
	SharedFile                      // outside skills and only searched for keys: MCP servers, instructions, a plugin's scripts
	PolicyFolder                    // in which a policy requires files
	PolicyFile                      // outside skills, and covered by a policy
)

// subject says which check gives a file its findings: its own check, or its skill's check.
type subject int

const (
	nobody subject = iota
	itself
	itsSkill
)

// fileKind is a row of the table of kinds.
type fileKind struct {
	kind Kind
	// endings are the suffixes of its names, in any letter case; nil for any name.
	// They come first, as a scan meets far more files than it may look at.
	endings []string
	is      func(s *Snapshot, site *resolve.Site, path string) bool // whether a file with such a name is one
	subject subject
	// check is nil where the skill's check covers the file, or the policies alone check it.
	check func(s *Snapshot, path string) []finding.Finding
}

// kinds is the table that the scan, the check, the watcher and the editor read.
// Of a file's rows, the first with a subject decides how it is checked.
// It is a function because a variable would have an initialization cycle through its rows.
func kinds() []fileKind {
	return []fileKind{
		{PolicyFolder, nil, isPolicyFolder, itself, nil},
		{ConfigFile, []string{config.FileName}, isConfig, itself, (*Snapshot).checkConfig},
		{SkillFile, []string{".md"}, isSkill, itsSkill, nil},
		{ManifestFile, []string{".json"}, isPart(resolve.Manifest), itself, (*Snapshot).checkPart},
		{MarketplaceFile, []string{".json"}, isPart(resolve.Marketplace), itself, (*Snapshot).checkPart},
		{HooksFile, []string{".json"}, isPart(resolve.Hooks), itself, (*Snapshot).checkPart},
		{SubagentFile, []string{".md"}, isPart(resolve.Subagent), itself, (*Snapshot).checkPart},
		{CommandFile, []string{".md"}, isPart(resolve.Command), itself, (*Snapshot).checkPart},
		{BundledMarkdown, []string{".md", ".markdown"}, isBundled, itsSkill, nil},
		{PromptFile, []string{".md", ".toml", ".json"}, isPrompt, nobody, nil},
		{SettingsFile, []string{".json", ".jsonc", ".toml"}, isSettings, itself, (*Snapshot).checkSettings},
		{CatalogFile, []string{catalog.IndexName}, isCatalog, itself, (*Snapshot).checkCatalog},
		{ParameterFile, []string{".yaml"}, isParameters, itsSkill, nil},
		{EvalsFile, []string{".json"}, isEvals, itsSkill, nil},
		{RequestsFile, []string{".json", ".yaml", ".md"}, isRequests, nobody, nil},
		{PluginReadme, []string{".md"}, isPluginReadme, itself, (*Snapshot).checkReadme},
		{ProjectReadme, []string{".md"}, isProjectReadme, itself, (*Snapshot).checkReadme},
		{ReadmeFile, []string{".md"}, isReadme, nobody, nil},
		{DeadFolderLink, nil, isDeadFolderLink, itself, (*Snapshot).checkDeadFolderLink},
		{MisnamedSkill, analysis.MisnamedSkillEndings(), isMisnamedSkill, itself, (*Snapshot).checkMisnamedSkill},
		{BundledFile, nil, isBundled, itsSkill, nil},
		{SharedFile, nil, isShared, itself, (*Snapshot).checkShared},
		{PolicyFile, nil, isPolicyFile, itself, nil},
	}
}

func isConfig(_ *Snapshot, _ *resolve.Site, path string) bool {
	return filepath.Base(path) == config.FileName
}

func isSkill(_ *Snapshot, site *resolve.Site, path string) bool { return site.IsSkillFile(path) }

func isSettings(_ *Snapshot, site *resolve.Site, path string) bool { return site.IsSettings(path) }

func isPrompt(_ *Snapshot, site *resolve.Site, path string) bool {
	_, ok := site.Prompt(path)
	return ok
}

func isReadme(_ *Snapshot, _ *resolve.Site, path string) bool {
	return skill.IsReadme(path)
}

func isDeadFolderLink(_ *Snapshot, site *resolve.Site, path string) bool {
	return analysis.IsDeadFolderLink(site, path)
}

func isCatalog(s *Snapshot, _ *resolve.Site, path string) bool {
	_, ok := catalog.At(s.View, path)
	return ok
}

func isParameters(s *Snapshot, _ *resolve.Site, path string) bool {
	if filepath.Base(filepath.Dir(path)) != "config" {
		return false // without reading the skill's neighbours
	}
	owner, ok := s.Owner(path)
	if !ok {
		return false
	}
	declared, values, ok := analysis.ParameterFiles(owner)
	return ok && (path == declared.Path || path == values.Path)
}

func isEvals(s *Snapshot, _ *resolve.Site, path string) bool {
	dir, ok := evals.SkillDir(path)
	if !ok {
		return false
	}
	owner, ok := s.OwnerPath(path)
	return ok && filepath.Dir(owner) == dir
}

func isRequests(s *Snapshot, _ *resolve.Site, path string) bool {
	_, ok := evals.Holder(s.View, path)
	return ok
}

func isBundled(s *Snapshot, site *resolve.Site, path string) bool {
	if site.IsSkillFile(path) {
		return false
	}
	_, ok := s.OwnerPath(s.linkedSkill(path))
	return ok
}

// fits reports whether a file's name, or its path, has one of the kind's endings.
func (k fileKind) fits(name string) bool {
	return k.endings == nil || slices.ContainsFunc(k.endings, func(ending string) bool {
		return len(name) >= len(ending) && strings.EqualFold(name[len(name)-len(ending):], ending)
	})
}

// parses reports whether the check of such a file says so if it cannot read or parse it.
func (k fileKind) parses() bool {
	return !slices.Contains([]Kind{BundledMarkdown, BundledFile, PluginReadme, ProjectReadme, MisnamedSkill, SharedFile, PolicyFile}, k.kind)
}

// Kinds returns the kinds of a file, in the order of the table.
func (s *Snapshot) Kinds(path string) iter.Seq[Kind] {
	return func(yield func(Kind) bool) {
		if path == "" {
			return
		}
		site := s.Site(path)
		for _, k := range s.kinds {
			if k.fits(path) && k.is(s, site, path) && !yield(k.kind) {
				return
			}
		}
	}
}

// checkedAs returns the row that decides how a file is checked. Its subject is nobody if there is none.
func (s *Snapshot) checkedAs(path string) fileKind {
	site := s.Site(path)
	for _, k := range s.kinds {
		if k.subject != nobody && k.fits(path) && k.is(s, site, path) {
			return k
		}
	}
	return fileKind{}
}

// Subject returns the file whose check gives a file its findings: itself, or
// the skill that bundles it.
func (s *Snapshot) Subject(path string) (string, bool) {
	switch s.checkedAs(path).subject {
	case itself:
		return path, true
	case itsSkill:
		return s.OwnerPath(s.linkedSkill(path))
	default:
		return "", false
	}
}

// MayChangeScan reports, by the name alone, whether a file that is created or deleted
// may be of a known kind, or tell a scan where to go.
func (s *Snapshot) MayChangeScan(path string) bool {
	gits := fileKind{endings: []string{".gitignore", ".git"}}
	fits := func(k fileKind) bool { return k.endings != nil && k.fits(path) }
	return slices.ContainsFunc(append(kinds(), gits), fits) || len(s.configFor(path).PoliciesFor(path)) > 0
}
