package complete

import (
	"slices"
	"strings"

	"skillsp/analysis/xref"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/skill"
	"skillsp/server/internal/fields"
)

// completeEmpty proposes a whole frontmatter.
func completeEmpty(p xref.Page, offset int) []Proposal {
	line := text.LineAt(p.Doc.Text, offset)
	line.End = max(line.Start, line.End)
	if strings.HasPrefix(line.In(p.Doc.Text), text.BOM) {
		line.Start += len(text.BOM)
	}
	if strings.Contains(p.Doc.Text[:line.Start], "-") {
		return completeFields(p, offset)
	}
	name := xref.BaseName(p.Owner)
	if !resolve.NameProblem(name).IsZero() {
		name = "my-skill"
	}
	snippet := "---\nname: ${1:" + tree.ScalarYAML(name) + "}\ndescription: ${2:What it does. Use when the user asks for it.}\n---\n\n$0"
	label := "--- " + message.New("frontmatter").String()
	return []Proposal{template(line, label, snippet, text.EOL(p.Doc.Text))}
}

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
