package claudecode

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/hookcheck"
	"skillsp/schema"
)

var hookDialect = &hookcheck.Dialect{
	Format:     schema.Field{Nested: eventFields},
	ToolEvents: []string{"PreToolUse", "PermissionRequest", "PermissionDenied", "PostToolUse", "PostToolUseFailure"},
	Tools:      toolNames, IsTool: isTool, IsToolInRule: isTool,
	Variables: hookVariables, RootVariable: rootVariable, ProjectVariable: projectVariable.Name,
	OwnPrefixes: []string{"CLAUDE_CODE_", "CLAUDE_"},
}

// guardEvents can block an action. If a hook for one of them is malformed, Claude Code refuses the whole file or plugin.
var guardEvents = []string{"PreToolUse", "PermissionRequest", "PreSkillShellCommand"}

var losesHooks = message.New("run none of this file's hooks")

// hookFile is a file with hooks, and the notes on them so far.
type hookFile struct {
	hookcheck.File
	guardEffect, otherEffect message.Message // of a malformed entry, by its event
}

func newHookFile(s *driver.Setup, path, src string, guardEffect message.Message) *hookFile {
	h := &hookFile{guardEffect: guardEffect, otherEffect: hookcheck.SkipsHook}
	h.File = hookcheck.File{
		Dialect: hookDialect, Setup: s, Path: path, Src: src,
		Malformed: h.malformedEffect, Refuses: h.checkRefused, Unset: h.amendUnset, Blocks: blockedBy,
	}
	return h
}

func (h *hookFile) malformedEffect(event string) message.Message {
	if slices.Contains(guardEvents, event) {
		return h.guardEffect
	}
	return h.otherEffect
}

func hasGuard(n *tree.Node) bool {
	return slices.ContainsFunc(guardEvents, func(event string) bool { return len(n.Get(event).Elements()) > 0 })
}

// frontmatterHookNotes checks the hooks of a skill, or of a subagent outside
// a plugin. root is the value of CLAUDE_PLUGIN_ROOT in them, or "".
func frontmatterHookNotes(s *driver.Setup, r *driver.Reading, root string) []driver.Note {
	if r.Fields.Get("hooks") == nil || r.Misreading.Affects("hooks") {
		return nil
	}
	h := newHookFile(s, r.Path, r.Doc.Text, losesHooks)
	h.Root = root
	if r.Layer == driver.PluginLayer {
		h.Plugin = root
	} else if s.Launch != s.Host.Home && files.Within(files.Child(s.Launch, ".claude"), r.Path) {
		h.Project = s.Launch
	}
	h.Check(r.Doc.Front.Root.Get("hooks"))
	return h.Notes
}

// subagentHookNotes checks a subagent's hooks. Claude Code does not read the hooks of a plugin's subagent.
func subagentHookNotes(d *driver.Draft, r *driver.Reading) []driver.Note {
	if r.Layer == driver.PluginLayer {
		return nil
	}
	return frontmatterHookNotes(d.Setup, r, "")
}
