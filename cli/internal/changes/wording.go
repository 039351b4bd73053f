package changes

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/audit"
	"skillsp/cli/internal/compare"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
)

// wording describes changes, for a terminal or for Markdown.
type wording struct {
	out         *terminal.Writer
	name, prose func(string) string // they quote text that comes from the files
	maxNames    int                 // on one line
	shortened   bool                // some line ends in a count instead of the remaining names
}

// quote marks a message that includes text from the files.
func (w *wording) quote(m message.Message) string { return w.name(w.out.Render(m)) }

func (w *wording) path(path string) string { return w.name(w.out.Show(path)) }

// list names the first few and counts the rest. A single remaining name is never replaced by a count.
func (w *wording) list(names []message.Message) message.Message {
	if len(names)-1 <= w.maxNames {
		return message.And(names)
	}
	w.shortened = true
	return message.AndMore(names, w.maxNames)
}

// subject names what has changed.
func (w *wording) subject(c compare.Change) message.Message {
	switch c.Noun {
	case compare.Other:
		return message.New("other files")
	case compare.Subagent:
		return message.New("subagent %s", w.name(c.ID))
	case compare.Plugin:
		return message.New("plugin %s", w.name(c.ID))
	default:
		return message.New("%s", w.name(c.ID)) // An empty ID keeps its place in a list.
	}
}

// describe returns the statement for a change, or for all the new abilities of one skill.
// If the statement of another change already covers it, ok is false.
func (w *wording) describe(changes []compare.Change) (s statement, ok bool) {
	c := changes[0]
	switch c.Kind {
	case compare.Version:
		return statement{section: versionSection, says: w.staleVersion(c)}, true
	case compare.Ability:
		return statement{section: abilitySection, weight: int(c.Ability.Group), details: w.abilities(changes)}, true
	case compare.Status:
		return statement{section: statusSection, says: message.New("%s → %s", c.Before, w.status(c))}, true
	case compare.Approval:
		if c.After == compare.Needed {
			return statement{section: statusSection, says: message.New("a call by the model now needs approval")}, true
		}
		return statement{section: statusSection, says: message.New("a call by the model no longer needs approval")}, true
	case compare.Removed:
		s.section = removedSection
		if c.SameFile {
			s.says = message.New("still there, but no longer read")
		}
		return s, c.OtherID == ""
	case compare.Added:
		return w.added(c), true
	default:
		return w.description(c), true
	}
}

func (w *wording) stillNamed(c compare.Change) statement {
	places := make([]message.Message, len(c.StillNamed))
	for i, place := range c.StillNamed {
		places[i] = message.Verbatim(w.name(fmt.Sprintf("%s:%d", w.out.Show(place.Path), place.Line)))
	}
	return statement{section: stillNamedSection, says: w.list(places)}
}

// status returns the new status, with its reason if it has one.
func (w *wording) status(c compare.Change) message.Message {
	if c.Reason.IsZero() {
		return message.Verbatim(c.After)
	}
	return message.New("%s (%s)", c.After, w.quote(c.Reason))
}

func (w *wording) staleVersion(c compare.Change) message.Message {
	changed := message.Verbatim(w.path(c.File))
	if c.Files > 1 {
		changed = message.New("%s and %s", changed, message.Count(c.Files-1, "more file"))
	}
	problem := message.New("%s changed, but the version is still %s.", changed, w.name(c.After))
	if c.IgnoredVersion == "" {
		return message.Sentences(problem, message.New("Raise it in %s.", w.path(c.Path)))
	}
	return message.Sentences(problem, message.New("Raise it in %s, which overrides the marketplace's %s.", w.path(c.Path), w.name(c.IgnoredVersion)))
}

// abilities returns one line for each group of abilities.
func (w *wording) abilities(changes []compare.Change) (lines []message.Message) {
	byGroup := map[audit.Group][]message.Message{}
	for _, c := range changes {
		byGroup[c.Ability.Group] = append(byGroup[c.Ability.Group], w.ability(c))
	}
	for _, g := range slices.Sorted(maps.Keys(byGroup)) {
		lines = append(lines, message.New("%s: %s", g.Label(), w.list(byGroup[g])))
	}
	return lines
}

// ability names an ability and its place, which is relative to the skill's folder if it is inside that folder.
func (w *wording) ability(c compare.Change) message.Message {
	a := c.Ability
	namesItsFile := strings.HasSuffix(filepath.ToSlash(a.Path), "/"+a.Name)
	if namesItsFile {
		return message.Verbatim(w.quote(a.Text))
	}
	file, inside := files.Below(files.Parent(c.Path), a.Path)
	if !inside || c.Noun == compare.Plugin || c.Noun == compare.Other {
		file = w.out.Show(a.Path)
	}
	return message.New("%s (%s)", w.quote(a.Text), w.name(fmt.Sprintf("%s:%d", file, a.Line)))
}

func (w *wording) added(c compare.Change) statement {
	const maxDescription = 100
	s := statement{section: addedSection}
	switch {
	case c.OtherID != "":
		s.section = renamedSection
		s.says = message.New("was %s", w.name(c.OtherID))
	case c.After != string(resolve.Listed):
		s.says = w.status(c)
	case c.SameFile:
		s.says = message.New("existed before, and is now listed")
	case c.Description != "":
		s.says = message.Verbatim(w.prose(clipped(c.Description, maxDescription)))
	}
	return s
}

func (w *wording) description(c compare.Change) statement {
	s := statement{section: descriptionSection}
	if c.SameText {
		s.section = cutSection
	}
	switch {
	case c.After == "":
		s.says = message.New("the model now gets only the name")
	case !c.SameText:
		before, after := differingParts(c.Before, c.After)
		s.details = []message.Message{message.New("was %s", w.prose(before)), message.New("now %s", w.prose(after))}
	case len(c.After) < len(c.Before):
		s.says = message.New("the model now gets less of it")
	default:
		s.says = message.New("the model now gets more of it")
	}
	return s
}

func (w *wording) bodies(all []compare.Body) (items []item) {
	for _, b := range all {
		before, after := message.Number(b.Before), message.Number(b.After)
		items = append(items, item{line: message.New("%s: %s → %s (%s)", w.subject(b.Of), before, after, difference(b.Before, b.After))})
	}
	return items
}
