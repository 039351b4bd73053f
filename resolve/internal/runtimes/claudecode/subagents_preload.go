package claudecode

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/base/files"
	"skillsp/internal/base/text"
	"skillsp/internal/skill"
	"skillsp/resolve/internal/engine"
)

// preloadNotes notes each of a subagent's skills that it will start without.
func preloadNotes(d *engine.Draft, named func(name, from string) []*engine.Draft) (notes []engine.Note) {
	for _, wanted := range engine.Few(d.Reading.Preloads) {
		name := wanted.Text
		near := slices.Concat(named(name, d.Path), named(d.Source.Prefix+name, d.Path))
		elsewhere := len(near) == 0
		if elsewhere {
			near = inSibling(d, name, named)
		}
		// A plugin's skill answers to its bare name too.
		called := slices.DeleteFunc(slices.Clone(near), func(s *engine.Draft) bool {
			prefixed := s.Source.Prefix + name
			return !s.Loads() || !slices.Contains([]string{name, prefixed}, s.ID) && !slices.Contains([]string{name, prefixed}, s.Alias)
		})
		refused := d.Source.Exclusion != nil
		listed := slices.IndexFunc(called, func(s *engine.Draft) bool { return s.Status == engine.Listed })
		if refused || wanted.Span.Empty() || listed >= 0 && !elsewhere {
			continue
		}
		note := engine.Note{Kind: "skill-not-preloaded", Span: wanted.Span, Impact: engine.Alters, Effect: "start this subagent without " + text.Quote(name)}
		switch {
		case listed >= 0:
			other := called[listed]
			note.Impact, note.Effect = engine.Remark, "preload "+text.Quote(name)+" only where another plugin is installed"
			note.Cause = "it comes with " + text.Quote(strings.TrimSuffix(other.Source.Prefix, ":"))
			note.Related = []engine.Place{{Path: other.Path, Span: other.Reading.IDSpan(), Label: "is in that plugin"}}
		case len(called) > 0:
			note.Cause, note.Advice = "only what the model may call is preloaded, and "+called[0].Reason, "Remove it here, or let the model call it."
			note.Related = []engine.Place{{Path: called[0].Path, Span: called[0].Reading.IDSpan(), Label: "is off the model's list"}}
		case len(near) > 0 && near[0].Loads():
			note.Cause, note.Advice = "no skill has exactly that name", "Did you mean "+near[0].ID+"?"
		case len(near) > 0:
			note.Cause = d.Setup.Show(near[0].Path) + " does not load"
		case inCategory(d, name) != "":
			// That skill has the finding which tells the cure.
			note.Impact, note.Cause = engine.Remark, d.Setup.Show(inCategory(d, name))+" is too deep to load"
		case d.Source.Prefix != "" && strings.HasPrefix(name, d.Source.Prefix):
			note.Cause, note.Advice = "its plugin has no skill or command of that name", "Correct the name, or remove it."
		default:
			// Another machine may have it.
			note.Impact, note.Cause, note.Advice = engine.Advice, "no skill or command here has that name", "Correct the name, or tell users to install it."
		}
		notes = append(notes, note)
	}
	return notes
}

// inCategory returns the skill of a name that a subagent's plugin keeps one folder too deep, or "".
func inCategory(d *engine.Draft, name string) string {
	if d.Source.Plugin == "" {
		return ""
	}
	skills := files.Child(d.Source.Plugin, "skills")
	for _, category := range d.Setup.NamesIn(skills) {
		path := filepath.Join(skills, category, strings.TrimPrefix(name, d.Source.Prefix), skill.FileName)
		if files.Within(skills, path) && d.Setup.View.IsFile(path) {
			return path
		}
	}
	return ""
}

// siblingPlugins returns the other plugins of the marketplaces around a subagent, and those beside its own.
func siblingPlugins(d *engine.Draft) (all []*plugin) {
	s, own := d.Setup, d.Source.Plugin
	for _, dir := range markedFolders(s, files.Parent(d.Path)) {
		all = append(all, marketplaceAt(s, dir).plugins...)
	}
	if parent := files.Parent(own); own != "" && files.Within(s.Project, parent) {
		for _, name := range s.NamesIn(parent) {
			all = append(all, pluginsIn(s, files.Child(parent, name)).plugins...)
		}
	}
	return slices.DeleteFunc(all, func(p *plugin) bool { return p.dir == own && p.name+":" == d.Source.Prefix })
}

// inSibling returns the skills of a name in the first sibling plugin that has any.
func inSibling(d *engine.Draft, name string, named func(name, from string) []*engine.Draft) []*engine.Draft {
	prefix, _, prefixed := strings.Cut(name, ":")
	for _, p := range siblingPlugins(d) {
		if prefixed && p.name != prefix || len(p.skills) == 0 {
			continue
		}
		inside := files.Child(p.skills[0], skill.FileName)
		if found := slices.Concat(named(name, inside), named(p.name+":"+name, inside)); len(found) > 0 {
			return found
		}
	}
	return nil
}
