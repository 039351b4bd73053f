package engine

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/schema/rule"
)

// rivalNotes tell a loser who won, and a winner what it replaces.
func (d *Draft) rivalNotes(site *Site) []Note {
	span := d.Reading.IDSpan()
	if winner := d.ShadowedBy; winner != nil && d.SameAs == nil {
		return d.shadowNote(site, winner)
	}
	var notes []Note
	for _, loser := range d.Namesakes(d.ID) {
		note := Note{Rule: rule.SkillReplaces, Span: span, Impact: Advice, Cause: message.New("both have the ID %s", d.ID)}
		switch {
		case loser.ShadowedBy != d || loser.SameAs != nil:
			continue
		case loser.Source.Layer == BuiltInLayer && slices.ContainsFunc(d.Notes, func(n Note) bool { return n.Rule == rule.SkillShadowed }):
			continue // the runtime has said what the built-in skill keeps
		case loser.Source.Layer == BuiltInLayer:
			note.Effect = message.New("load this in place of its built-in skill")
		case loser.Reading.Command && !d.Reading.Command && (loser.Source.Layer != d.Source.Layer || !d.Setup.checksCommands()):
			note.Effect = message.New("load this in place of the command %s", site.Show(loser.Path))
			note.Related = []Place{{loser.Path, loser.Reading.IDSpan(), message.New("replaced")}}
		case loser.Source.Layer == UserLayer && d.Source.Layer != UserLayer && !sameText(d, loser):
			if note.Effect = message.New("load this in place of %s", site.Show(loser.Path)); d.Setup.Unranked {
				note.Effect = message.New("load either this or %s", site.Show(loser.Path))
			}
			note.Related = []Place{{loser.Path, loser.Reading.IDSpan(), message.New("replaced")}}
		default:
			continue
		}
		notes = append(notes, note)
	}
	return notes
}

func (d *Draft) shadowNote(site *Site, winner *Draft) []Note {
	note := Note{Rule: rule.SkillShadowed, Span: d.Reading.IDSpan(), Impact: Alters, Effect: message.New("never load this file"), Advice: message.New("Rename or remove one of them.")}
	rival, shared := "a built-in skill", "ID"
	if winner.Path != "" {
		rival, note.Related = site.Show(winner.Path), []Place{{winner.Path, winner.Reading.IDSpan(), message.New("loads instead")}}
	}
	if winner.Reading.Stem == d.Reading.Stem && winner.ID != d.ID {
		shared = "folder or file name"
	}
	note.Cause = message.New("%s has the same %s and ranks higher", rival, shared)
	switch {
	case sameText(d, winner):
		note.Impact, note.Advice = Remark, message.New("The two are identical for now.")
	case filepath.IsAbs(winner.Path) && filepath.IsAbs(d.Path) && (givesPath(site.View, d.Path, winner.Path) || givesPath(site.View, winner.Path, d.Path)), onlyForwards(d):
		note.Impact, note.Advice = Remark, message.New("One points to the other, so nothing is lost.")
	case isSameAsCommand(d.Reading, winner.Reading):
		note.Impact, note.Advice = Advice, message.New("The two say nearly the same, so one can go.")
	case site.isForAnotherRuntime(d, winner):
		note.Impact, note.Advice = Remark, message.New("Each runtime seems to have a version of its own.")
	case d.Source.Dir == winner.Source.Dir && d.Setup.ScansUnsorted, d.Setup.Unranked:
		note.Effect, note.Cause = message.New("load only one of the two, and it may be either"), message.New("%s has the same ID", rival)
	case d.Source.Late != "":
		note.Cause = message.New("%s has the same ID, and a skill that is found late never takes one over", rival)
	case d.Source.Layer == UserLayer && winner.Source.Layer == ProjectLayer:
		// It still loads everywhere else, which is what a home skill is for.
		note.Effect = message.New("not load this file in this project")
	}
	return []Note{note}
}

// rootNotes tell a SKILL.md directly in a source that it hides the others there.
func (d *Draft) rootNotes() []Note {
	src := d.Source
	if d.Path == "" || src.Guest != "" || src.Shape.Root != RootHidesTheRest || d.Reading.Flat || files.Parent(d.Path) != src.Dir {
		return nil
	}
	// A source that the settings name may be one skill's own folder, with its Markdown.
	loose := *src.Shape
	loose.Root, loose.Flat = rootIgnored, src.Named == Place{}
	others := scanner{Shape: &loose, view: d.Setup.View}
	others.scan(src.Dir, nil)
	hidden := slices.DeleteFunc(others.found, func(c Candidate) bool { return c.Path == d.Path })
	if len(hidden) == 0 {
		return nil
	}
	return []Note{{
		Rule: rule.SkillHidesOthers, Span: d.Reading.IDSpan(), Impact: Drops, Effect: message.New("not find %s", message.Count(len(hidden), "other skill")),
		Cause: message.New("a SKILL.md directly in %s is the only skill there", d.Setup.label(src)), Advice: message.New("Move it into a folder of its own."),
		Related: []Place{{Path: hidden[0].Path, Label: message.New("is not found")}},
	}}
}

// checksCommands reports whether a command gets findings of its own.
func (s *Setup) checksCommands() bool {
	return slices.ContainsFunc(s.Model.Parts, func(p PartReader) bool { return p.Kind == Command })
}
