package engine

import (
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
)

// This file recognizes when it does no harm that a runtime does not load a file, because another file takes its place.

func sameText(a, b *draft) bool {
	return a.Reading.Doc != nil && b.Reading.Doc != nil && a.Reading.Doc.Text == b.Reading.Doc.Text
}

// onlyForwards reports whether a command is a few lines that call the skill of its own name.
func onlyForwards(d *draft) bool {
	const maxLength = 400
	doc := d.Reading.Doc
	winner := d.ShadowedBy
	if !d.Reading.Command || winner.Reading.Command || winner.Path == "" || doc == nil {
		return false
	}
	body := strings.ToLower(doc.BodySpan.In(doc.Text))
	mentionsSkill := strings.Contains(body, "skill") || strings.Contains(body, "技能")
	return len(body) <= maxLength && mentionsSkill && strings.Contains(body, strings.ToLower(d.Reading.Stem))
}

// hasCommandFor reports whether a plugin has a command with the name of a skill that is not found in it.
func (res *resolution) hasCommandFor(src *driver.Source, path string) bool {
	sameName := res.site.skillsNamed(res.setup.runtime, src.Prefix+candidateAt(path).Stem, path)
	return slices.ContainsFunc(sameName, func(d *draft) bool { return d.Reading.Command && d.Source.Plugin == src.Plugin })
}

// isForAnotherRuntime reports whether a project keeps a version of the winner for
// each runtime, and the loser is the one in another runtime's folder.
func (s *Site) isForAnotherRuntime(loser, winner *draft) bool {
	theirs, placed := s.runtimes.placeOf(loser.Path)
	ours, alsoPlaced := s.runtimes.placeOf(winner.Path)
	if !placed || !alsoPlaced || theirs.Base != ours.Base || theirs.Folder == ours.Folder || theirs.Folder == loser.setup.Model.Folder {
		return false
	}
	return sharedLines(loser.Reading, winner.Reading) >= 0.33
}

// isSameAsCommand reports whether one of the two is a command and the other a skill, and the winner has nearly all the text.
func isSameAsCommand(loser, winner *driver.Reading) bool {
	return loser.Command != winner.Command && sharedLines(loser, winner) >= 0.9
}

// sharedLines returns the share of the lines of one body that are in the other.
func sharedLines(a, b *driver.Reading) float64 {
	if a.Doc == nil || b.Doc == nil {
		return 0
	}
	known := map[string]bool{}
	for _, line := range text.Lines(b.Doc.Text, b.Doc.BodySpan) {
		known[strings.TrimSpace(line)] = true
	}
	var shared, all int
	for _, line := range text.Lines(a.Doc.Text, a.Doc.BodySpan) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		all++
		if known[line] {
			shared++
		}
	}
	return float64(shared) / float64(max(all, 1))
}
