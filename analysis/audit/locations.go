package audit

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"skillsp/internal/files"
	"skillsp/internal/group"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// loads is what all runtimes together may load, so a reviewer need not know which of them will get the files.
var loads = sync.OnceValue(resolve.Loads)

// origin says how the file that is being read gets loaded.
type origin struct {
	resolve.Location
	base     string // the folder of its plugin or project, where its paths start
	inPlugin bool
	guessed  bool // no known runtime looks there
}

func below(dir, slashed string) string { return filepath.Join(dir, filepath.FromSlash(slashed)) }

// present returns the locations that exist in a folder, in any letter case that its file system accepts.
func present(view *files.View, dir string, locations []resolve.Location) (found []resolve.Location) {
	entries, _ := view.List(dir) // the walk reports the error
	for _, at := range locations {
		first, _, _ := strings.Cut(at.Path, "/")
		isFirst := func(e files.Entry) bool { return len(e.Name) == len(first) && strings.EqualFold(e.Name, first) }
		if slices.ContainsFunc(entries, isFirst) && view.IsPresent(below(dir, at.Path)) {
			found = append(found, at)
		}
	}
	return found
}

// isLocation reports whether a file has a path at which some runtime looks, from whichever folder.
func isLocation(path string) bool {
	slashed := filepath.ToSlash(path)
	isAt := func(at resolve.Location) bool {
		return strings.HasSuffix(slashed, "/"+at.Path) && strings.Contains(at.Path, "/")
	}
	return slices.ContainsFunc(loads().Project, isAt) || slices.ContainsFunc(loads().Plugin, isAt)
}

func manifestOf(view *files.View, dir string) string {
	var found []string
	for _, at := range present(view, dir, loads().Plugin) {
		if at.Role == schema.Manifest {
			found = append(found, below(dir, at.Path))
		}
	}
	if found == nil {
		return ""
	}
	return slices.Min(found)
}

// isPlugin reports whether a folder has a manifest, a marketplace's entry, or the parts of a plugin that needs neither.
func (a *Auditor) isPlugin(dir string) bool {
	if len(a.entriesFor(dir)) > 0 {
		return true
	}
	name := filepath.Base(dir)
	isHiddenPlugin := strings.HasPrefix(name, ".") && strings.HasSuffix(name, "plugin")
	isGitHubPlugin := name == "plugin" && filepath.Base(files.Parent(dir)) == ".github"
	if isHiddenPlugin || isGitHubPlugin {
		return false // it contains the manifest of the folder above
	}
	var prompts, starts bool
	for _, at := range present(a.view, dir, loads().Plugin) {
		switch {
		case at.Role == schema.Manifest, strings.Contains(strings.TrimSuffix(at.Path, "/"), "/"):
			return true // only a plugin has a file such as hooks/hooks.json
		case at.Role == schema.Commands, at.Role == schema.Subagents:
			prompts = true
		case at.Role == schema.Programs, strings.HasPrefix(at.Path, "."):
			starts = true
		}
	}
	return starts && (prompts || a.view.IsFolder(files.Child(dir, "skills")))
}

func hasSkill(view *files.View, dir string) bool {
	entries, _ := view.List(dir) // the walk reports the error
	return slices.ContainsFunc(entries, func(e files.Entry) bool { return e.Kind != files.Folder && isSkillName(e.Name) })
}

func (r *reader) plugin() {
	r.pluginParts()
	r.folder(r.dir, func(dir string) bool { return !hasSkill(r.view, dir) && !r.isPlugin(dir) })
}

// pluginParts reads what a plugin's entries say, and the files that mean something because of their location in it.
func (r *reader) pluginParts() {
	for _, at := range present(r.view, r.dir, loads().Plugin) {
		r.load(origin{Location: at, base: r.dir, inPlugin: true})
	}
	for _, entries := range group.Adjacent(r.entriesFor(r.dir), func(a, b entry) bool { return a.path == b.path }) {
		r.from(origin{Location: entries[0].listedIn, base: r.dir, inPlugin: true}, func() {
			s := r.sourceOf(entries[0].path, entries[0].file)
			for _, e := range entries {
				s.keys(e.node, loads().ManifestKeys)
			}
		})
	}
}

// projectParts reads what a runtime takes from a folder in which it is started. Any folder may be one.
func (r *reader) projectParts(dir string) {
	for _, at := range present(r.view, dir, loads().Project) {
		r.load(origin{Location: at, base: dir})
	}
	r.submodules(dir)
}

// likelyParts reads a folder as a plugin, though nothing says that it is one. It may be the folder of an unknown runtime.
func (r *reader) likelyParts(dir string, roles ...schema.Role) {
	for _, at := range present(r.view, dir, loads().Plugin) {
		if slices.Contains(roles, at.Role) {
			at.Runtime = nil
			r.load(origin{Location: at, base: dir, guessed: true})
		}
	}
}

func (r *reader) load(at origin) {
	r.from(at, func() { r.part(below(at.base, at.Path), at.Role) })
}

func (r *reader) from(at origin, read func()) {
	outer := r.origin
	r.origin = at
	read()
	r.origin = outer
}

// part reads a file in a role, or those in a folder.
func (r *reader) part(path string, as schema.Role) {
	switch {
	case as == schema.Instructions, !r.view.IsPresent(path):
	case as == schema.Programs:
		r.programs(path)
	case r.view.IsFolder(path):
		if !r.admits(path, as) {
			return
		}
		entries, _ := r.view.List(path) // the walk reports the error
		for _, e := range entries {
			inner := files.Child(path, e.Name)
			switch {
			case e.Kind == files.Folder && as == schema.Modules:
				r.folder(inner, func(string) bool { return true })
			case e.Kind == files.Folder || fitsRole(e.Name, as):
				r.part(inner, as)
			}
		}
	case as == schema.Modules:
		r.record(Ability{Group: Hook, Text: message.New("%s: imported when the runtime starts", r.pathOf(path)), Path: path, Line: 1})
		r.file(path, asScript)
	case as == schema.Package:
		r.file(path, asBundled)
	case as != schema.Commands && as != schema.Subagents || fitsRole(path, as):
		r.file(path, as)
	}
}

// fitsRole reports whether a runtime takes a file from a folder that has a role.
func fitsRole(name string, as schema.Role) bool {
	extension := strings.ToLower(filepath.Ext(name))
	switch as {
	case schema.Commands, schema.Subagents:
		return skill.IsMarkdown(name) || extension == ".toml"
	case schema.Modules:
		return slices.Contains(moduleExtensions, extension)
	default:
		return extension == ".json"
	}
}

var moduleExtensions = strings.Fields(".js .mjs .cjs .jsx .ts .mts .cts .tsx")

func (r *reader) programs(dir string) {
	entries, _ := r.view.List(dir) // the walk reports the error
	for _, e := range entries {
		if e.Kind != files.Folder {
			r.addFile(OnPath, files.Child(dir, e.Name))
		}
	}
}
