package complete

import (
	"slices"

	"skillsp/analysis/xref"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema"
	"skillsp/server/internal/fields"
)

var (
	topLevelKey   = memo.Regexp(`(?m)^[\w-]+:`)
	pathAfterName = memo.Regexp(`\$\{?(\w+)\}?(?:\\?")?/([^\s"'()\\` + "`" + text.WidePunctuation + `]*)$`)
)

// completeHookCommand proposes variables in a skill's hooks, and the skill's files after a variable for its folder.
func completeHookCommand(p xref.Page, offset int) []Proposal {
	src := p.Doc.Text
	// A half-typed command may not parse, so the text decides which field this is.
	keys := topLevelKey().FindAllString(src[:offset], -1)
	if len(keys) == 0 || keys[len(keys)-1] != "hooks:" {
		return nil
	}
	variables := fields.HookVariables(p)
	before := text.Span{Start: text.LineAt(src, offset).Start, End: offset}.In(src)
	if typed := inVariable().FindString(before); typed != "" {
		span := text.Span{Start: offset - len(typed), End: offset + len(restOfVariable().FindString(src[offset:]))}
		return matchingTyped(variableProposals(src, span, variables), src, offset)
	}
	path := pathAfterName().FindStringSubmatch(before)
	if path == nil {
		return nil
	}
	isOwnFolder := func(v schema.Variable) bool {
		return v.BareName() == path[1] && (v.Meaning == schema.SkillFolder || v.Meaning == schema.PluginFolder)
	}
	i := slices.IndexFunc(variables, isOwnFolder)
	if i < 0 {
		return nil
	}
	from := p.Owner.Dir
	if variables[i].Meaning == schema.PluginFolder && p.Owner.Plugin() != "" {
		from = p.Owner.Plugin()
	}
	span := text.Span{Start: offset - len(path[2]), End: offset + len(restOfWord().FindString(src[offset:]))}
	return endAtWord(completeFiles(p, p.Owner, from, span, nil), src, offset)
}
