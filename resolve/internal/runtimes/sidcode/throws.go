package sidcode

import (
	"cmp"
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

// sid-code uses name, description and when-to-use as strings, and does not test their type. Any other
// truthy value throws an exception, which ends the program if that happens while it starts. Other
// files and the settings decide whether sid-code gets that far with a file.

// throwingKey returns the key of the first value on which sid-code throws, or "".
func throwingKey(r *frontmatter.File, hasID bool) string {
	throws := func(name string) bool { return r.Truthy(name) && r.Kind(name) != tree.String }
	switch {
	case throws("name"):
		return "name"
	case hasID && throws("description"):
		return "description"
	case r.Status != driver.Skipped && throws("when_to_use"):
		return r.Key("when_to_use")
	default:
		return ""
	}
}

// withholdThrow sets aside the note on the value that throws, as its effect is not known yet.
func withholdThrow(r *driver.Reading) {
	key := traitsOf(&r.Summary).throwsOn
	if key == "" {
		return
	}
	note := driver.Note{
		Rule: rule.FieldType, Span: r.Doc.ValueSpan(key), Cause: message.New("%s is %s, not a string", key, r.Fields.Get(key).Kind.Message()),
	}
	// The note that is there has the fix, and may blame the syntax.
	isOnValue := func(n driver.Note) bool { return n.Impact >= driver.Alters && n.Span.Overlaps(note.Span) }
	if i := slices.IndexFunc(r.Notes, isOnValue); i >= 0 {
		note = r.Notes[i]
		r.Notes = slices.Delete(r.Notes, i, i+1)
	}
	note.Advice = cmp.Or(note.Advice, message.New("Write it as one string."))
	r.Withheld = []driver.Note{note}
}

func throwsInScan(d *driver.Draft) bool {
	key := traitsOf(d.Summary).throwsOn
	return key == "name" || key == "description"
}

// noteScanThrow notes a name or a description that throws while the file is loaded.
func noteScanThrow(d *driver.Draft, group []*driver.Draft) {
	if !throwsInScan(d) || d.Source.Exclusion != nil {
		return
	}
	isHidden := slices.ContainsFunc(scans, func(layers []driver.Layer) bool { return isIn(layers, d) && isHiddenByName(d, group, layers) })
	switch {
	case isHidden:
		addThrowNote(d, driver.Advice, message.New("exit at start once no other file of the same name hides this one"))
	case isScanned(d):
		stopAtStart(d)
	default:
		addThrowNote(d, driver.Drops, driver.SkipEffect) // a plugin's skills and late ones are loaded by other code
	}
}

// noteListingThrow notes a when-to-use that throws once the skill is listed.
func noteListingThrow(d *driver.Draft) {
	switch {
	case traitsOf(d.Summary).throwsOn == "":
	case d.Status == driver.Listed && !d.Activated:
		stopAtStart(d)
	case len(d.Summary.Paths) > 0 && !d.Summary.Manual:
		addThrowNote(d, driver.Alters, message.New("probably fail when a touched file makes this skill available"))
	default:
		addThrowNote(d, driver.Advice, message.New("exit at start once this skill is no longer hidden from the model"))
	}
}

func stopAtStart(d *driver.Draft) {
	addThrowNote(d, driver.Drops, message.New("exit at start, so that no skill works"))
	d.Status = driver.Skipped
	d.Reason = message.New("sid-code exits at start, because %s is not a string", traitsOf(d.Summary).throwsOn)
}

func addThrowNote(d *driver.Draft, impact driver.Impact, effect message.Message) {
	for _, note := range d.ReadAgain().Withheld {
		note.Impact, note.Effect, note.LostKeys = impact, effect, nil
		d.Notes = append(d.Notes, note)
	}
}
