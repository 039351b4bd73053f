package engine

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// This file gives one note for all the skills of one owner that lose text to a listing's budget.

var (
	hideAdvice    = message.New("Hide some skills; skillsp summary shows what each costs.")
	shortenAdvice = message.New("Shorten or hide some skills; skillsp summary shows what each costs.")
)

// skillSet names skills that everyone installs together: a plugin's, or those in
// a project's own runtime folders. The zero value means all other skills.
type skillSet struct {
	plugin, prefix string
	project        bool
}

func (s *Site) setOf(m *driver.Member) skillSet {
	src := m.Source
	switch {
	case src.Uninstalled != "" || src.Remote != nil:
		return skillSet{}
	case src.Plugin != "" && !s.isDownloaded(m.Summary.Path):
		return skillSet{plugin: src.Plugin, prefix: src.Prefix}
	default:
		// A plain folder of skills may be a collection from which users pick a few.
		return skillSet{project: src.Layer == driver.ProjectLayer && !src.Unowned && files.Within(s.Project, src.Dir)}
	}
}

// overrun is what a budget takes from the rows of a set.
type overrun struct {
	rows               int
	hasCommands        bool
	omitted, bare, cut []*draft
}

// loss is what a budget takes from one row.
type loss int

const (
	noLoss loss = iota
	lostEnd
	lostText
	lostRow
)

func (t *table) lossOf(d *draft) loss {
	if t.omits(d) {
		return lostRow
	}
	if bare := t.fitted().Bare; bare != nil {
		if bare(t.position(d)) {
			return lostText
		}
		return noLoss
	}
	entry := t.entryTextOf(d)
	switch {
	case !entry.Cut || entry.Text == t.wholeOf(d).Text:
		return noLoss
	case entry.Kept == 0:
		return lostText
	default:
		return lostEnd
	}
}

func (s *Site) isRowOf(set skillSet, d *draft) bool {
	return d.isRow() && d.member.summary.readable && s.setOf(d.Member) == set
}

func (s *Site) overrunOf(t *table, set skillSet) (o overrun) {
	for _, d := range t.drafts {
		if !s.isRowOf(set, d) {
			continue
		}
		o.rows++
		o.hasCommands = o.hasCommands || d.Summary.Command
		switch t.lossOf(d) {
		case lostRow:
			o.omitted = append(o.omitted, d)
		case lostText:
			o.bare = append(o.bare, d)
		case lostEnd:
			o.cut = append(o.cut, d)
		case noLoss:
		}
	}
	return o
}

// carrierOf returns the skill that carries a set's note: the first that loses all its text, or else the
// first that loses some. It runs after each edit, so it stops as early as it can.
func (res *resolution) carrierOf(set skillSet) (first *draft) {
	for _, number := range res.byPath() {
		d := res.drafts[number]
		if !res.site.isRowOf(set, d) {
			continue
		}
		switch lost := res.lossOf(d); {
		case lost >= lostText:
			return d
		case lost == lostEnd && first == nil:
			first = d
		}
	}
	return first
}

// byPath returns the numbers of the members in the order of skillsFirst, which no edit changes.
func (t *table) byPath() []int32 {
	return t.sorted.Get(func() []int32 {
		numbers := make([]int32, len(t.drafts))
		for i := range numbers {
			numbers[i] = int32(i)
		}
		slices.SortStableFunc(numbers, func(a, b int32) int { return skillsFirst(t.drafts[a], t.drafts[b]) })
		return numbers
	})
}

// losesSkill reports whether the model gets no text at all for some skill. Commands do not count, because
// they are mainly for the user.
func (o overrun) losesSkill() bool {
	isSkill := func(d *draft) bool { return !d.Summary.Command }
	return slices.ContainsFunc(o.omitted, isSkill) || slices.ContainsFunc(o.bare, isSkill)
}

// overrunsAlone reports whether a set that loses a skill's text does so even if only the built-in skills are
// listed with it, and so on every machine.
func (res *resolution) overrunsAlone(set skillSet) bool {
	isOther := func(m *member) bool { return m.Source.Layer != driver.BuiltInLayer && res.site.setOf(&m.Member) != set }
	if !slices.ContainsFunc(res.members, isOther) {
		return true
	}
	alone := res.setup.settle(res.site.View, slices.DeleteFunc(slices.Clone(res.members), isOther), false)
	return res.site.overrunOf(alone, set).losesSkill()
}

// budgetNote returns the note on a skill's whole set, if this skill is the one to carry it.
func (res *resolution) budgetNote(d *draft) (driver.Note, bool) {
	if res.partial || res.setup.Lister.Fit == nil {
		return driver.Note{}, false
	}
	if budget := res.fitted().Budget; budget.Used <= budget.Limit {
		return driver.Note{}, false
	}
	set := res.site.setOf(d.Member)
	if res.carriers.Get(set, res.carrierOf) != d {
		return driver.Note{}, false
	}
	return res.overruns.Get(set, res.overrunNote), true
}

func (res *resolution) overrunNote(set skillSet) driver.Note {
	o := res.site.overrunOf(res.table, set)
	losers := slices.Concat(o.omitted, o.bare)
	if losers == nil {
		losers = o.cut
	}
	slices.SortFunc(losers, skillsFirst)
	budget := res.fitted().Budget
	note := driver.Note{
		Rule: rule.ListingOverBudget, Path: losers[0].Path, Span: losers[0].member.summary.listedAt, Impact: driver.Advice,
		Effect: o.effect(set), Cause: res.shortfall(), Advice: shortenAdvice, AboutFolder: cmp.Or(set.plugin, res.site.Project),
	}
	if o.omitted != nil {
		note.Advice = hideAdvice
	}
	if budget.ContextWindow > 0 {
		window := message.Count(budget.ContextWindow, "token")
		assumption := message.New("The budget assumes a context window of %s; --context-window sets another.", window)
		note.Advice = message.Sentences(note.Advice, assumption)
	} else if budget.Unit != driver.Skills {
		note.Advice = message.Sentences(note.Advice, message.New("If your budget differs, pass --budget."))
	}
	if set != (skillSet{}) && o.losesSkill() && res.overrunsAlone(set) {
		note.Impact = driver.Alters
	}
	for _, d := range driver.Capped(losers[1:]) {
		also := driver.Place{Path: d.Path, Span: d.member.summary.listedAt, Label: message.New("also loses its description")}
		note.Related = append(note.Related, also)
	}
	return note
}

func skillsFirst(a, b *draft) int {
	switch {
	case a.Summary.Command == b.Summary.Command:
		return strings.Compare(a.Path, b.Path)
	case b.Summary.Command:
		return -1
	default:
		return 1
	}
}

// subject names all rows of a set: "this plugin's 12 skills".
func (o overrun) subject(set skillSet) message.Message {
	all := message.Count(o.rows, "skill")
	if o.hasCommands {
		all = message.New("%s skills and commands", message.Number(o.rows))
	}
	switch {
	case set.project:
		return message.New("this project's %s", all)
	case set.plugin != "":
		return message.New("this plugin's %s", all)
	default:
		return all
	}
}

func (o overrun) effect(set skillSet) message.Message {
	all := o.subject(set)
	omitted, bare := message.Number(len(o.omitted)), message.Number(len(o.bare))
	switch {
	case omitted > 0 && bare > 0:
		return message.New("leave %s of %s off the model's list, and list %s more without a description", omitted, all, bare)
	case omitted > 0:
		return message.New("leave %s of %s off the model's list", omitted, all)
	case bare > 0:
		return message.New("list %s of %s without a description", bare, all)
	default:
		return message.New("cut the description of %s of %s", message.Number(len(o.cut)), all)
	}
}
