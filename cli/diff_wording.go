package cli

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/audit"
	"skillsp/cli/internal/compare"
	"skillsp/internal/files"
	"skillsp/internal/group"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// diffWording puts changes into words, for a terminal or for Markdown.
type diffWording struct {
	*app
	name, prose func(string) string // they mark what comes from the files
	most        int                 // names on one line
	shortened   bool                // some line ends in a count
}

type diffSection struct {
	title string
	items []diffItem
}

type diffItem struct {
	line    string
	details []string
}

// The sections, from the one that a reviewer can least afford to miss.
const (
	versionSection = iota
	abilitySection
	statusSection
	removedSection
	addedSection
	renamedSection
	descriptionSection
	cutSection
)

func sectionTitles() []string {
	return []string{
		"Warning: installed copies will not update", "New abilities", "Status", "Removed", "Added", "Renamed",
		"Descriptions, as the model sees them", "The same description, cut differently",
	}
}

// statement is what there is to say of some files, in some runtimes.
type statement struct {
	section  int
	weight   int // the lowest comes first in its section
	says     string
	details  []string
	ids      []string
	runtimes []string
}

func (s statement) key(more ...string) string {
	return strings.Join(slices.Concat([]string{fmt.Sprint(s.section), s.says}, s.details, more), "\x00")
}

// sections says once what holds in several runtimes, and then once what holds for several skills.
func (w *diffWording) sections(result compare.Result) []diffSection {
	var ofOne []*statement
	seen := map[string]*statement{}
	for _, changes := range abilitiesTogether(result.Changes) {
		c := changes[0]
		s, ok := w.state(changes)
		if !ok {
			continue
		}
		key := s.key(cmp.Or(c.Path, c.ID))
		if c.Kind == compare.Version { // plugins may share a marketplace's file
			key = s.key(c.Path, c.ID)
		}
		if seen[key] == nil {
			if s.ids = []string{w.name(c.ID)}; c.Noun == compare.Other {
				s.ids[0] = c.ID
			} else if c.Noun != "" {
				s.ids[0] = c.Noun + " " + s.ids[0]
			}
			seen[key], ofOne = &s, append(ofOne, &s)
		}
		if !slices.Contains(seen[key].runtimes, c.Runtime.Title) {
			seen[key].runtimes = append(seen[key].runtimes, c.Runtime.Title)
		}
	}
	var ofMany []*statement
	clear(seen)
	for _, s := range ofOne {
		if first := seen[s.key(s.runtimes...)]; first != nil {
			first.ids = append(first.ids, s.ids...)
		} else {
			seen[s.key(s.runtimes...)], ofMany = s, append(ofMany, s)
		}
	}
	slices.SortStableFunc(ofMany, func(a, b *statement) int { return a.weight - b.weight })
	var sections []diffSection
	for number, title := range sectionTitles() {
		section := diffSection{title: title}
		for _, s := range ofMany {
			if s.section == number {
				section.items = append(section.items, w.item(s, len(result.Tokens)))
			}
		}
		if section.items != nil {
			sections = append(sections, section)
		}
	}
	return sections
}

// abilitiesTogether gives each change a group of its own, but one to all the new abilities of a skill.
func abilitiesTogether(changes []compare.Change) [][]compare.Change {
	return group.Adjacent(changes, func(a, b compare.Change) bool {
		return a.Kind == compare.Ability && b.Kind == compare.Ability && a.Runtime == b.Runtime && a.ID == b.ID && a.Path == b.Path
	})
}

// item names the runtimes unless the statement holds in all of them.
func (w *diffWording) item(s *statement, allRuntimes int) diffItem {
	line := w.some(s.ids)
	if s.section == cutSection && len(s.ids) > 5 { // one new skill can shift every share of a budget
		line = text.Count(len(s.ids), "skill")
	}
	if len(s.runtimes) < allRuntimes {
		line += " in " + text.Join(s.runtimes, "and")
	}
	if s.says != "" {
		line += ": " + s.says
	}
	return diffItem{line, s.details}
}

func (w *diffWording) some(names []string) string {
	if len(names)-1 > w.most {
		w.shortened = true
		names = append(slices.Clip(names[:w.most]), text.Number(len(names)-w.most)+" more")
	}
	return text.Join(names, "and")
}

// state words a change, or the new abilities of one skill. It is not ok if another change says it.
func (w *diffWording) state(changes []compare.Change) (s statement, ok bool) {
	switch c := changes[0]; c.Kind {
	case compare.Version:
		return statement{section: versionSection, says: w.staleVersion(c)}, true
	case compare.Ability:
		return statement{section: abilitySection, weight: int(c.Ability.Group), details: w.abilities(changes)}, true
	case compare.Status:
		return statement{section: statusSection, says: c.Before + " → " + w.status(c)}, true
	case compare.Approval:
		if c.After == compare.Needed {
			return statement{section: statusSection, says: "a call by the model now needs approval"}, true
		}
		return statement{section: statusSection, says: "a call by the model no longer needs approval"}, true
	case compare.Removed:
		if s.section = removedSection; c.FileStays {
			s.says = "still there, but no longer read"
		}
		return s, c.OtherID == ""
	case compare.Added:
		return w.added(c), true
	default:
		return w.described(c), true
	}
}

func (w *diffWording) status(c compare.Change) string {
	if c.Reason.IsZero() {
		return c.After
	}
	return c.After + " (" + w.name(c.Reason.TODO()) + ")"
}

func (w *diffWording) staleVersion(c compare.Change) string {
	what := w.name(w.show(c.File))
	if c.Files > 1 {
		what += " and " + text.Count(c.Files-1, "more file")
	}
	says := what + " changed, but the version is still " + w.name(c.After) + ". Raise it in " + w.name(w.show(c.Path))
	if c.Overruled != "" {
		says += ", which overrules the marketplace's " + w.name(c.Overruled)
	}
	return says + "."
}

// abilities gives a line to each group, and says where from the skill's own folder.
func (w *diffWording) abilities(changes []compare.Change) (lines []string) {
	byGroup := map[audit.Group][]string{}
	for _, c := range changes {
		a := c.Ability
		file, inside := files.Below(files.Parent(c.Path), a.Path)
		if !inside || c.Noun == compare.Plugin || c.Noun == compare.Other {
			file = w.show(a.Path)
		}
		said := w.name(a.Text.TODO())
		if !strings.HasSuffix(filepath.ToSlash(a.Path), "/"+a.Name) {
			said += " (" + w.name(fmt.Sprintf("%s:%d", file, a.Line)) + ")"
		}
		byGroup[a.Group] = append(byGroup[a.Group], said)
	}
	for _, g := range slices.Sorted(maps.Keys(byGroup)) {
		lines = append(lines, g.Label().TODO()+": "+w.some(byGroup[g]))
	}
	return lines
}

const longestExcerpt = 100

func (w *diffWording) added(c compare.Change) statement {
	s := statement{section: addedSection}
	switch {
	case c.OtherID != "":
		s.section, s.says = renamedSection, "was "+w.name(c.OtherID)
	case c.After != string(resolve.Listed):
		s.says = w.status(c)
	case c.FileStays:
		s.says = "there before, and now listed"
	case c.Description != "":
		s.says = w.prose(clipped(c.Description, longestExcerpt))
	}
	return s
}

func (w *diffWording) described(c compare.Change) statement {
	switch {
	case !c.TextStays && c.After == "":
		return statement{section: descriptionSection, says: "the model now gets only the name"}
	case !c.TextStays:
		before, after := differingParts(c.Before, c.After)
		return statement{section: descriptionSection, details: []string{"was " + w.prose(before), "now " + w.prose(after)}}
	case c.After == "":
		return statement{section: cutSection, says: "the model now gets only the name"}
	case len(c.After) < len(c.Before):
		return statement{section: cutSection, says: "the model now gets less of it"}
	default:
		return statement{section: cutSection, says: "the model now gets more of it"}
	}
}

// differingParts leaves out what two texts start and end with alike, but for a little context.
func differingParts(before, after string) (string, string) {
	const context, longest = 24, 180
	a, b := []rune(before), []rune(after)
	start, end, shorter := 0, 0, min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for end < shorter-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	// The context starts and ends with a whole word, in a script that has spaces.
	from, drop := max(0, start-context), max(0, end-context)
	if i := slices.Index(a[from:start], ' '); from > 0 && i >= 0 {
		from += i + 1
	}
	for i := drop; drop > 0 && i < end; i++ {
		if a[len(a)-1-i] == ' ' {
			drop = i + 1
			break
		}
	}
	part := func(all []rune) string {
		return clipped(strings.Repeat("…", min(from, 1))+string(all[from:len(all)-drop])+strings.Repeat("…", min(drop, 1)), longest)
	}
	return part(a), part(b)
}

// clipped masks keys first, since the start of one would not be known for a key.
func clipped(s string, most int) string {
	s = text.Mask(s)
	if short := text.CodePoints.Cut(s, most); len(short) < len(s) {
		if space := strings.LastIndexByte(short, ' '); space > len(short)*3/4 {
			short = short[:space]
		}
		return short + "…"
	}
	return s
}
