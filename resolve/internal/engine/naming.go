package engine

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/skill"
)

// Callable is a skill, a command or a subagent, under an ID by which a text can call it.
type Callable struct {
	ID       string
	Path     string    // "" for a built-in one
	Span     text.Span // where its file gives the name
	Subagent bool
	Plugin   *driver.Namespace // nil outside the author's plugins

	res    *resolution // nil for a script
	source *driver.Source
}

// Verdict returns what the runtime does with it. It is nil for a command that a script declares.
func (c Callable) Verdict() *Verdict {
	switch {
	case c.res == nil:
		return nil
	case c.Plugin == nil:
		return c.res.winner(driver.Mention{ID: c.ID})
	default:
		return c.res.with(c.source).verdictAt(c.Path)
	}
}

// Callables finds what one file can call in one runtime, if the plugins of its repository are installed.
type Callables struct {
	Runtime *Runtime
	Own     []*driver.Namespace // the plugins that contain the file

	site   *Site
	path   string
	naming *driver.Naming
	near   []*driver.Neighbourhood
}

// Callables returns false if the runtime does not call parts by a plugin's prefix.
func (s *Site) Callables(r *Runtime, path string) (Callables, bool) {
	naming := s.setup(r).Naming
	if naming == nil {
		return Callables{}, false
	}
	own, near := naming.Around(path)
	return Callables{r, own, s, path, naming, near}, true
}

// HasPlugins reports whether the file is in a plugin or a marketplace.
func (n Callables) HasPlugins() bool { return len(n.Own)+len(n.near) > 0 }

// Plugins returns the author's plugins that have a name, the file's own first.
func (n Callables) Plugins(name string) (found []*driver.Namespace) {
	for _, p := range n.Own {
		if p.Name == name {
			found = append(found, p)
		}
	}
	for _, group := range n.near {
		found = append(found, group.ByName[name]...)
	}
	return found
}

// IsForeign reports whether something other than the author's plugins is known to supply a prefix.
func (n Callables) IsForeign(prefix string) bool { return n.naming.IsForeign(n.path, prefix) }

// CopiesSubagents reports whether a plugin comes with a script that installs its subagents without the prefix.
func (n Callables) CopiesSubagents(p *driver.Namespace) bool {
	return n.naming.CopiesSubagents(n.site.View, p)
}

// InstallNotes returns the notes on the commands that install a plugin, if the file is a README with this text.
func (n Callables) InstallNotes(src string) []driver.Note { return n.naming.InstallNotes(n.path, src) }

func (n Callables) table(subagent bool) *resolution {
	if subagent {
		return n.site.resolution(n.Runtime.subagents)
	}
	return n.site.resolution(n.Runtime)
}

// Find returns what an ID calls: a part of the author's plugins, else one that is installed.
func (n Callables) Find(id string, subagent bool) (Callable, bool) {
	if prefix, _, ok := strings.Cut(id, ":"); ok {
		for _, p := range n.Plugins(prefix) {
			if found, ok := n.FindIn(p, id, subagent); ok {
				return found, true
			}
		}
	}
	res := n.table(subagent)
	v := res.winner(driver.Mention{ID: id, AnyCase: subagent})
	// A plugin that is being edited takes the place of its installed copy.
	if v == nil || v.draft.Source.Plugin != "" && len(n.Plugins(pluginName(v.draft.Source))) > 0 {
		return Callable{}, false
	}
	return Callable{ID: v.ID, Path: v.Path, Span: v.draft.Summary.IDAt, Subagent: subagent, res: res}, true
}

// FindCalled returns what a call means, and the reading of it that does.
func (n Callables) FindCalled(call skill.Invocation) (Callable, skill.Invocation, bool) {
	for _, reading := range call.Readings() {
		if found, ok := n.Find(reading.ID, call.Form == skill.BySubagentType); ok {
			return found, reading, true
		}
	}
	return Callable{}, call, false
}

// IsBuiltIn reports whether an ID calls something that comes with the runtime.
func (n Callables) IsBuiltIn(id string, subagent bool) bool {
	found, ok := n.Find(id, subagent)
	return ok && found.Path == "" || !subagent && n.Runtime.HasCommand(id)
}

// FindIn returns the part of one plugin that has an ID.
func (n Callables) FindIn(p *driver.Namespace, id string, subagent bool) (Callable, bool) {
	if subagent {
		found, ok := n.partsOf(p).subagents[n.naming.SubagentKey(id)]
		return found, ok
	}
	// The index outlasts an edit, so a name that is found needs no pass over the plugin.
	if len(p.Sources) > 0 {
		res := n.table(false)
		x := res.with(p.Sources[0]).index
		for _, number := range slices.Backward(x.find(idKey(id))) {
			if m := x.members[number]; m.FirstID == id || m.Alias == id {
				return callableOf(res, p, m, id), true
			}
		}
	}
	for _, script := range n.scriptsOf(p) {
		if script.ID == id {
			return script, true
		}
	}
	return Callable{}, false
}

func callableOf(res *resolution, p *driver.Namespace, m *member, id string) Callable {
	return Callable{ID: id, Path: m.Summary.Path, Span: m.Summary.IDAt, Subagent: m.Summary.Subagent, Plugin: p, res: res, source: m.Source}
}

// declaredName is the summary of a script.
type declaredName struct {
	name string
	span text.Span
}

// scriptsOf gives an empty ID to a script whose name cannot be read.
func (n Callables) scriptsOf(p *driver.Namespace) (found []Callable) {
	for _, path := range p.Scripts {
		declared := files.Summary(n.site.View, path, files.Any, func(file *files.File) declaredName {
			name, span := n.naming.ScriptName(file.Text)
			return declaredName{strings.Clone(name), span}
		})
		script := Callable{Path: path, Span: declared.span, Plugin: p}
		if declared.name != "" {
			script.ID = p.Name + ":" + declared.name
		}
		found = append(found, script)
	}
	return found
}

// Installed returns the subagents, or the skills and commands, that are built in or installed.
func (n Callables) Installed(subagent bool) []*Verdict { return n.table(subagent).loaded() }
