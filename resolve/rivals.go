package resolve

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
)

// Notes returns all that the runtime has to say about the file.
func (v *Verdict) Notes() []Note {
	notes := slices.Clone(v.notes)
	if v.resolution != nil {
		notes = slices.Concat(notes, v.reading.notes, v.rivalNotes(), v.rootNotes(), v.costNotes(), v.bodyNotes())
	}
	bare := v.reading.flat && v.reading.doc != nil && !v.reading.doc.Front.Found
	unguarded := v.Status == Listed && v.reading.losesManualOnly()
	for i := range notes {
		if notes[i].Path == "" {
			notes[i].Path = v.Path
		}
		if slices.ContainsFunc(notes[i].Related, isRemote) {
			notes[i].Related = slices.DeleteFunc(slices.Clone(notes[i].Related), isRemote)
		}
		if unguarded && notes[i].Impact == Drops && strings.Contains(notes[i].Effect, manualKey) {
			notes[i].Effect += ", and so let the model run this manual-only skill"
		}
		if bare {
			notes[i].Impact = Remark // probably a README
		}
	}
	return notes
}

// rivalNotes tell a loser who won, and a winner what it replaces.
func (v *Verdict) rivalNotes() []Note {
	site, span := v.resolution.Site, v.reading.idSpan()
	if winner := v.ShadowedBy; winner != nil {
		return v.shadowNote(winner)
	}
	var notes []Note
	for _, loser := range v.resolution.namesakes(v.ID) {
		note := Note{Kind: "skill-replaces", Span: span, Impact: Advice, Cause: "both have the ID " + v.ID}
		switch {
		case loser.ShadowedBy != v:
			continue
		case loser.source.layer == builtInLayer:
			note.Effect = "load this in place of its built-in skill"
		case loser.reading.command && !v.reading.command:
			note.Effect = "load this in place of the command " + site.Show(loser.Path)
			note.Related = []Place{{loser.Path, loser.reading.idSpan(), "replaced"}}
		case loser.source.layer == userLayer && v.source.layer != userLayer && !sameText(v, loser):
			note.Effect = "load this in place of " + site.Show(loser.Path)
			note.Related = []Place{{loser.Path, loser.reading.idSpan(), "replaced"}}
		default:
			continue
		}
		notes = append(notes, note)
	}
	return notes
}

func (v *Verdict) shadowNote(winner *Verdict) []Note {
	site := v.resolution.Site
	if winner.Path != "" && winner.source.remote == nil && v.source.remote == nil && site.View.Real(winner.Path) == site.View.Real(v.Path) {
		return nil // one file, reached twice
	}
	note := Note{Kind: "skill-shadowed", Span: v.reading.idSpan(), Impact: Alters, Effect: "never load this file", Advice: "Rename or remove one of them."}
	rival, shared := "a built-in skill", "ID"
	if winner.Path != "" {
		rival, note.Related = site.Show(winner.Path), []Place{{winner.Path, winner.reading.idSpan(), "loads instead"}}
	}
	if winner.reading.stem == v.reading.stem && winner.ID != v.ID {
		shared = "folder or file name"
	}
	note.Cause = rival + " has the same " + shared + " and ranks higher"
	switch {
	case sameText(v, winner):
		note.Impact, note.Advice = Remark, "The two are identical for now."
	case v.source.dir == winner.source.dir && v.Runtime.Has(scansUnsorted):
		note.Effect, note.Cause = "load only one of the two, and it may be either", rival+" has the same ID"
	case v.source.late != "":
		note.Cause = rival + " has the same ID, and a skill that is found late never takes one over"
	case v.source.layer == userLayer && winner.source.layer == projectLayer:
		// It still loads everywhere else, which is what a home skill is for.
		note.Effect = "not load this file in this project"
	}
	return []Note{note}
}

func sameText(a, b *Verdict) bool {
	return a.reading.doc != nil && b.reading.doc != nil && a.reading.doc.Text == b.reading.doc.Text
}

// rootNotes tell a SKILL.md directly in a source that it hides the others there.
func (v *Verdict) rootNotes() []Note {
	src := v.source
	if v.Path == "" || src.guest != "" || src.shape.root != rootHidesTheRest || v.reading.flat || files.Parent(v.Path) != src.dir {
		return nil
	}
	// A source that the settings name may be one skill's own folder, with its Markdown.
	loose := *src.shape
	loose.root, loose.flat = rootIgnored, src.named == Place{}
	others := scanner{shape: &loose, view: v.resolution.View}
	others.scan(src.dir, nil)
	hidden := slices.DeleteFunc(others.found, func(c candidate) bool { return c.path == v.Path })
	if len(hidden) == 0 {
		return nil
	}
	return []Note{{
		Kind: "skill-hides-others", Span: v.reading.idSpan(), Impact: Drops, Effect: "not find " + text.Count(len(hidden), "other skill"),
		Cause: "a SKILL.md directly in " + v.Source + " is the only skill there", Advice: "Move it into a folder of its own.",
		Related: []Place{{Path: hidden[0].path, Label: "is not found"}},
	}}
}
