package codex

import (
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/precedence"
	"skillsp/schema/rule"
)

// merge applies everything that depends on more than a SKILL.md, in the same order as Codex.
func (c configFiles) merge(drafts []*driver.Draft) {
	for _, d := range drafts {
		if d.Path != "" && d.Loads() && !d.Summary.Command {
			applySideFile(d)
		}
	}
	// A file that is reached twice counts where it is found first.
	precedence.FirstWins(drafts, realFile)
	shadowMigrated(drafts)
	enabled := map[string][]*driver.Draft{}
	for _, d := range drafts {
		if d.Loads() && c.apply(d) {
			enabled[d.ID] = append(enabled[d.ID], d)
		}
	}
	for _, sameID := range enabled {
		noteSameID(sameID)
	}
}

func noteSameID(sameID []*driver.Draft) {
	const maxShown = 3
	for _, d := range sameID {
		if len(sameID) < 2 || d.Path == "" {
			continue
		}
		note := driver.Note{
			Rule: rule.IDAmbiguous, Span: d.Summary.IDAt, Impact: driver.Alters,
			Effect: message.New("select no skill for $%s", text.Excerpt(d.ID)), Advice: message.New("Rename or remove one of them."),
		}
		var others []message.Message
		for _, other := range sameID {
			if len(others) == maxShown {
				break
			}
			switch {
			case other == d:
			case other.Path == "":
				others = append(others, message.New("a built-in skill"))
			default:
				others = append(others, message.New("%s", d.Setup.PathOf(other.Path)))
				note.Related = append(note.Related, driver.Place{
					Path: other.Path, Span: other.Summary.IDAt, Label: message.New("has the same ID"),
				})
			}
		}
		if more := len(sameID) - 1 - len(others); more > 0 {
			note.Cause = message.New("it shares that ID with %s and %s more", message.Series(others), message.Number(more))
		} else {
			note.Cause = message.New("it shares that ID with %s", message.And(others))
		}
		d.Notes = append(d.Notes, note)
	}
}
