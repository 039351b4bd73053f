package sidcode

import (
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// slashTaker returns what runs instead of a skill when the user types its slash name:
// a command, or else a skill that is compiled into sid-code. Letter case counts.
func slashTaker(d *driver.Draft) (taker *driver.Draft) {
	if d.Summary.Command || !d.Loads() || traitsOf(d.Summary).noSlashName {
		return nil
	}
	for _, other := range d.SameName(d.ID) {
		if other != d && other.ID == d.ID && (other.Summary.Command && other.Loads() || isInBinary(other)) {
			taker = other
		}
	}
	return taker
}

func nameOf(taker *driver.Draft) message.Message {
	if taker.Path == "" {
		return message.New("its built-in skill")
	}
	return message.New("the command %s", taker.Setup.PathOf(taker.Path))
}

// noteSlashName notes a skill that loses its slash name, or takes the name of a core command.
func noteSlashName(d *driver.Draft) {
	taker := slashTaker(d)
	slash := "/" + d.ID
	note := driver.Note{Rule: rule.SkillReplaces, Span: d.Summary.IDAt, Impact: driver.Advice, Evidence: driver.Inferred}
	switch {
	case taker == nil && slices.Contains(coreNames, d.ID):
		note.Effect = message.New("run this skill for %s, instead of its own command", slash)
		note.Cause = message.New("both have that name")
		d.Notes = append(d.Notes, note)
	case taker == nil:
	case taker.Path != "" && (d.Path == "" || d.Source.Layer != driver.ProjectLayer && taker.Source.Layer == driver.ProjectLayer):
		// The command is the file that the author would edit.
		note.Span, note.Cause = taker.Summary.IDAt, message.New("a command takes priority over a skill")
		if d.Path == "" {
			note.Effect = message.New("run this for %s, instead of its built-in skill", slash)
		} else {
			note.Effect = message.New("run this for %s, instead of %s", slash, d.Setup.PathOf(d.Path))
		}
		taker.Notes = append(taker.Notes, note)
	default:
		d.Notes = append(d.Notes, lostSlashName(d, taker))
	}
}

func lostSlashName(d, taker *driver.Draft) driver.Note {
	note := driver.Note{
		Rule: rule.SkillShadowed, Span: d.Summary.IDAt, Impact: driver.Alters, Evidence: driver.Inferred,
		Effect: message.New("let only the model run this skill"), Cause: message.New("/%s runs %s", d.ID, nameOf(taker)),
		Advice: message.New("Rename one of them."),
	}
	if taker.Path == "" {
		note.Advice = message.New("Rename this one.")
	} else {
		note.Related = []driver.Place{{Path: taker.Path, Span: taker.Summary.IDAt, Label: message.New("runs instead")}}
	}
	if d.Summary.Manual {
		note.Effect = message.New("let nobody run this manual-only skill")
	} else if taker.Path != "" && callsSkill(taker.ReadAgain(), d.ID) {
		note.Impact, note.Advice = driver.Remark, message.New("That command names this skill, so little is lost.")
	}
	return note
}

// callsSkill reports whether a command's body mentions a skill with the given ID.
func callsSkill(command *driver.Reading, id string) bool {
	body := strings.ToLower(command.Doc.BodySpan.In(command.Doc.Text))
	return strings.Contains(body, strings.ToLower(id)) && (strings.Contains(body, "skill") || strings.Contains(body, "技能"))
}
