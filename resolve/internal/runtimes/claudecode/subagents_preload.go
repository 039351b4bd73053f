package claudecode

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// preloadNotes notes each of a subagent's skills that it will start without.
func preloadNotes(d *driver.Draft, preloads []driver.Item, skills driver.SkillFinder) (notes []driver.Note) {
	for _, wanted := range driver.Capped(preloads) {
		name := wanted.Text
		near := slices.Concat(skills.Named(name, d.Path), skills.Named(d.Source.Prefix+name, d.Path))
		elsewhere := len(near) == 0
		if elsewhere {
			near = inSibling(d, name, skills)
		}
		// A plugin's skill can also be called by its name without the prefix.
		called := slices.DeleteFunc(slices.Clone(near), func(s *driver.Draft) bool {
			prefixed := s.Source.Prefix + name
			return !s.Loads() || !slices.Contains([]string{name, prefixed}, s.ID) && !slices.Contains([]string{name, prefixed}, s.Alias)
		})
		refused := d.Source.Exclusion != nil
		listed := slices.IndexFunc(called, func(s *driver.Draft) bool { return s.Status == driver.Listed })
		if refused || wanted.Span.Empty() || listed >= 0 && !elsewhere {
			continue
		}
		note := driver.Note{
			Rule: rule.SkillNotPreloaded, Span: wanted.Span, Impact: driver.Alters,
			Effect: message.New("start this subagent without %s", text.Quote(name)),
		}
		tooDeep := inCategory(d, name)
		switch {
		case listed >= 0:
			other := called[listed]
			note.Impact = driver.Remark
			note.Effect = message.New("preload %s only where another plugin is installed", text.Quote(name))
			note.Cause = message.New("it comes with %s", text.Quote(strings.TrimSuffix(other.Source.Prefix, ":")))
			note.Related = []driver.Place{{Path: other.Path, Span: other.Summary.IDAt, Label: message.New("is in that plugin")}}
		case len(called) > 0:
			note.Cause = message.New("only a skill that the model may call is preloaded, and %s", called[0].Reason)
			note.Advice = message.New("Remove it here, or let the model call it.")
			note.Related = []driver.Place{{
				Path: called[0].Path, Span: called[0].Summary.IDAt, Label: message.New("is not on the model's list"),
			}}
		case len(near) > 0 && near[0].Loads():
			note.Cause = message.New("no skill has exactly that name")
			note.Advice = message.New("Did you mean %s?", near[0].ID)
		case len(near) > 0:
			note.Cause = message.New("%s does not load", d.Setup.PathOf(near[0].Path))
		case tooDeep != "":
			// The finding on that skill says how to fix it.
			note.Impact, note.Cause = driver.Remark, message.New("%s is too deep to load", d.Setup.PathOf(tooDeep))
		case d.Source.Prefix != "" && strings.HasPrefix(name, d.Source.Prefix):
			note.Cause = message.New("its plugin has no skill or command of that name")
			note.Advice = message.New("Correct the name, or remove it.")
		default:
			// Another machine may have it.
			note.Impact = driver.Advice
			note.Cause = message.New("no skill or command here has that name")
			note.Advice = message.New("Correct the name, or tell users to install it.")
		}
		notes = append(notes, note)
	}
	return notes
}

// inCategory returns the skill of a name that a subagent's plugin keeps one folder too deep, or "".
func inCategory(d *driver.Draft, name string) string {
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

// inSibling returns the skills of a name in the first sibling plugin that has any.
func inSibling(d *driver.Draft, name string, skills driver.SkillFinder) []*driver.Draft {
	prefix, _, prefixed := strings.Cut(name, ":")
	for _, group := range siblingsOf(d.Setup, d.Path, d.Source.Plugin) {
		for _, i := range skills.Candidates(name, &group.PluginSet) {
			p, inside := group.plugins[i], group.Paths[i]
			isOwn := p.dir == d.Source.Plugin && p.name+":" == d.Source.Prefix
			if isOwn || prefixed && p.name != prefix {
				continue
			}
			if found := slices.Concat(skills.Named(name, inside), skills.Named(p.name+":"+name, inside)); len(found) > 0 {
				return found
			}
		}
	}
	return nil
}
