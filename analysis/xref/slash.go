package xref

import (
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// A bare /name may be a route, a folder or a built-in command. So it is not enough
// that nothing rules a skill out: this file looks for evidence that the name means a skill.

// around is what may be between a mention and the next word.
const around = "[ \t`*_\"'“”‘’「」]*"

var (
	skillBefore   = memo.Regexp(`(?i)(?:\bskills?|技能)[:：]?` + around + `$`)
	skillAfter    = memo.Regexp(`(?i)^` + around + `(?:skill\b|(?:这个)?技能)`)
	commandBefore = memo.Regexp(`(?i)(?:\b(?:(?:re-?)?run(?:s|ning)?|ran|invok(?:e|es|ed|ing)|typ(?:e|es|ed|ing)|execute|slash command)` +
		`|运行|执行|執行|输入)[:：]?` + around + `$`)
	commandAfter = memo.Regexp(`(?i)^` + around + `(?:(?:slash[ -])?command\b|(?:这个)?(?:(?:斜杠)?命令|指令))`)
	// These verbs take a route too.
	verbBefore = memo.Regexp(`(?i)(?:\b(?:us(?:e|es|ing)|call(?:s|ing)?|try|trigger|launch|suggest|recommend|says?|first|then|usage:)` +
		`|用|触发|启动|先|再|然后)` + around + `$`)
	// An argument follows after one space; a table of routes has more, or an arrow.
	argumentAfter = memo.Regexp(`^ (?:--?\pL|[\pL\pN<\["$])`)
	slashWord     = memo.Regexp(`(?:^|[\s` + "`" + `"'(*|\[` + text.WidePunctuation + `])/([A-Za-z](?:[\w:-]*[A-Za-z\d])?|\pL[\pL\pN_-]*)`)
)

// maxContext is the number of bytes on each side of a mention that are read as its words.
const maxContext = 60

// callsSkill reports whether something shows that a bare /name calls the skill.
func (r *reading) callsSkill(m skill.IDMention, winner *resolve.Verdict) bool {
	src := r.doc.Text
	before, after := wordsAround(src, m.Span)
	switch {
	case isCalledSkill(before, after):
		return true
	case r.site.IsBuiltInCommand(m.ID, winner):
		return false
	case isCalledCommand(before, after):
		return true
	}
	if !r.block.Touches(m.Span.Start) {
		r.block = r.slashNamesIn(blockAround(src, m.Span.Start), winner)
	}
	if r.block.isOfSkills() {
		return true
	}
	if r.block.others > 0 {
		return false
	}
	_, fenced := r.doc.Body().FenceAt(m.Span.Start)
	startsLine := strings.TrimLeft(before, " \t>") == ""
	aloneOnLine := startsLine && strings.TrimSpace(after) == ""
	startsCode := fenced && startsLine || strings.HasSuffix(before, "`")
	asTyped := aloneOnLine || startsCode && argumentAfter().MatchString(after)
	if asTyped || r.block.called[m.ID] || verbBefore().MatchString(before) {
		return true
	}
	// Few routes have a name of several words, so for one the evidence may be anywhere in the file.
	if !strings.Contains(m.ID, "-") {
		return false
	}
	if r.file.Empty() {
		r.file = r.slashNamesIn(text.Span{End: len(src)}, winner)
	}
	return r.path == winner.Path || r.file.called[m.ID] || r.file.isOfSkills()
}

// wordsAround returns what is before the slash of a name and after the name, on its line.
func wordsAround(src string, name text.Span) (before, after string) {
	before = src[max(0, name.Start-1-maxContext) : name.Start-1]
	after = src[name.End:min(len(src), name.End+maxContext)]
	after, _, _ = strings.Cut(after, "\n")
	return strings.TrimPrefix(before[strings.LastIndexByte(before, '\n')+1:], text.BOM), after
}

func isCalledSkill(before, after string) bool {
	return skillBefore().MatchString(before) || skillAfter().MatchString(after)
}

func isCalledCommand(before, after string) bool {
	return commandBefore().MatchString(before) || commandAfter().MatchString(after)
}

// slashNames counts the different names after a slash in a part of a text. Built-in commands do not count.
type slashNames struct {
	text.Span
	skills, others int
	anchored       bool            // one of the skills is called, or has a name of several words
	called         map[string]bool // those that are run, or are called a skill or a command
}

// isOfSkills allows for a few skills that are installed elsewhere.
func (c slashNames) isOfSkills() bool { return c.anchored && c.skills > 1 && c.skills > 3*c.others }

func (r *reading) slashNamesIn(span text.Span, winner *resolve.Verdict) slashNames {
	c := slashNames{Span: span, called: map[string]bool{}}
	for _, at := range slashWord().FindAllStringSubmatchIndex(span.In(r.doc.Text), -1) {
		place := text.Span{Start: span.Start + at[2], End: span.Start + at[3]}
		before, after := wordsAround(r.doc.Text, place)
		name := place.In(r.doc.Text)
		c.called[name] = c.called[name] || isCalledSkill(before, after) || isCalledCommand(before, after)
	}
	for name, called := range c.called {
		switch {
		case r.site.IsBuiltInCommand(name, winner):
		case r.named(skill.IDMention{ID: name, Sigil: "/"}) != nil:
			c.skills++
			c.anchored = c.anchored || called || strings.ContainsAny(name, "-:")
		default:
			c.others++
		}
	}
	return c
}

// blockAround returns the paragraph, list or table that contains an offset.
func blockAround(src string, offset int) text.Span {
	block := text.LineAt(src, offset)
	for block.Start > 0 {
		above := text.LineAt(src, block.Start-1)
		if strings.TrimSpace(above.In(src)) == "" {
			break
		}
		block.Start = above.Start
	}
	for below, line := range text.Lines(src, text.Span{Start: text.NextLine(src, block.End), End: len(src)}) {
		if strings.TrimSpace(line) == "" {
			break
		}
		block.End = below.End
	}
	return block
}
