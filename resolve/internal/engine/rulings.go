package engine

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/glob"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/rule"
)

// This file holds what settings, and the files that a session touches, do to a verdict.

// AddRuling records a setting that bears on the skill. With an effect it is told
// to the author, as advice, since somebody chose it.
func (d *Draft) AddRuling(by Place, verb, effect message.Message) message.Message {
	cause := d.Setup.Cite(by).TODO() + " " + verb.TODO()
	d.rulings = append(d.rulings, cause)
	if by.Path != "" {
		d.ruledBy = append(d.ruledBy, by.Path)
	}
	if !effect.IsZero() {
		note := Note{Rule: rule.SettingsRule, Span: d.Reading.IDSpan(), Impact: Advice, Effect: effect, Cause: message.TODO(cause)}
		if by.Path != "" {
			note.Related = []Place{{by.Path, by.Span, message.New("decides it")}}
		}
		d.Notes = append(d.Notes, note)
	}
	return message.TODO(cause)
}

// HideBy takes a skill off the model's list because of a setting.
func (d *Draft) HideBy(by Place, verb message.Message) {
	d.Status, d.Reason = Hidden, d.AddRuling(by, verb, message.New("keep this skill from the model"))
}

// RefuseBy leaves a skill on the list, where a deny rule refuses its calls.
func (d *Draft) RefuseBy(by Place) {
	d.Approval, d.refused = false, true
	if cause := d.AddRuling(by, message.New("denies it"), message.New("refuse a call of this skill")); d.Status == Listed {
		d.Reason = cause
	}
}

// Hide takes a listed skill off the list.
func (d *Draft) Hide(reason message.Message) {
	if d.Status == Listed {
		d.Status, d.Reason = Hidden, reason
	}
}

// AwaitTouch hides a skill that waits for a file, unless such a file is touched.
func (d *Draft) AwaitTouch() {
	site := d.Setup
	touched := site.Host.Touching
	if dir := d.Source.Late; dir != "" {
		if d.Activated = slices.ContainsFunc(touched, func(file string) bool { return files.Within(dir, file) }); !d.Activated {
			d.Hide(message.New("it is found only once a tool touches a file below %s", site.Show(dir)))
		}
	}
	gates := d.Reading.Paths
	if len(gates) == 0 {
		return
	}
	open := false
	for _, file := range touched {
		rel, inside := files.Below(site.Launch, file)
		switch i := slices.IndexFunc(gates, func(g string) bool { return glob.Match(g, rel) }); {
		case !inside:
			d.rulings = append(d.rulings, site.Show(file)+" lies outside the launch folder, so paths cannot match it")
		case i < 0:
			d.rulings = append(d.rulings, rel+" matches no glob in paths; a glob has to cover the whole path")
		default:
			open, d.rulings = true, append(d.rulings, rel+" matches "+gates[i]+" in paths")
		}
	}
	if d.Activated = open; !open {
		d.Hide(message.New("it waits until a tool touches a file that matches %s", text.Excerpt(strings.Join(gates, " or "))))
	}
}
