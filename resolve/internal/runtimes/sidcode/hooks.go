package sidcode

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/hookcheck"
	"skillsp/schema/hooks"
	"skillsp/schema/rule"
)

var toolEvents = []string{"PreToolUse", "PostToolUse", "PostToolUseFailure", "PermissionRequest", "PermissionDenied"}

// hookDialect describes the hooks of a skill. In a borrowed one, it proposes only what Claude Code has too.
func hookDialect(borrowed bool) *hookcheck.Dialect {
	d := &hookcheck.Dialect{
		Format: hooksField, Unsupported: unsupportedInHooks,
		ToolEvents: toolEvents, Tools: toolSpellings(borrowed), IsTool: isToolInMatcher, IsToolInRule: isToolInRule, Slashes: true,
		Variables: hookVariables, RootVariable: "${SKILL_DIR}", ProjectVariable: "${CLAUDE_PROJECT_DIR}",
		OwnPrefixes: []string{"SID_CODE_", "SID_", "CLAUDE_"},
	}
	if borrowed {
		d.RootVariable = "${CLAUDE_PLUGIN_ROOT}"
		d.IsTool = func(name string) bool { return isToolInMatcher(name) || name == formerClaudeTool }
	}
	return d
}

func unsupportedInHooks(word string) message.Message {
	switch snakeCase(word) {
	case "setup", "file_changed":
		return message.New("the event %s is accepted, but never happens", word)
	case "worktree_create", "worktree_remove":
		return message.New("the event %s works only in the settings", word)
	case "before_permission_check", "after_permission_check", "before_hook_execution", "after_hook_execution", "message_display":
		return message.New("the event %s cannot have hooks", word)
	case "mcp_tool", "powershell":
		return message.New("%s is not supported", word)
	default:
		return message.Message{}
	}
}

// textNotes returns the notes on a skill's body and hooks.
func textNotes(d *driver.Draft, r *driver.Reading) []driver.Note {
	return append(bodyNotes(d, r), hookNotes(d.Setup, r)...)
}

func hookNotes(s *driver.Setup, r *driver.Reading) []driver.Note {
	if r.Command || !r.Fields.Get("hooks").Is(tree.Map) || r.Misreading.Affects("hooks") {
		return nil
	}
	plugin, isClaudePlugin := pluginAbove(s, r.Path)
	borrowed := isClaudePlugin || isBorrowed(r.Path)
	f := &hookcheck.File{
		Dialect: hookDialect(borrowed), Setup: s, Path: r.Path, Src: r.Doc.Text,
		Root: files.Parent(r.Path), Plugin: plugin, Borrowed: borrowed,
	}
	f.Unset = func(name string, note *driver.Note) { amendUnset(f, name, note) }
	isInProject := func(folder string) bool { return files.Within(files.Child(s.Launch, folder), r.Path) }
	if s.Launch != s.Host.Home && (isInProject(".sid-code") || isInProject(".claude")) {
		f.Project = s.Launch
	}
	doc := f.Check(r.Doc.Front.Root.Get("hooks"))
	noteShortLife(f, r, doc)
	if isClaudePlugin {
		// Its paths start elsewhere in Claude Code, so any advice on them would break it there.
		for i := range f.Notes {
			f.Notes[i].Impact, f.Notes[i].Fixes = driver.Remark, nil
		}
	}
	return f.Notes
}

// pluginAbove returns the folder of the plugin that contains a file, or "", and whether it is a plugin for Claude Code.
func pluginAbove(s *driver.Setup, path string) (dir string, isClaudePlugin bool) {
	for dir := range folders.Above(s.Machine, path) {
		if slices.ContainsFunc(pluginSources(s, dir), func(src driver.Source) bool { return files.Within(src.Dir, path) }) {
			return dir, s.View.IsFolder(files.Child(dir, ".claude-plugin"))
		}
		if s.View.IsFolder(files.Child(dir, ".claude-plugin")) && !strings.Contains(path[len(dir):], ".sid-code") && !isBorrowed(path) {
			return dir, true
		}
	}
	return "", false
}

func amendUnset(f *hookcheck.File, name string, note *driver.Note) {
	if note.Advice.IsZero() && strings.HasPrefix(name, "CLAUDE_") {
		note.Advice = message.New("Of the names that start with CLAUDE_, a hook gets only CLAUDE_SKILL_DIR, CLAUDE_PLUGIN_ROOT and CLAUDE_PROJECT_DIR.")
	}
	if f.Borrowed {
		note.Impact, note.Fixes = driver.Remark, nil // Claude Code has its own advice
	}
}

// noteShortLife notes the hooks of an inline skill that the model may call.
func noteShortLife(f *hookcheck.File, r *driver.Reading, doc hooks.Document) {
	hasHooks := slices.ContainsFunc(doc.Groups, func(group hooks.Group) bool { return len(group.Hooks) > 0 })
	if !hasHooks || r.Manual || runsInFork(r.Fields) || r.Misreading.Any() {
		return
	}
	f.Note(rule.FieldIgnored, r.KeySpan("hooks"), f.Lacking(driver.Advice),
		message.New("not run these hooks after a call by the model"),
		message.New("they are removed when the call returns, and the work of an inline skill starts only then"),
		message.New("Set context: fork, or disable-model-invocation: true."))
}

// runsInFork reports whether a skill's fields ask for a fork. A valid context overrides the mode.
func runsInFork(fields *tree.Node) bool {
	context := fields.Get("context").Str()
	return context == "fork" || context != "inline" && fields.Get("mode").Str() == "delegate"
}
