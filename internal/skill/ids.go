package skill

import (
	"regexp"
	"slices"
	"strings"

	"skillsp/internal/text"
)

// IDMention is a word that is written as a skill's ID would be. It names a
// skill only if one has that ID.
type IDMention struct {
	ID     string
	Span   text.Span // without the sigil
	InCall bool      // it is the first argument of a helper call
}

// An ID in English letters ends where an unspaced script begins.
const idPattern = `([A-Za-z0-9](?:[\p{Latin}\w:-]*[\p{Latin}\d])?|[\pL][\pL\pN_-]*)`

var idMention = regexp.MustCompile(`(?:\bSkill\( *["']?|[/@$])` + idPattern)

// IDMentions returns each /id, @id, $id and Skill(id), and the skill of each
// helper call, in order of position.
func (d *Document) IDMentions() []IDMention {
	var found []IDMention
	for _, call := range d.Body().Calls {
		if call.Skill != "" {
			found = append(found, IDMention{call.Skill, call.SkillSpan, true})
		}
	}
	for _, at := range idMention.FindAllStringSubmatchIndex(d.Text, -1) {
		span := text.Span{Start: at[2], End: at[3]}
		if d.Text[at[0]] == 'S' || d.standsAlone(span) {
			found = append(found, IDMention{ID: span.In(d.Text), Span: span})
		}
	}
	slices.SortFunc(found, func(a, b IDMention) int { return a.Span.Start - b.Span.Start })
	return found
}

// standsAlone tells an ID after a sigil from a part of a path, an address or a program.
func (d *Document) standsAlone(id text.Span) bool {
	before, after := d.Text[:id.Start-1], d.Text[id.End:]
	if last := len(before) - 1; last >= 0 && (isNameByte(before[last]) || strings.ContainsRune(`/\.<~}:-)]$@`, rune(before[last])) || strings.HasSuffix(before, "](")) {
		return false
	}
	if after != "" && strings.ContainsAny(after[:1], `/\_=(@`) || len(after) > 1 && after[0] == '.' && isNameByte(after[1]) {
		return false
	}
	fence, fenced := d.Body().FenceAt(id.Start)
	if !fenced || slices.Contains([]string{"text", "txt", "md", "markdown"}, fence.Language) {
		return true
	}
	// In code, only a line that starts as a slash command does.
	return d.Text[id.Start-1] == '/' && strings.Trim(d.Text[text.LineAt(d.Text, id.Start).Start:id.Start-1], " \t>") == ""
}
