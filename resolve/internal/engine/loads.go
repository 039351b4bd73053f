package engine

import (
	"maps"
	"slices"
	"strings"

	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

// commonSettings are the keys on which the runtimes agree.
var commonSettings = schema.Roles{
	schema.Hooks: "hooks", schema.Servers: "mcpServers", schema.LanguageServers: "lspServers", schema.Environment: "env",
	schema.StatusLine:   "statusLine subagentStatusLine",
	schema.AllowedTools: "permissions.allow allowedTools", schema.PermissionMode: "permissions.defaultMode permissionMode",
	schema.Harmless: "name description model theme language permissions.deny permissions.ask",
}

// Location is a file or a folder from which a runtime loads something.
type Location struct {
	Path    string // with slashes; a folder's path ends in a slash
	Role    schema.Role
	Runtime *Runtime
	Keys    schema.Keys // the keys of the runtime's settings
}

// Loading is all that any runtime may load.
type Loading struct {
	Project, Plugin, Skill                []Location // by role
	ManifestKeys, SkillKeys, SubagentKeys schema.Keys
	OtherMains                            []string   // the names that replace a missing SKILL.md
	PackageModules                        [][]string // the key paths under which a package.json lists code that a runtime imports
}

// Loading combines what all the runtimes load.
func (all Runtimes) Loading() (l Loading) {
	var manifests, skills, subagents []schema.Roles
	for _, r := range all {
		m := r.model
		keys := schema.KeysOf(commonSettings, m.Loads.SettingsKeys)
		add := func(to *[]Location, role schema.Role, paths []string) {
			for _, path := range paths {
				*to = append(*to, Location{path, role, r, keys})
			}
		}
		add(&l.Project, schema.Settings, m.SettingsFiles)
		for _, reader := range m.Parts {
			switch reader.Kind {
			case driver.Manifest:
				add(&l.Plugin, schema.Manifest, reader.Paths)
			case driver.Marketplace:
				add(&l.Project, schema.Marketplace, reader.Paths)
			}
		}
		byList := map[*[]Location]schema.Roles{&l.Project: m.Loads.Project, &l.Plugin: m.Loads.Plugin, &l.Skill: m.Loads.Skill}
		for to, roles := range byList {
			for role, paths := range roles {
				add(to, role, strings.Fields(paths))
			}
		}
		manifests = append(manifests, m.Loads.ManifestKeys)
		skills = append(skills, m.Loads.SkillKeys)
		subagents = append(subagents, m.Loads.SubagentKeys)
		l.OtherMains = append(l.OtherMains, m.Shape.OtherMains...)
		if m.Loads.PackageModules != "" {
			l.PackageModules = append(l.PackageModules, strings.Split(m.Loads.PackageModules, "."))
		}
	}
	l.Project = all.byRole(l.Project)
	l.Plugin = all.byRole(l.Plugin)
	l.Skill = all.byRole(l.Skill)
	l.ManifestKeys = schema.KeysOf(manifests...)
	l.SkillKeys = schema.KeysOf(skills...)
	l.SubagentKeys = schema.KeysOf(subagents...)
	return l
}

// byRole sorts locations by role. A location that several runtimes share is kept once: for the runtime in
// whose folder it is, or else for the first.
func (all Runtimes) byRole(locations []Location) (kept []Location) {
	for _, at := range locations {
		i := slices.IndexFunc(kept, func(old Location) bool { return old.Path == at.Path && old.Role == at.Role })
		folder, _, _ := strings.Cut(at.Path, "/")
		if i < 0 {
			kept = append(kept, at)
		} else if all.folderOwner(folder) == at.Runtime {
			kept[i] = at
		}
	}
	slices.SortStableFunc(kept, func(a, b Location) int { return int(a.Role - b.Role) })
	return kept
}

// promptFoldersOf returns the folders of a project whose files may name skills.
func promptFoldersOf(l driver.Loads) (folders []string) {
	for _, role := range slices.Sorted(maps.Keys(l.Project)) {
		for path := range strings.FieldsSeq(l.Project[role]) {
			if folder, ok := strings.CutSuffix(path, "/"); ok && role != schema.Modules {
				folders = append(folders, folder)
			}
		}
	}
	return folders
}
