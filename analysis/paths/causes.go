package paths

import (
	"skillsp/analysis/finding"
	"skillsp/internal/message"
	"skillsp/schema/rule"
)

// These types are the keys of occurrences: each stands for something that the author has to correct once.
type (
	// atPath is a file or a folder that is missing, or that an install leaves out.
	atPath string
	// wrongCase is a file whose path is written in another letter case.
	wrongCase string
	// deadAnchor is a section that its file does not have.
	deadAnchor finding.Target
	// writtenFrom is a folder, other than the skill's, from which paths are written.
	writtenFrom string
	// aboveCopiedFolder is for all paths that leave the folder which an install copies.
	aboveCopiedFolder struct{}
	// copiedAlone is a bundled file that was copied without the files that it links to.
	copiedAlone string
	// movedTogether is for the files that one text names, and that all moved to another folder or got another extension.
	movedTogether struct {
		namedIn              string
		oldDir, oldExtension string
		newDir, newExtension string
	}
)

// absenceOf returns the digest that joins the findings of several files on one missing file.
func absenceOf(absent Location) uint64 { return finding.Digest(absent.Path) }

// joinCopiedLinks gives one cause to the dead links of a bundled file that has many: it was copied without the
// files around it. Links that share a cause with SKILL.md keep that cause.
func (c *pathCheck) joinCopiedLinks(ofSkill []finding.Occurrence) {
	const many = 3
	shared := map[any]bool{}
	causes := map[any]bool{}
	for _, f := range ofSkill {
		shared[f.Key] = true
	}
	var dead []*finding.Occurrence
	for i, f := range c.findings {
		if f.Rule == rule.LinkDead && !shared[f.Key] {
			dead = append(dead, &c.findings[i])
			causes[f.Key] = true
		}
	}
	if len(causes) < many {
		return
	}
	for _, f := range dead {
		f.Key = copiedAlone(c.file)
		f.Explanation = message.Message{}
	}
}
