package hookcheck

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/hooks"
	"skillsp/schema/rule"
)

var (
	permissionRule = memo.Regexp(`(?s)^(mcp__[\w*.:-]+|[\w*-]+)(\(.*\))?$`)
	joinedRules    = memo.Regexp(`^\w+\([^()]*\) *(\|\|?|&&|,) *\w+\(`)

	testInHook = message.New("Remove it, and test the condition in the hook itself.")
)

// toolOfRule returns the tool that a permission rule names, or "" if the text is not one rule.
func toolOfRule(condition string) string {
	match := permissionRule().FindStringSubmatch(condition)
	if match == nil || joinedRules().MatchString(condition) {
		return ""
	}
	return match[1]
}

// mayHaveTool lists the events that involve a tool call, and for which it is not known whether a condition holds.
var mayHaveTool = []string{"PostToolBatch", "PreSkillShellCommand"}

// checkCondition notes a key if whose rule never holds.
func (f *File) checkCondition(event string, pair tree.Pair) {
	condition := strings.TrimSpace(pair.Value.Str())
	if pair.Key.Text != "if" || condition == "" || slices.Contains(mayHaveTool, event) {
		return
	}
	effect := message.New("never run this hook")
	name := toolOfRule(condition)
	switch {
	case !slices.Contains(f.ToolEvents, event):
		cause := message.New("the key if is compared with a tool call, and %s has none", event)
		f.Note(rule.HookMatcher, pair.Key.Span, driver.Alters, effect, cause, testInHook)
	case name == "":
		cause := message.New("%s is not a single permission rule", text.Quote(condition))
		f.Note(rule.HookMatcher, f.whole(pair.Value), driver.Alters, effect, cause, message.New("Give each hook one rule, such as Bash(git *) or Edit(*.ts)."))
	case !f.IsToolInRule(name):
		if meant := hooks.Meant(name, f.Tools); meant != "" {
			start := strings.Index(pair.Value.Text, name)
			span := pair.Value.Locate(f.Src, text.Span{Start: start, End: start + len(name)})
			cause := message.New("there is no tool %s", text.Quote(name))
			f.Note(rule.HookMatcher, span, driver.Alters, effect, cause, message.New("Did you mean %s?", meant), f.replacing(span, name, meant)...)
		}
	}
}
