package views

import (
	"slices"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/skill"
	"skillsp/server/internal/describe"
	"skillsp/server/internal/fields"
)

// partTip explains a variable, the path of a skill, or a field. Over the
// description of a subagent or a command, it shows what the model sees.
func partTip(snapshot *workspace.Snapshot, path string, offset int) (Tip, bool) {
	part, ok := xref.PartOf(snapshot, path)
	if !ok {
		return Tip{}, false
	}
	file := snapshot.View.Read(path)
	if tip, ok := variableAt(file.Text, 0, offset, fields.PartVariables(snapshot, part, offset)); ok {
		return tip, true
	}
	if m, ok := xref.PartMentionAt(snapshot, path, offset); ok && m.Path != "" {
		if s, ok := xref.SkillIn(snapshot, m.Path); ok && len(s.Verdicts) > 0 {
			return Tip{m.Span, describe.Skill(s.Site, s.Verdicts[0])}, true
		}
	}
	var root *tree.Node
	if skill.IsMarkdown(path) {
		root = resolve.Document(file).Front.Root
	} else {
		root = tree.SalvageJSON(file.Text)
	}
	keys, span := fieldAt(root, offset)
	if keys == nil {
		return Tip{}, false
	}
	if slices.Equal(keys, []string{"description"}) && span == root.Get("description").Span {
		if v := snapshot.Site(path).PartVerdict(part); v != nil {
			return Tip{span, entries(snapshot.Site(path), []*resolve.Verdict{v})}, true
		}
	}
	help := fields.OfPart(snapshot, path).Help(keys...)
	return Tip{span, help}, help != ""
}

// fieldAt returns the way to the key or the single value at an offset, and its span.
func fieldAt(n *tree.Node, offset int) ([]string, text.Span) {
	for _, item := range n.Elements() {
		if item.Span.Touches(offset) {
			return fieldAt(item, offset)
		}
	}
	for _, pair := range n.Entries() {
		if pair.Key.Span.Touches(offset) {
			return []string{pair.Key.Text}, pair.Key.Span
		}
		if pair.Value.Span.Touches(offset) {
			if keys, span := fieldAt(pair.Value, offset); !span.Empty() {
				return slices.Insert(keys, 0, pair.Key.Text), span
			}
		}
	}
	if n == nil || n.Is(tree.Map) || n.Is(tree.List) {
		return nil, text.Span{}
	}
	return nil, n.Span
}
