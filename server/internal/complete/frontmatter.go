package complete

import (
	"slices"
	"strings"

	"skillsp/analysis/xref"
	"skillsp/internal/tree"
	"skillsp/schema/skill"
	"skillsp/server/internal/fields"
)

func completeFields(p xref.Page, offset int) (all []Proposal) {
	c, ok := tree.CursorYAML(p.Doc.Text, p.Doc.Front.Inner, offset)
	if all = completeHookCommand(p, offset); len(all) > 0 {
		return all
	}
	switch {
	case !ok:
	case c.OnKey && slices.Equal(c.Keys, []string{"script_outputs"}) && p.FollowsTags():
		all = completeFiles(p, p.Owner, p.Owner.Dir, c.Word, skill.IsScript)
	case !c.OnKey && strings.HasSuffix(c.Before, "Skill("):
		all = skillProposals(p.Owner.Site, c.Word, p.Snapshot.Mentionable(p.Owner))
	case slices.Equal(c.Keys, []string{"name"}):
		all = completeYAML(fields.OfSkill(p.Snapshot, p.Owner), p.Doc.Text, c, xref.BaseName(p.Owner))
	default:
		all = completeYAML(fields.OfSkill(p.Snapshot, p.Owner), p.Doc.Text, c)
		if i := slices.IndexFunc(all, func(p Proposal) bool { return p.Label == "name" }); i >= 0 && len(c.Keys) == 0 {
			all[i].HasValues = true
		}
	}
	return all
}
