package sidcode

import (
	"slices"
	"strings"
)

var (
	// sharedTools have a name of their own in snake case, and Claude Code's name, which is listed here.
	sharedTools = []string{
		"Read", "Glob", "Grep", "Bash", "Write", "Edit", "Agent", "AskUserQuestion", "CronCreate", "CronDelete", "CronList",
		"EnterPlanMode", "EnterWorktree", "ExitPlanMode", "ExitWorktree", "LSP", "Monitor", "NotebookEdit", "ScheduleWakeup",
		"SendMessage", "Task", "TaskCreate", "TaskGet", "TaskList", "TaskOutput", "TaskStop", "TaskUpdate", "TodoWrite",
		"ToolSearch", "WebFetch", "WebSearch",
	}
	// ownTools have no other spelling.
	ownTools = []string{
		"Skill", "bg_task_list", "hypothesis_challenge", "hypothesis_register", "ListMcpResources", "ls", "read_many",
		"ReadMcpResource", "save_memory", "team_create", "team_message", "think", "workflow",
	}
	toolNames = slices.Concat(sharedTools, ownTools)

	// otherAliases are the names of shared tools that do not follow from Claude Code's.
	otherAliases = []string{"sub_agent", "bg_task_get"}
)

// formerClaudeTool is a tool of older versions of Claude Code. It looks like a typo for TaskOutput.
const formerClaudeTool = "BashOutput"

// toolSpellings returns the usual spellings of the tools. For a borrowed file it leaves out sid-code's own tools,
// because some of Claude Code's differ from them only in letter case.
func toolSpellings(borrowed bool) []string {
	names := slices.Concat(sharedTools, otherAliases)
	for _, name := range sharedTools {
		names = append(names, snakeCase(name))
	}
	if borrowed {
		return append(names, "Skill", formerClaudeTool)
	}
	return append(names, ownTools...)
}

// isSharedTool accepts any letter case, with or without the underscores.
func isSharedTool(name string) bool {
	plain := strings.ReplaceAll(name, "_", "")
	matches := func(known string) bool { return strings.EqualFold(strings.ReplaceAll(known, "_", ""), plain) }
	return slices.ContainsFunc(sharedTools, matches) || slices.ContainsFunc(otherAliases, matches)
}

func isToolInMatcher(name string) bool { return isSharedTool(name) || slices.Contains(ownTools, name) }

func isToolInRule(name string) bool {
	return isSharedTool(name) || slices.ContainsFunc(ownTools, func(own string) bool { return strings.EqualFold(own, name) })
}
