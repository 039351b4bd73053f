package claudecode

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/hooks"
	"skillsp/schema/rule"
)

const rootVariable = "${CLAUDE_PLUGIN_ROOT}"

// checkRefused notes a variable for which the command is not run at all.
func (h *hookFile) checkRefused(hook hooks.Hook) bool {
	refuses := func(name string, cause, advice message.Message) bool {
		at := strings.Index(hook.Command.Text, name)
		if at >= 0 {
			span := hook.Command.Locate(h.Src, text.Span{Start: at, End: at + len(name)})
			h.Note(rule.HookVariable, span, driver.Alters, message.New("not run this hook"), cause, advice)
		}
		return at >= 0
	}
	const dataVariable = "${CLAUDE_PLUGIN_DATA}"
	isShellCode := hook.Get("args") == nil
	outside := message.New("Start from ${CLAUDE_PROJECT_DIR}.")
	return isShellCode && refuses("${user_config.", message.New("a user's option is not allowed in shell code"), message.New("Pass it in args.")) ||
		h.Root == "" && refuses(rootVariable, message.New("%s has no value outside a plugin or a skill", rootVariable), outside) ||
		h.Plugin == "" && refuses(dataVariable, message.New("%s has no value outside a plugin", dataVariable), outside)
}

var eventData = memo.Regexp(`^(CLAUDE_FILE_PATHS?|(CLAUDE_)?TOOL_(NAME|INPUT|OUTPUT|RESULT)\w*|CLAUDE_SESSION_ID)$`)

// otherManifests show that a plugin is also for a runtime that sets PLUGIN_ROOT and PLUGIN_DATA.
var otherManifests = []string{".codex-plugin/plugin.json", ".plugin/plugin.json", ".github/plugin/plugin.json", "plugin.json"}

func (h *hookFile) amendUnset(name string, note *driver.Note) {
	has := func(rel string) bool { return h.Plugin != "" && h.Setup.View.IsFile(filepath.Join(h.Plugin, rel)) }
	switch {
	case eventData().MatchString(name):
		note.Advice = message.New("Read the event from standard input, where it arrives as JSON.")
		note.Mistake = "event in a variable"
	case (name == "PLUGIN_ROOT" || name == "PLUGIN_DATA") && slices.ContainsFunc(otherManifests, has):
		note.Advice = message.New("Another runtime of this plugin may set it. For both, write ${CLAUDE_%s:-$%s}.", name, name)
		note.Fixes = nil
		if !has(".claude-plugin/plugin.json") {
			note.Impact = driver.Advice
		}
	}
}

// blockedBy returns what a hook blocks if its script is missing, or zero.
func blockedBy(event string, hook hooks.Hook, interpreter string) message.Message {
	var blocked message.Message
	switch {
	case hook.Get("async").IsBool(true) || hook.Get("asyncRewake").IsBool(true):
		return message.Message{}
	case event == "PreToolUse":
		blocked = message.New("block each tool call that this hook matches")
	case event == "UserPromptSubmit":
		blocked = message.New("block each prompt")
	default:
		return message.Message{}
	}
	switch {
	case hook.Get("onFailure").Str() == "block":
		return message.New("%s, since onFailure is block", blocked)
	case interpreter == "python":
		return message.New("%s, since Python exits with status 2", blocked)
	default:
		return message.Message{}
	}
}
