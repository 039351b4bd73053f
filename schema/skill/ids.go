package skill

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// IDMention is a word that is written as a skill's ID would be. It names a
// skill only if one has that ID.
type IDMention struct {
	ID       string
	Span     text.Span // without the sigil
	InCall   bool      // it is the first argument of a helper call
	Prefix   bool      // it is in Skill(id:*) or Skill(id *), which also match longer IDs
	Unmarked bool      // only a plugin's prefix shows that it may be an ID
	Sigil    string    // "/", "@", "$" or none
}

// An ID in English letters ends where an unspaced script begins.
const idPattern = `([A-Za-z0-9](?:[\p{Latin}\w:-]*[\p{Latin}\d])?|[\pL][\pL\pN_-]*)`

var (
	idMention  = memo.Regexp(`(?:\b` + SkillToolOpening + `|[/@$])` + idPattern)
	prefixedID = memo.Regexp(`[A-Za-z0-9][\w-]*(?::[A-Za-z0-9](?:[\w-]*[A-Za-z0-9])?)+`)
	quotedID   = memo.Regexp("`" + idPattern + "`(?: skill\\b| ?技能)")
)

// IDMentions returns each /id, @id, $id, Skill(id), "`id` skill" and plugin:id, and the
// skill of each helper call, in order of position.
func (d *Document) IDMentions() []IDMention {
	var found []IDMention
	for _, call := range d.Body().Calls {
		if call.Skill != "" {
			found = append(found, IDMention{ID: call.Skill, Span: call.SkillSpan, InCall: true})
		}
	}
	for _, at := range idMention().FindAllStringSubmatchIndex(d.Text, -1) {
		m := IDMention{ID: d.Text[at[2]:at[3]], Span: text.Span{Start: at[2], End: at[3]}}
		if d.Text[at[0]] == 'S' {
			after := d.Text[at[3]:]
			m.Prefix = strings.HasPrefix(after, ":*") || strings.HasPrefix(after, " *")
			found = append(found, m)
		} else if d.standsAlone(m.Span) {
			m.Sigil = d.Text[at[0]:at[2]]
			found = append(found, m)
		}
	}
	for _, at := range quotedID().FindAllStringSubmatchIndex(d.Text, -1) {
		found = append(found, IDMention{ID: d.Text[at[2]:at[3]], Span: text.Span{Start: at[2], End: at[3]}})
	}
	marked := map[int]bool{}
	for _, m := range found {
		marked[m.Span.End] = true
	}
	for _, call := range Invocations(d.Text) {
		marked[call.Span.End] = marked[call.Span.End] || call.Form == BySubagentType // it names no skill
	}
	for _, at := range prefixedID().FindAllStringIndex(d.Text, -1) {
		span := text.Span{Start: at[0], End: at[1]}
		afterSeparator := span.Start > 0 && strings.ContainsAny(d.Text[span.Start-1:span.Start], `/\.:@$`)
		if !marked[span.End] && !afterSeparator {
			found = append(found, IDMention{ID: span.In(d.Text), Span: span, Unmarked: true})
		}
	}
	slices.SortFunc(found, func(a, b IDMention) int { return a.Span.Start - b.Span.Start })
	return found
}

var listedID = memo.Regexp(idPattern)

// IDsIn returns the IDs that a field lists.
func (d *Document) IDsIn(field string) (found []IDMention) {
	value := d.Front.Root.Get(field)
	for _, n := range append([]*tree.Node{value}, value.Elements()...) {
		for _, at := range listedID().FindAllStringIndex(n.Str(), -1) {
			span := n.Locate(d.Text, text.Span{Start: at[0], End: at[1]})
			found = append(found, IDMention{ID: span.In(d.Text), Span: span})
		}
	}
	return found
}

// standsAlone reports whether the word after a sigil is a separate ID, and not a part of a path, an address or
// program code.
func (d *Document) standsAlone(id text.Span) bool {
	if !isSeparate(d.Text, id) {
		return false
	}
	before, after := d.Text[:id.Start-1], d.Text[id.End:]
	fence, fenced := d.Body().FenceAt(id.Start)
	switch {
	case !fenced || slices.Contains([]string{"text", "txt", "md", "markdown"}, fence.Language):
		return true
	case slices.Contains([]string{"", "sh", "bash", "zsh", "shell", "console", "plaintext"}, fence.Language):
		// In code, only a line that starts as a slash command does.
		lead := strings.TrimRight(before, " \t>")
		return d.Text[id.Start-1] == '/' && strings.HasSuffix(lead, "\n") && !strings.HasPrefix(after, ":")
	default:
		return false
	}
}

// isSeparate reports whether the word after a sigil is no part of a path or an address.
func isSeparate(src string, id text.Span) bool {
	before, after := src[:id.Start-1], src[id.End:]
	last := len(before) - 1
	joinedBefore := last >= 0 && (isNameByte(before[last]) || strings.ContainsRune(`/\.<~}:-)]$@=`, rune(before[last])))
	if joinedBefore || strings.HasSuffix(before, "](") {
		return false
	}
	joinedAfter := after != "" && strings.ContainsAny(after[:1], `/\_=(@{`)
	hasSuffix := len(after) > 1 && strings.ContainsAny(after[:1], ".?#") && isNameByte(after[1])
	return !joinedAfter && !hasSuffix
}
