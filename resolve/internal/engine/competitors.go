package engine

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// competitorNotes tell a shadowed skill which skill won, and a winner which skills it replaces.
func (d *draft) competitorNotes(site *Site) []driver.Note {
	span := d.Summary.IDAt
	if winner := d.winner(); winner != nil && d.SameAs == nil {
		return d.shadowNote(site, winner)
	}
	isShadowNote := func(n driver.Note) bool { return n.Rule == rule.SkillShadowed }
	var notes []driver.Note
	for _, inner := range d.SameName(d.ID) {
		loser := d.inGroup(inner)
		note := driver.Note{Rule: rule.SkillReplaces, Span: span, Impact: driver.Advice, Cause: message.New("both have the ID %s", d.ID)}
		switch {
		case loser.winner() != d || loser.SameAs != nil:
			continue
		case loser.Source.Layer == driver.BuiltInLayer && slices.ContainsFunc(d.Notes, isShadowNote):
			continue // the runtime has said what the built-in skill keeps
		case loser.Source.Layer == driver.BuiltInLayer:
			note.Effect = message.New("load this instead of its built-in skill")
			if d.Summary.Subagent {
				note.Effect = message.New("load this instead of its built-in subagent")
			}
		case loser.Summary.Command && !d.Summary.Command && (loser.Source.Layer != d.Source.Layer || !d.setup.checksCommands()):
			note.Effect = message.New("load this instead of the command %s", site.PathOf(loser.Path))
			note.Related = []driver.Place{{Path: loser.Path, Span: loser.Summary.IDAt, Label: message.New("replaced")}}
		case loser.Source.Layer == driver.UserLayer && d.Source.Layer != driver.UserLayer && !sameText(d, loser):
			note.Effect = message.New("load this instead of %s", site.PathOf(loser.Path))
			if d.setup.Unranked {
				note.Effect = message.New("load either this or %s", site.PathOf(loser.Path))
			}
			note.Related = []driver.Place{{Path: loser.Path, Span: loser.Summary.IDAt, Label: message.New("replaced")}}
		default:
			continue
		}
		notes = append(notes, note)
	}
	return notes
}

func (d *draft) shadowNote(site *Site, winner *draft) []driver.Note {
	note := driver.Note{
		Rule: rule.SkillShadowed, Span: d.Summary.IDAt, Impact: driver.Alters,
		Effect: message.New("never load this file"), Advice: message.New("Rename or remove one of them."),
	}
	other := message.New("a built-in skill")
	if d.Summary.Subagent {
		other = message.New("a built-in subagent")
	}
	if winner.Path != "" {
		other = message.New("%s", site.PathOf(winner.Path))
		note.Related = []driver.Place{{Path: winner.Path, Span: winner.Summary.IDAt, Label: message.New("loads instead")}}
	}
	note.Cause = message.New("%s has the same ID and a higher priority", other)
	if winner.Summary.Stem == d.Summary.Stem && winner.ID != d.ID {
		note.Cause = message.New("%s has the same folder or file name and a higher priority", other)
	}
	switch {
	case sameText(d, winner):
		note.Impact = driver.Remark
		note.Advice = message.New("The two are identical for now.")
	case eitherGivesPath(site.View, d.Path, winner.Path), site.onlyForwards(d):
		note.Impact = driver.Remark
		note.Advice = message.New("One points to the other, so nothing is lost.")
	case site.isSameAsCommand(d, winner):
		note.Impact = driver.Advice
		note.Advice = message.New("The two say nearly the same, so you can remove one.")
	case site.isForAnotherRuntime(d, winner):
		note.Impact = driver.Remark
		note.Advice = message.New("Each runtime seems to have its own version.")
	case d.Source.Dir == winner.Source.Dir && d.setup.ScansUnsorted, d.setup.Unranked:
		note.Effect = UndefinedWinnerEffect
		note.Cause = message.New("%s has the same ID", other)
	case d.Source.AfterTouchIn != "":
		note.Cause = message.New("%s has the same ID, and a skill that is found later in the session never replaces another", other)
	case d.Source.Layer == driver.UserLayer && winner.Source.Layer == driver.ProjectLayer:
		// It still loads everywhere else, which is what a home skill is for.
		note.Effect = message.New("not load this file in this project")
	}
	return []driver.Note{note}
}

// rootNotes tell a SKILL.md directly in a source that it hides the others there.
func (d *draft) rootNotes() []driver.Note {
	src := d.Source
	isAtRoot := d.Path != "" && src.Uninstalled == "" && !d.Summary.Flat && files.Parent(d.Path) == src.Dir
	if !isAtRoot {
		return nil
	}
	hidden := hiddenByRoot(src, d.setup.View, d.Path)
	if len(hidden) == 0 {
		return nil
	}
	return []driver.Note{{
		Rule: rule.SkillHidesOthers, Span: d.Summary.IDAt, Impact: driver.Drops,
		Effect:  message.New("not find %s", message.Count(len(hidden), "other skill")),
		Cause:   message.New("a SKILL.md directly in %s is the only skill there", d.setup.label(src)),
		Advice:  message.New("Move it into a folder of its own."),
		Related: []driver.Place{{Path: hidden[0].Path, Label: message.New("is not found")}},
	}}
}

// hiddenByRoot returns the skills that a file directly in a source hides if its name is SKILL.md.
func hiddenByRoot(src *driver.Source, view *files.View, path string) []driver.Candidate {
	if src.Shape.Root != driver.RootHidesTheRest {
		return nil
	}
	// A source that the settings name may be one skill's own folder, with its Markdown.
	relaxed := *src.Shape
	relaxed.Root = driver.RootIgnored
	relaxed.Flat = src.Shape.Flat && src.Named == driver.Place{}
	others := scanner{Shape: &relaxed, view: view}
	others.scan(src.Dir, nil)
	return slices.DeleteFunc(others.found, func(c driver.Candidate) bool { return c.Path == path })
}

// checksCommands reports whether a command gets findings of its own.
func (s *setup) checksCommands() bool {
	return slices.ContainsFunc(s.Model.Parts, func(p driver.PartReader) bool { return p.Kind == driver.Command })
}

// UndefinedWinnerEffect is the effect on two skills with the same ID if the runtime has no rule for which one wins.
var UndefinedWinnerEffect = message.New("load only one of the two, and it may be either")
