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
// letter case. sid-code scans twice, and neither scan has both the project's and the built-in
// skills. So a project's file does not hide a file of the same name that the first scan finds.
func merge(drafts []*driver.Draft) {
	mergeCommands(drafts)
	byName := func(layers ...driver.Layer) {
		precedence.LastWins(drafts, func(d *driver.Draft) bool {
			return slices.Contains(layers, d.Source.Layer) && (isScanned(d) && isParsed(d) || d.Path == "" && !isInBinary(d))
		}, func(d *driver.Draft) string { return cmp.Or(d.Summary.Stem, d.ID) })
	}
	byName(driver.BuiltInLayer, driver.UserLayer, driver.ManagedLayer)
	byName(driver.ProjectLayer, driver.ManagedLayer)
	precedence.LastWins(drafts, func(d *driver.Draft) bool {
		return d.Loads() && !d.Summary.Command
	}, func(d *driver.Draft) string { return strings.ToLower(d.ID) })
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
