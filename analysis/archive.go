package analysis

import (
	"skillsp/analysis/finding"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// Placement is the position of a skill file in an archive.
type Placement struct {
	Depth          int  // the number of folders above it
	FollowsAnother bool // another skill comes before it
	Named          bool // the user has named the runtimes
}

// NoSkillInArchive returns the finding on an archive without a SKILL.md.
func NoSkillInArchive(path string) finding.Finding {
	return finding.Finding{
		Path: path, Severity: rule.Error, Rule: rule.ArchiveLayout,
		Message: message.New("This archive has no SKILL.md, so no runtime treats it as a skill."),
	}
}

// CheckPlacement returns the findings about the position of a skill in its archive.
func CheckPlacement(s *resolve.Skill, at Placement, cfg *config.Config) []finding.Finding {
	f := finding.Finding{Path: s.Path, Span: s.Doc.Anchor(), Severity: rule.Error, Rule: rule.ArchiveLayout, Runtimes: s.Judges()}
	var wantFolder []string
	for _, v := range s.Verdicts {
		if !v.Runtime.UnpacksAtRoot() {
			wantFolder = append(wantFolder, v.Runtime.Name)
		}
	}
	switch {
	case at.FollowsAnother:
		f.Severity = rule.Warning
		f.Message = message.New("An upload takes only one skill from an archive, and another skill comes before this one. Pack each skill separately.")
	case at.Depth > 1:
		f.Message = message.New(
			"SKILL.md is more than one folder deep in the archive, so the skill or its files are not found after unpacking. Pack the skill's own folder.")
	case at.Depth == 0 && wantFolder != nil:
		f.Severity = rule.Info
		f.Runtimes = wantFolder
		f.Message = message.New("SKILL.md is at the root of the archive, which works only for %s. For other runtimes, pack the skill inside one folder.",
			runtimesTakingRoot())
		if at.Named {
			f.Severity = rule.Warning
		}
	default:
		return nil
	}
	return applyConfig(s.View, []finding.Finding{f}, cfg)
}

func runtimesTakingRoot() message.Message {
	var titles []string
	for _, r := range resolve.Runtimes() {
		if r.UnpacksAtRoot() {
			titles = append(titles, r.Title)
		}
	}
	return message.And(titles)
}
