package sidcode

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/precedence"
	"skillsp/schema/rule"
)

const maxSkills = 500

// merge merges files by folder or file name before they are validated, and then by ID in any
// letter case. sid-code scans twice: the first scan has no project skills, and the second has no
// built-in ones. So a project's file does not hide a file of the same name that the first scan finds.
func merge(drafts []*driver.Draft) {
	mergeCommands(drafts)
	for _, layers := range scans {
		precedence.LastWins(drafts, func(d *driver.Draft) bool { return isIn(layers, d) }, stemOf)
	}
	for _, d := range drafts {
		noteScanThrow(d, drafts)
	}
	precedence.LastWins(inLoadOrder(drafts), func(d *driver.Draft) bool {
		return d.Loads() && !d.Summary.Command
	}, func(d *driver.Draft) string { return strings.ToLower(d.ID) })
}

// scans has the layers in which a file hides one of the same name for good. The second scan reads the
// user's skills too, but those that it hides have come through the first.
var scans = [][]driver.Layer{
	{driver.BuiltInLayer, driver.UserLayer, driver.ManagedLayer},
	{driver.ProjectLayer, driver.ManagedLayer},
}

// isIn reports whether a skill takes part in a merge by name among some layers.
func isIn(layers []driver.Layer, d *driver.Draft) bool {
	return slices.Contains(layers, d.Source.Layer) && (isScanned(d) && isParsed(d) || d.Path == "" && !isInBinary(d))
}

func stemOf(d *driver.Draft) string { return cmp.Or(d.Summary.Stem, d.ID) }

// isHiddenByName reports whether a later skill of a group, in one of some layers, has the same folder or file name.
func isHiddenByName(d *driver.Draft, group []*driver.Draft, layers []driver.Layer) bool {
	later := group[slices.Index(group, d)+1:]
	return slices.ContainsFunc(later, func(other *driver.Draft) bool { return stemOf(other) == stemOf(d) && isIn(layers, other) })
}

// inLoadOrder puts the user's skills that only the first scan keeps before the other skills of the user.
func inLoadOrder(group []*driver.Draft) []*driver.Draft {
	isUsers := func(d *driver.Draft) bool { return d.Source.Layer == driver.UserLayer && !d.Summary.Command }
	at := slices.IndexFunc(group, isUsers)
	if at < 0 {
		return group
	}
	var early, rest []*driver.Draft
	for _, d := range group[at:] {
		if isUsers(d) && isHiddenByName(d, group, scans[1]) {
			early = append(early, d)
		} else {
			rest = append(rest, d)
		}
	}
	return slices.Concat(group[:at], early, rest)
}

// isParsed reports whether sid-code reads a file far enough that it hides another file of the same name.
func isParsed(d *driver.Draft) bool {
	return d.Source.Exclusion == nil && d.Summary.Parsed
}

// isScanned reports whether a skill is found by the scan at the start.
func isScanned(d *driver.Draft) bool {
	return d.Path != "" && d.Source.AfterTouchIn == "" && d.Source.Layer != driver.PluginLayer && !d.Summary.Command
}

func skipOverLimit(d *driver.Draft) {
	d.Status = driver.Skipped
	d.Reason = message.New("it loads only %s, and this one probably comes later", message.Count(maxSkills, "skill"))
	d.Notes = append(d.Notes, driver.Note{
		Rule: rule.SkillNotFound, Span: d.Summary.IDAt, Impact: driver.Drops, Evidence: driver.Inferred,
		Effect: driver.SkipEffect, Cause: d.Reason, Advice: message.New("Remove some skills."),
	})
}

func mergeCommands(drafts []*driver.Draft) {
	precedence.LastWins(drafts, func(d *driver.Draft) bool {
		return d.Summary.Command && isParsed(d)
	}, func(d *driver.Draft) string { return d.ID })
}
