package audit

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/base/files"
	"skillsp/internal/skill"
)

// The places are those of all runtimes together: a reviewer need not know which will load the plugin.
var (
	manifests = []string{
		".claude-plugin/plugin.json", ".codex-plugin/plugin.json", ".cursor-plugin/plugin.json", ".plugin/plugin.json",
		".github/plugin/plugin.json", "gemini-extension.json", "openclaw.plugin.json", "plugin.json",
	}
	marketplaces = []string{".claude-plugin/marketplace.json", ".agents/plugins/marketplace.json", ".github/plugin/marketplace.json", "marketplace.json"}
	partFiles    = []struct {
		path string
		role role
	}{
		{"hooks/hooks.json", asHooks}, {"hooks.json", asHooks}, {".codex/hooks.json", asHooks},
		{".mcp.json", asServers}, {"mcp.json", asServers}, {".github/mcp.json", asServers}, {".lsp.json", asServers}, {"lsp.json", asServers},
		{"monitors/monitors.json", asMonitors},
		{"settings.json", asSettings}, {".claude/settings.json", asSettings}, {".claude/settings.local.json", asSettings},
		{".gemini/settings.json", asSettings}, {".sid-code/settings.json", asSettings}, {".codex/config.toml", asSettings},
		{"opencode.json", asSettings}, {"opencode.jsonc", asSettings},
	}
)

func below(dir, slashed string) string { return filepath.Join(dir, filepath.FromSlash(slashed)) }

func manifestOf(view *files.View, dir string) string {
	for _, name := range manifests {
		if path := below(dir, name); view.IsPresent(path) {
			return path
		}
	}
	return ""
}

// isPlugin reports whether a folder has a manifest, or the parts of a plugin that needs none.
func isPlugin(view *files.View, dir string) bool {
	entries, _ := view.List(dir) // the walk reports the error
	has := func(names ...string) bool {
		return slices.ContainsFunc(entries, func(e files.Entry) bool { return slices.Contains(names, e.Name) })
	}
	name := filepath.Base(dir)
	switch {
	case strings.HasPrefix(name, ".") && strings.HasSuffix(name, "plugin"), name == "plugin" && filepath.Base(files.Parent(dir)) == ".github":
		return false // it holds the manifest of the folder above
	case has("hooks") && view.IsPresent(below(dir, "hooks/hooks.json")), has("skills", "commands", "agents") && has("bin", ".mcp.json"):
		return true
	}
	return slices.ContainsFunc(manifests, func(path string) bool {
		first, _, _ := strings.Cut(path, "/")
		return has(first) && view.IsPresent(below(dir, path))
	})
}

func holdsSkill(view *files.View, dir string) bool {
	entries, _ := view.List(dir) // the walk reports the error
	return slices.ContainsFunc(entries, func(e files.Entry) bool { return e.Kind != files.Folder && isSkillName(e.Name) })
}

func (r *reader) plugin() {
	r.pluginParts()
	r.folder(r.dir, func(dir string) bool { return !holdsSkill(r.view, dir) && !isPlugin(r.view, dir) }, r.bundled)
}

// pluginParts reads the files that mean something by their place in a plugin.
func (r *reader) pluginParts() {
	r.settingsFiles(r.dir)
	r.prompts(files.Child(r.dir, "commands"), asPrompt)
	r.prompts(files.Child(r.dir, "agents"), asSubagent)
	bin := files.Child(r.dir, "bin")
	entries, _ := r.view.List(bin) // the walk reports the error
	for _, e := range entries {
		if e.Kind != files.Folder {
			r.addFile(OnPath, files.Child(bin, e.Name), "")
		}
	}
}

func (r *reader) settingsFiles(dir string) {
	for _, name := range slices.Concat(manifests, marketplaces) {
		if path := below(dir, name); r.view.IsPresent(path) {
			r.file(path, asSettings)
		}
	}
	for _, part := range partFiles {
		if path := below(dir, part.path); r.view.IsPresent(path) {
			r.file(path, part.role)
		}
	}
}

// prompts reads a command or subagent, or a folder of them.
func (r *reader) prompts(path string, as role) {
	if !r.view.IsFolder(path) {
		if r.view.IsPresent(path) && (skill.IsMarkdown(path) || as == asPrompt && filepath.Ext(path) == ".toml") {
			r.file(path, as)
		}
		return
	}
	if r.admits(path, as) {
		entries, _ := r.view.List(path) // the walk reports the error
		for _, e := range entries {
			r.prompts(files.Child(path, e.Name), as)
		}
	}
}
