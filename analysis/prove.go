package analysis

import (
	"path/filepath"
	"slices"

	"skillsp/analysis/finding"
	"skillsp/analysis/proof"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// maxProofBytes limits the text that is parsed again to prove fixes one by one. Above it, all fixes of a rule are
// proven together.
const maxProofBytes = 1 << 20

// prove marks each safe fix as unsafe if it cannot be proven. Findings without a safe fix cost nothing.
func prove(view *files.View, findings []finding.Finding) {
	byRule := map[*rule.Rule][]int{}
	size := 0
	for i, f := range findings {
		if fix, ok := f.SafeFix(); ok && len(fix.Edits) > 0 {
			byRule[f.Rule] = append(byRule[f.Rule], i)
			size += len(view.Read(fix.Edits[0].Path).Text)
		}
	}
	for _, all := range byRule {
		together := 1
		if size > maxProofBytes {
			together = len(all)
		}
		for group := range slices.Chunk(all, together) {
			fixes := make([]change.Set, len(group))
			for j, i := range group {
				fixes[j], _ = findings[i].SafeFix()
			}
			verified := proof.Verify(view, fixes...)
			for _, i := range group {
				findings[i].KeepSafeFix(verified)
			}
		}
	}
}

// dropBreakingFixes removes each fix of the frontmatter that helps one runtime or rule, but breaks the skill for a
// runtime that parses the frontmatter differently.
func dropBreakingFixes(s *resolve.Judged, findings []finding.Finding) {
	hasFixes := func(f finding.Finding) bool { return len(f.Fixes) > 0 }
	if !slices.ContainsFunc(findings, hasFixes) || len(s.JudgesThat((*resolve.Runtime).VetsFixes)) == 0 {
		return
	}
	frontEnd := s.Open().Doc.Front.End
	// Each try reads the frontmatter again.
	const maxParsed = 100 << 10
	maxTries := min(100, maxParsed/max(1, frontEnd))
	tries := 0
	breaksSkill := func(fix change.Set) bool {
		var edits []text.Edit
		for _, e := range fix.Edits {
			if e.Path == s.Path && e.Start <= frontEnd {
				edits = append(edits, e.Edit)
			}
		}
		if edits == nil {
			return false
		}
		tries++
		return tries > maxTries || slices.ContainsFunc(s.Verdicts, func(v *resolve.Verdict) bool { return v.BrokenBy(edits) })
	}
	for i, f := range findings {
		findings[i].Fixes = slices.DeleteFunc(slices.Clone(f.Fixes), breaksSkill) // notes are shared between snapshots
	}
}

// joinReindents makes the fix for the tabs in one line fix all such lines of its file. A runtime that accepts tabs
// may not accept a mix of tabs and spaces.
func joinReindents(view *files.View, findings []finding.Finding) {
	byFile := map[string][]*finding.Finding{}
	for i, f := range findings {
		if len(f.Fixes) == 1 && f.Fixes[0].Title == tree.Reindent {
			byFile[f.Path] = append(byFile[f.Path], &findings[i])
		}
	}
	for _, group := range byFile {
		all := group[0].Fixes[0]
		all.Edits = nil
		for _, f := range group {
			all.Edits = finding.AppendNew(all.Edits, f.Fixes[0].Edits...)
			all.Safe = all.Safe && f.Fixes[0].Safe
		}
		all.Safe = all.Safe && proof.Verify(view, all)
		for _, f := range group {
			f.Fixes = []change.Set{all}
		}
	}
}

// withoutOverwrites removes each fix that moves a file or a folder to a name that is taken.
func withoutOverwrites(view *files.View, fixes []change.Set) []change.Set {
	isTaken := func(move change.Move) bool {
		entries, _ := view.List(files.Parent(move.To)) // in exact letter case, as a move may change only that
		_, taken := files.Find(entries, filepath.Base(move.To))
		return taken
	}
	overwrites := func(fix change.Set) bool { return slices.ContainsFunc(fix.Moves, isTaken) }
	if !slices.ContainsFunc(fixes, overwrites) {
		return fixes
	}
	return slices.DeleteFunc(slices.Clone(fixes), overwrites) // notes are shared between snapshots
}
