package engine

import (
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
)

// This file recognizes when it does no harm that a runtime does not load a file, because another file takes its place.

func sameText(a, b *draft) bool {
	ours, theirs := a.member.summary, b.member.summary
	return ours.readable && theirs.readable && ours.version.SameText(theirs.version)
}

// onlyForwards reports whether a command is a few lines that call the skill of its own name.
func (s *Site) onlyForwards(d *draft) bool {
	const maxLength = 400
	winner := d.ShadowedBy
	if !d.Summary.Command || winner.Summary.Command || winner.Path == "" || !d.member.summary.readable {
		return false
	}
	doc := d.setup.readIn(s.View, d.member).Doc
	body := strings.ToLower(doc.BodySpan.In(doc.Text))
	mentionsSkill := strings.Contains(body, "skill") || strings.Contains(body, "技能")
	return len(body) <= maxLength && mentionsSkill && strings.Contains(body, strings.ToLower(d.Summary.Stem))
}

// hasCommandFor reports whether a plugin has a command with the name of a skill that is not found in it.
func (j judge) hasCommandFor(src *driver.Source, path string) bool {
	sameName := j.site.skillsNamed(j.setup.runtime, src.Prefix+candidateAt(path).Stem, path)
	return slices.ContainsFunc(sameName, func(d *draft) bool { return d.Summary.Command && d.Source.Plugin == src.Plugin })
}

// isForAnotherRuntime reports whether a project keeps a version of the winner for
// each runtime, and the loser is the one in another runtime's folder.
func (s *Site) isForAnotherRuntime(loser, winner *draft) bool {
	theirs, placed := s.runtimes.placeOf(loser.Path)
	ours, alsoPlaced := s.runtimes.placeOf(winner.Path)
	if !placed || !alsoPlaced || theirs.Base != ours.Base || theirs.Folder == ours.Folder || theirs.Folder == loser.setup.Model.Folder {
		return false
	}
	return s.sharedLines(loser, winner) >= 0.33
}

// isSameAsCommand reports whether one of the two is a command and the other a skill, and the winner has nearly all the text.
func (s *Site) isSameAsCommand(loser, winner *draft) bool {
	return loser.Summary.Command != winner.Summary.Command && s.sharedLines(loser, winner) >= 0.9
}

// sharedLines returns the share of the lines of one body that are in the other.
func (s *Site) sharedLines(one, other *draft) float64 {
	a, b := one.setup.readIn(s.View, one.member), other.setup.readIn(s.View, other.member)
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
