package nexent

import (
	"slices"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

// builtInTools are the tools that every tenant has. A tenant may add others, so no name is provably wrong.
var builtInTools = []string{
	"aidp_search", "analyze_audio", "analyze_image", "analyze_text_file", "analyze_video", "create_directory", "create_file",
	"datamate_search", "delete_directory", "delete_file", "dify_search", "exa_search", "get_email", "haotian_search",
	"idata_search", "knowledge_base_search", "linkup_search", "list_directory", "move_item", "mssql_database", "mysql_database",
	"parallel_executor", "postgres_database", "ragflow_search", "read_file", "search_memory", "send_email", "store_memory",
	"tavily_search", "terminal",
}

// checkToolNames notes each entry of allowed-tools that is probably meant to be a built-in tool.
func checkToolNames(r *frontmatter.File) {
	const key = "allowed-tools"
	if !r.Fields.Get(key).Is(tree.List) {
		return
	}
	for _, tool := range driver.Capped(r.Items(key, false)) {
		near := nearestTool(tool.Text)
		if near == "" {
			continue
		}
		note := driver.Note{
			Rule: rule.ToolNearMiss, Span: tool.Span, Impact: driver.Advice,
			Effect: message.New("drop this entry, unless you have added a tool with that name"),
			Cause:  message.New("there is no built-in tool %s", text.Quote(tool.Text)),
			Advice: message.New("Did you mean %s?", near),
		}
		if tool.Span.In(r.Doc.Text) == tool.Text {
			note.Fixes = []change.Set{change.Replacement(r.Path, tool.Span, near)}
		}
		r.NoteOn(key, note)
	}
}

// nearestTool returns the built-in tool that differs from a name by a typo or by the order of its words, or "".
func nearestTool(name string) string {
	if slices.Contains(builtInTools, name) {
		return ""
	}
	words := sortedWords(name)
	for _, tool := range builtInTools {
		if slices.Equal(sortedWords(tool), words) {
			return tool
		}
	}
	return text.Nearest(name, builtInTools)
}

func sortedWords(name string) []string {
	words := text.LowerWords(name)
	slices.Sort(words)
	return words
}
