package claudecode

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

// toolNames includes the tools that are off by default. dev/conformance compares it with the published type declarations.
var toolNames = []string{
	"Agent", "Artifact", "AskUserQuestion", "Bash", "CronCreate", "CronDelete", "CronList", "Edit", "EndConversation",
	"EnterPlanMode", "EnterWorktree", "ExitPlanMode", "ExitWorktree", "Glob", "Grep", "ListAgents", "ListMcpResourcesTool",
	"LSP", "Monitor", "NotebookEdit", "OfferChromeSetup", "PowerShell", "Projects", "propose_skills", "ProposeGoal",
	"PushNotification", "Read", "ReadMcpResourceDirTool", "ReadMcpResourceTool", "ReadNotifications", "RefreshMcpTools",
	"RemoteTrigger", "ReportFindings", "ScheduleWakeup", "SendMessage", "SendUserFile", "ShareOnboardingGuide",
	"ShowOnboardingRolePicker", "Skill", "Task", "TaskCreate", "TaskGet", "TaskList", "TaskOutput", "TaskStop", "TaskUpdate",
	"TodoWrite", "ToolSearch", "WaitForMcpServers", "WebFetch", "WebSearch", "Workflow", "Write",
}

// Names that older versions had.
var (
	renamedTools = []string{"KillShell", "KillBash"} // they are still aliases of TaskStop
	// retiredTools maps each removed tool to the tool that does its work now.
	retiredTools = map[string]string{
		"LS": "Glob", "MultiEdit": "Edit", "NotebookRead": "Read", "BashOutput": "TaskOutput", "TodoRead": "TodoWrite", "SlashCommand": "Skill",
	}
)

func toolName(tool driver.Item) string {
	name, _, _ := strings.Cut(tool.Text, "(")
	return name
}

func isFormerTool(name string) bool {
	return retiredTools[name] != "" || slices.Contains(renamedTools, name)
}

func isTool(name string) bool { return slices.Contains(toolNames, name) || isFormerTool(name) }

// noteRetiredTools gives one note for all retired names in a list. They matter only where the
// list decides which tools there are, and omits one that has taken over their work.
func noteRetiredTools(r *frontmatter.File, key string, tools []driver.Item) {
	note := driver.Note{Rule: rule.FieldValue, Impact: driver.Remark, Cause: message.New("only older versions have such a tool")}
	var retired []message.Message
	var missing []string
	for _, tool := range tools {
		name := toolName(tool)
		successor := retiredTools[name]
		if successor == "" || slices.Contains(retired, text.Quote(name)) {
			continue
		}
		retired = append(retired, text.Quote(name))
		note.Span = cmp.Or(note.Span, tool.Span)
		if !slices.ContainsFunc(tools, func(other driver.Item) bool { return toolName(other) == successor }) {
			missing = append(missing, successor)
		}
	}
	if retired == nil {
		return
	}
	note.Effect, note.Advice = message.New("match no tool with %s", message.Or(retired)), message.New("Nothing is lost.")
	if missing != nil && key != "allowed-tools" {
		note.Impact, note.Advice = driver.Advice, message.New("Write %s instead.", message.And(missing))
	}
	r.NoteOn(key, note)
}

// checkTools notes near misses only: any other name may be a newer tool's.
func checkTools(r *frontmatter.File, key string) {
	field, _ := skillFields.Lookup(key)
	tools := driver.Capped(r.Items(key, true))
	noteRetiredTools(r, key, tools)
	for _, tool := range tools {
		name := toolName(tool)
		if isFormerTool(name) {
			continue
		}
		span := tool.Span
		span.End = min(span.End, span.Start+len(name))
		r.NoteMisspelledTool(key, driver.Item{Text: name, Span: span}, field.Values)
	}
}
