package changes

import (
	"cmp"
	"slices"

	"skillsp/cli/internal/compare"
	"skillsp/internal/group"
	"skillsp/internal/message"
)

type section struct {
	title message.Message
	items []item
}

type item struct {
	line    message.Message
	details []message.Message
}

// sectionID orders the sections. The one that matters most to a reviewer comes first.
type sectionID int

const (
	versionSection sectionID = iota
	stillNamedSection
	abilitySection
	statusSection
	removedSection
	addedSection
	renamedSection
	descriptionSection
	cutSection
	worseSection
	betterSection
	bodySection
)

var sectionTitles = [...]message.Message{
	versionSection:     message.New("Warning: installed copies will not update"),
	stillNamedSection:  message.New("Warning: removed or renamed, but still named"),
	abilitySection:     message.New("New abilities"),
	statusSection:      message.New("Status"),
	removedSection:     message.New("Removed"),
	addedSection:       message.New("Added"),
	renamedSection:     message.New("Renamed"),
	descriptionSection: message.New("Descriptions, as the model sees them"),
	cutSection:         message.New("The same description, cut differently"),
	worseSection:       message.New("Requests that rank worse, by word overlap"),
	betterSection:      message.New("Requests that rank better, by word overlap"),
	bodySection:        message.New("Tokens in the body"),
}

// statement describes a change that some files have in some runtimes.
type statement struct {
	section  sectionID
	weight   int // the lowest comes first in its section
	says     message.Message
	details  []message.Message
	subjects []message.Message
	runtimes []string
}

// content is equal for statements that say the same, whatever their subjects and runtimes are.
type content struct {
	section       sectionID
	says, details message.Message
}

func (s *statement) content() content {
	return content{s.section, s.says, message.Lines(s.details...)}
}

// sections describes the changes. One item covers all the runtimes, and then all the skills, that have the same change.
func (w *wording) sections(result compare.Result) []section {
	statements := mergeSubjects(w.mergeRuntimes(result))
	slices.SortStableFunc(statements, func(a, b *statement) int { return a.weight - b.weight })
	var items [len(sectionTitles)][]item
	for _, s := range statements {
		items[s.section] = append(items[s.section], w.item(s, len(result.Tokens)))
	}
	for id, count := range lowRanks(result.Ranks) {
		items[id] = append(items[id], item{line: count})
	}
	items[bodySection] = w.bodies(result.Bodies)
	var sections []section
	for id, title := range sectionTitles {
		if len(items[id]) > 0 {
			sections = append(sections, section{title, items[id]})
		}
	}
	return sections
}

// mergeRuntimes returns statements that each have one subject, and all the runtimes in which it changed in that way.
func (w *wording) mergeRuntimes(result compare.Result) (merged []*statement) {
	type key struct {
		content
		subject, plugin string
	}
	seen := map[key]*statement{}
	add := func(s statement, c compare.Change) {
		k := key{content: s.content(), subject: cmp.Or(c.Path, c.ID)}
		if c.Kind == compare.Version { // The path may belong to a marketplace, which several plugins share.
			k.plugin = c.ID
		}
		if seen[k] == nil {
			s.subjects = []message.Message{w.subject(c)}
			seen[k] = &s
			merged = append(merged, &s)
		}
		if !slices.Contains(seen[k].runtimes, c.Runtime.Title) {
			seen[k].runtimes = append(seen[k].runtimes, c.Runtime.Title)
		}
	}
	for _, changes := range groupAbilities(result.Changes) {
		if s, ok := w.describe(changes); ok {
			add(s, changes[0])
		}
		if c := changes[0]; len(c.StillNamed) > 0 {
			add(w.stillNamed(c), c)
		}
	}
	for _, r := range result.Ranks {
		if !isLow(r) {
			add(w.rank(r), r.Skill)
		}
	}
	return merged
}

// mergeSubjects joins the statements that differ only in their subjects.
func mergeSubjects(all []*statement) (merged []*statement) {
	type key struct {
		content
		runtimes message.Message
	}
	seen := map[key]*statement{}
	for _, s := range all {
		k := key{s.content(), message.Series(s.runtimes)}
		if first, ok := seen[k]; ok {
			first.subjects = append(first.subjects, s.subjects...)
		} else {
			seen[k] = s
			merged = append(merged, s)
		}
	}
	return merged
}

// groupAbilities puts all the new abilities of a skill into one group. Every other change is a group of its own.
func groupAbilities(changes []compare.Change) [][]compare.Change {
	return group.Adjacent(changes, func(a, b compare.Change) bool {
		return a.Kind == compare.Ability && b.Kind == compare.Ability && a.Runtime == b.Runtime && a.ID == b.ID && a.Path == b.Path
	})
}

// item names the runtimes, unless the statement is true in all of them.
func (w *wording) item(s *statement, allRuntimes int) item {
	const maxCut = 5
	line := w.list(s.subjects)
	if s.section == cutSection && len(s.subjects) > maxCut { // One new skill can change every skill's share of a budget.
		line = message.Count(len(s.subjects), "skill")
	}
	if len(s.runtimes) < allRuntimes {
		line = message.New("%s in %s", line, message.And(s.runtimes))
	}
	if !s.says.IsZero() {
		line = message.New("%s: %s", line, s.says)
	}
	return item{line, s.details}
}
