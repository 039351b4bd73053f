package installed

import (
	"path/filepath"
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Section is one list of an inventory, in words.
type Section struct {
	Title     message.Message
	Items     []Item
	IsRanking bool // it has every skill, so only its first items stand out
}

// Item is a few lines about one runtime or skill, or about several skills of which the same is true.
type Item struct {
	Label message.Message
	Lines []message.Message
}

// wording writes the items. It names at most limit things in one item, and counts the rest.
type wording struct {
	site  *resolve.Site
	limit int
}

// Sections returns the lists that have items, with the totals first. An item names at most limit things of a kind.
func (in Inventory) Sections(limit int) []Section {
	w := wording{in.site, limit}
	return slices.DeleteFunc([]Section{
		{Title: message.New("Listed in every request"), Items: each(in.Runtimes, w.total)},
		{Title: message.New("Most expensive, and what to remove if you do not need it"), Items: each(in.Costs, w.cost), IsRanking: true},
		{Title: message.New("Not on the model's list"), Items: each(alike(in.Unlisted), w.unlisted)},
		{Title: message.New("Dead links"), Items: each(in.DeadLinks, w.deadLink)},
		{Title: message.New("Installed several times"), Items: each(in.Copies, w.copies)},
	}, func(s Section) bool { return len(s.Items) == 0 })
}

// Notes returns the sentences that end the report.
func (in Inventory) Notes() []message.Message {
	notes := each(in.UnreadLocks, func(path string) message.Message {
		return message.New("Some origins may be missing, because %s is not a lock file in valid JSON.", in.site.PathOf(path))
	})
	if len(in.Runtimes) == 0 {
		return append(notes, message.New("No runtime has a folder in the home folder or in this project."))
	}
	return append(notes, message.New("Tokens are %s.", tokens.Caveat))
}

func each[T, R any](all []T, convert func(T) R) []R {
	converted := make([]R, len(all))
	for i, one := range all {
		converted[i] = convert(one)
	}
	return converted
}

func titles(runtimes []*resolve.Runtime) message.Message {
	return message.And(each(runtimes, func(r *resolve.Runtime) string { return r.Title }))
}

func label(name string) message.Message { return message.Verbatim(text.Excerpt(name)) }

// place names a skill's folder. Its Full is the skill's file, which an editor can open.
func (w wording) place(s *Skill) message.Path {
	return message.Path{Full: s.Path, Shown: w.site.Show(s.files)}
}

// withOrigin adds the origin of some skills to their places, if they all have the same.
func withOrigin(places message.Message, skills []*Skill) message.Message {
	source := skills[0].Origin.Source
	if source == "" || slices.ContainsFunc(skills, func(s *Skill) bool { return s.Origin.Source != source }) {
		return places
	}
	return message.New("%s (from %s)", places, text.Excerpt(source))
}

func (w wording) total(t Total) Item {
	clauses := []message.Message{message.New("%s, for %s", message.Count(t.Listed, "skill"), message.Count(t.Tokens, "token"))}
	if t.BuiltIn > 0 {
		clauses[0] = message.New("%s (%s built in), for about %s", message.Count(t.Listed, "skill"), message.Number(t.BuiltIn), message.Count(t.Tokens, "token"))
	}
	switch {
	case t.IsOverBudget && t.Cut > 0:
		clauses = append(clauses, message.New("over budget, which cuts %s", message.Count(t.Cut, "description")))
	case t.IsOverBudget:
		clauses = append(clauses, message.New("over budget"))
	case t.Cut > 0:
		clauses = append(clauses, message.New("it cuts %s", message.Count(t.Cut, "long description")))
	}
	return Item{message.Verbatim(t.Runtime.Title), []message.Message{message.Clauses(clauses...)}}
}

func (w wording) cost(c Cost) Item {
	amount := message.New("%s in %s", message.Count(c.Tokens, "token"), c.Runtime.Title)
	if c.Plugin.Name != "" {
		remedy := message.New("turn it off there")
		if !c.Plugin.EnabledAt.IsZero() {
			remedy = message.New("remove its setting at %s", c.Plugin.EnabledAt)
		}
		return Item{label(c.Name), []message.Message{message.Clauses(amount, message.New("a plugin with %s", message.Count(len(c.Skills), "skill")), remedy)}}
	}
	places := each(c.Skills, func(s *Skill) message.Path {
		return message.Path{Full: s.Path, Shown: w.site.Show(s.useBy(c.Runtime).files)}
	})
	remedy := message.New("remove %s", withOrigin(message.AndMore(places, w.limit), c.Skills))
	return Item{label(c.Name), []message.Message{message.Clauses(amount, remedy)}}
}

// sameReasons is the skills that the same runtimes keep from the model for the same reasons.
type sameReasons struct {
	skills  []*Skill
	reasons []message.Message
	cause   cause // of the first reason
}

// alike leaves out a skill that only its own copy shadows, since the list of copies has it.
func alike(all []Unlisted) (groups []*sameReasons) {
	var single []*sameReasons
	bySkill := map[*Skill]*sameReasons{}
	for _, u := range all {
		if u.cause == byCopy {
			continue
		}
		if bySkill[u.Skill] == nil {
			bySkill[u.Skill] = &sameReasons{skills: []*Skill{u.Skill}, cause: u.cause}
			single = append(single, bySkill[u.Skill])
		}
		reason := u.Reason
		if len(u.Runtimes) > 0 {
			reason = message.New("%s: %s", titles(u.Runtimes), reason)
		}
		bySkill[u.Skill].reasons = append(bySkill[u.Skill].reasons, reason)
	}
	byReasons := map[message.Message]*sameReasons{}
	for _, f := range single {
		key := message.Lines(f.reasons...)
		if known := byReasons[key]; known != nil {
			known.skills = append(known.skills, f.skills...)
		} else {
			byReasons[key] = f
			groups = append(groups, f)
		}
	}
	return groups
}

func (w wording) unlisted(f *sameReasons) Item {
	item := Item{label(f.skills[0].Name), w.limited(f.reasons)}
	if len(f.skills) > 1 {
		item.Label = message.Count(len(f.skills), "skill")
	}
	where := withOrigin(message.AndMore(each(f.skills, w.place), w.limit), f.skills)
	names := message.AndMore(each(f.skills, func(s *Skill) string { return text.Excerpt(s.Name) }), w.limit)
	var remedy message.Message
	switch {
	case f.cause == bySetting:
		remedy = message.New("Change that setting to list %s.", names)
	case f.cause == crowdedOut:
		remedy = message.New("Remove other skills to make room for %s.", names)
	case slices.ContainsFunc(f.skills, func(s *Skill) bool { return s.Plugin.Name != "" }):
		remedy = message.New("A plugin's author decides this for %s.", names)
	case f.cause == byAuthor:
		remedy = message.New("If you do not intend that, edit %s.", where)
	case slices.ContainsFunc(f.skills, func(s *Skill) bool { return len(s.UsedBy()) > 0 }):
		remedy = message.New("Fix %s, which other runtimes load.", where)
	case f.cause == notSearched:
		remedy = message.New("Move or remove %s.", where)
	case f.cause == shadowed:
		remedy = message.New("Rename or remove %s.", where)
	default:
		remedy = message.New("Fix or remove %s.", where)
	}
	item.Lines = append(item.Lines, remedy)
	return item
}

func (w wording) limited(lines []message.Message) []message.Message {
	if len(lines)-1 <= w.limit {
		return lines
	}
	return append(lines[:w.limit:w.limit], message.New("and %s more", message.Number(len(lines)-w.limit)))
}

func (w wording) deadLink(link DeadLink) Item {
	name := filepath.Base(link.Path)
	if name == skill.FileName {
		name = filepath.Base(filepath.Dir(link.Path))
	}
	remedy := message.New("Remove %s: its target %s does not exist.", w.site.PathOf(link.Path), link.Target)
	return Item{label(name), []message.Message{remedy}}
}

func (w wording) copies(c Copies) Item {
	count := message.Number(len(c.Skills))
	state := message.New("%s identical copies", count)
	if len(c.Differing) > 0 {
		state = message.New("%s copies that differ in %s", count, message.AndMore(c.Differing, w.limit))
	}
	if len(c.PaidTwice) > 0 {
		state = message.Clauses(state, message.New("listed more than once by %s", titles(c.PaidTwice)))
	}
	places := each(c.Skills, func(s *Skill) message.Message {
		return message.New("%s: %s", w.copyName(s), useOf(s))
	})
	return Item{label(c.Name), slices.Concat([]message.Message{message.Clauses(state, w.copiesRemedy(c))}, w.limited(places))}
}

// copyName names a plugin instead of its folder, which is not the user's to remove.
func (w wording) copyName(s *Skill) message.Message {
	if s.Plugin.Name != "" {
		return message.New("the plugin %s", message.Path{Full: s.Path, Shown: s.Plugin.Name})
	}
	return withOrigin(message.New("%s", w.place(s)), []*Skill{s})
}

func useOf(s *Skill) message.Message {
	use := message.New("not used")
	if users := s.UsedBy(); len(users) > 0 {
		use = message.New("used by %s", titles(users))
	}
	if losers := s.runtimesWith(resolve.Shadowed); len(losers) > 0 {
		use = message.Clauses(use, message.New("shadowed in %s", titles(losers)))
	}
	if skipping := s.runtimesWith(resolve.Skipped); len(skipping) > 0 {
		use = message.Clauses(use, message.New("skipped by %s", titles(skipping)))
	}
	return use
}

func (w wording) copiesRemedy(c Copies) message.Message {
	if removable := c.Removable(); removable != nil {
		return message.New("you can remove %s", w.place(removable))
	}
	isApart := func(s *Skill) bool { return s.Plugin.Name != "" || s.inProject != c.Skills[0].inProject }
	isIdle := func(s *Skill) bool { return len(s.Uses) == 0 || len(s.runtimesWith(resolve.Shadowed)) > 0 }
	switch {
	case !slices.ContainsFunc(c.Skills, isApart):
		return message.New("keep one, and link to it")
	case len(c.PaidTwice) > 0 || slices.ContainsFunc(c.Skills, isIdle):
		return message.New("remove the one that you do not want")
	default:
		return message.Message{}
	}
}
