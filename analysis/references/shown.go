package references

import (
	"strings"

	"skillsp/analysis/calls"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

// This file recognizes a name that is not meant to work. The words have to be about the name itself, because a
// working command may well "remove legacy files".

const marks = "[\\s`*_\"'/(]*"

var (
	goneBefore = memo.Regexp(`(?i)(?:\b(?:formerly|previously|was|were|replaces|supersedes|renamed from|instead of|rather than|not|never|` +
		`(?:do not|don['’]t|never|no longer|used to) (?:use|run|call|type|be)|if you (?:typed|used|ran)|no|old|legacy|former|removed|retired|deprecated|` +
		`future|planned|wrong|incorrect|bad)|原来?的?|旧的?|取代了?|替代了?|不要(?:使?用|运行)|而不是|错误(?:示例|用法|写法)?)[:：]?` + marks + `(?:Skill\(["']?)?$`)
	goneAfter = memo.Regexp(`(?i)^[\s` + "`" + `*_"')]*(?:(?:command|skill|agent|subagent) )?(?:` +
		`(?:is|was|are|were|has been|have been|will be)(?: now)? (?:renamed|removed|replaced|retired|merged|folded|moved|superseded|planned|deprecated|gone)|` +
		`(?:is |does )?(?:no longer|not exist|not work|not yet)|doesn['’]t (?:exist|work)|has a known bug|` +
		`[-–—:|\s]*\((?:planned|future|coming soon|removed|legacy|deprecated|not yet|if (?:\w+ )*exists)|` +
		`(?:命令|技能)?(?:已经?|被|将)\p{Han}{0,2}(?:改名|更名|重命名|删除|移除|合并|取代|废弃))`)
	// This matches a clause that forbids a call or says that there is none, up to its end.
	deniedBefore = memo.Regexp(`(?i)\b(?:(?:do not|don['’]t|never) (?:use|run|call|invoke|type)|there (?:is|are) no)\b(?:[^.,;—]|, ?` + "`" + `)*$`)
	wrongMark    = memo.Regexp(`[❌✗✘🚫⛔]|^\W*(?:Wrong|Bad|Incorrect)\W*:`)
	// This matches the title of a section, or what introduces a list or a table.
	aboutUpgrades = memo.Regexp(`(?i)\b(?:migrat(?:ion|ing) (?:from|guide|notes)|upgrad(?:e|ing) (?:from|guide)|what.s new|coming soon)\b|` +
		`^\W*(?:migration|upgrading|breaking changes|(?:removed|renamed|deprecated|planned|future)(?: \w+)?)\W*$|` +
		`^\|\s*\**(?:(?:old|before|was|previous)\b|v\d|旧|原(?:命令|名))|^v?\d+\.\d+\.\d|(?:迁移|升级)指南`)
)

var (
	hintsAtThePast = memo.Regexp(`(?i)\b(?:old|legacy|former(?:ly)?|previous(?:ly)?|no longer|gone|moved|renamed|removed|replaced?|retired|deprecated|` +
		`upgrading|future|planned|deferred|not yet)\b|旧|已[删移]除|废弃|改名|计划中|未来`)
	isToldToRun = memo.Regexp(`(?i)(?:\b(?:run|use|call|invoke|type)|运行|执行|使用|调用)` + marks + `(?:Skill\(["']?)?$`)
)

// mayBeShown reports whether the line of a name speaks of the past or of plans, and does not say to use the name.
func mayBeShown(doc *skill.Document, name text.Span) bool {
	before, after := lineAround(doc, name)
	return hintsAtThePast().MatchString(before+" "+after) && !isToldToRun().MatchString(before)
}

// lineAround returns what is near a name on its line.
func lineAround(doc *skill.Document, name text.Span) (before, after string) {
	const reach = 600
	before = doc.Text[max(0, name.Start-reach):name.Start]
	after, _, _ = strings.Cut(doc.Text[name.End:min(len(doc.Text), name.End+reach)], "\n")
	return before[strings.LastIndexByte(before, '\n')+1:], after
}

var leadsToAnother = memo.Regexp(`^` + "`" + `? ?(?:→|->) ?` + "`" + `?/[\w-]+:`)

// isBesideItsSuccessor reports whether the line of a name also has the right one, which may be "", or is only a
// list item that leads from the name to another.
func isBesideItsSuccessor(doc *skill.Document, name text.Span, right string) bool {
	before, after := lineAround(doc, name)
	isMapping := strings.Trim(before, " -*`/") == "" && leadsToAnother().MatchString(after) && strings.Count(after, "/") == 1
	return isMapping || right != "" && strings.Contains(after, right)
}

// isPermission reports whether a subagent's name is in a field such as allowed-tools, where nothing looks it up.
func isPermission(doc *skill.Document, call skill.Invocation) bool {
	inFields := call.Span.Start < doc.BodySpan.Start
	return call.Form == skill.BySubagentType && inFields && !doc.ValueSpan("description").Overlaps(call.Span)
}

// IsOnlyShown reports whether a name is a counterexample, or a record of the past or of a plan.
func IsOnlyShown(doc *skill.Document, path string, name text.Span) bool {
	const listReach = 2000
	before, after := lineAround(doc, name)
	isMarkedWrong := wrongMark().MatchString(before) && !strings.ContainsAny(before, "✅✓✔→")
	if isMarkedWrong || deniedBefore().MatchString(before) || goneBefore().MatchString(before) || goneAfter().MatchString(after) {
		return true
	}
	_, lead := doc.ListAround(name, listReach)
	if aboutUpgrades().MatchString(lead) || aboutUpgrades().MatchString(doc.TitleAbove(name)) {
		return true
	}
	if _, fenced := doc.BlockAt(name.Start); fenced {
		return calls.IsWrongOnPurpose(doc, path, name)
	}
	return calls.IsInHistory(doc, path, name.Start)
}
