package claudecode

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/script"
	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/hooks"
	"skillsp/schema/rule"
)

const rootVariable = "${CLAUDE_PLUGIN_ROOT}"

var (
	anchoredPath = memo.Regexp(`^\$\{?(CLAUDE_PLUGIN_ROOT|CLAUDE_PROJECT_DIR)\}?/([^$*?{\[]+)$`)
	builtLater   = memo.Regexp(`(^|/)(node_modules|\.?venv)/`)
	eventData    = memo.Regexp(`^(CLAUDE_FILE_PATHS?|(CLAUDE_)?TOOL_(NAME|INPUT|OUTPUT|RESULT)\w*|CLAUDE_SESSION_ID)$`)

	// blockEffects has, for each event, the effect of a hook that exits with status 2.
	blockEffects = map[string]message.Message{
		"PreToolUse":       message.New("block each tool call that this hook matches"),
		"UserPromptSubmit": message.New("block each prompt"),
	}
)

func (h *hookFile) checkCommand(event string, hook hooks.Hook) {
	if h.checkRefused(hook) {
		return
	}
	code := hook.Code(h.src)
	movedAway := false
	for _, call := range code.Calls {
		for _, word := range call.Words {
			for _, v := range word.Variables {
				if !v.Operated && !slices.Contains(code.Assigned, v.Name) {
					h.checkVariable(v)
				}
			}
		}
		movedAway = movedAway || call.Words[0].Text == "cd" || call.Words[0].Text == "pushd"
		word, interpreter, ok := hooks.ScriptOf(call)
		anchored := anchoredPath().FindStringSubmatch(word.Text)
		switch {
		case !ok || word.Computed:
		case anchored == nil:
			if !movedAway && filepath.IsLocal(word.Text) {
				h.checkBundledPath(word, word.Text)
			}
		case len(word.Variables) == 0 && hook.Get("args") == nil:
			cause := message.New("%s is not expanded between single quotes", anchored[1])
			h.note(rule.HookVariable, word.Span, driver.Alters, message.New("not find this script"), cause, message.New("Use double quotes."))
		case slices.Contains(code.Assigned, anchored[1]):
		case anchored[1] == "CLAUDE_PROJECT_DIR" && (h.checkBundledPath(word, anchored[2]) || h.project == ""):
		default:
			dir := h.root
			if anchored[1] == "CLAUDE_PROJECT_DIR" {
				dir = h.project
			}
			var blocks message.Message
			if interpreter == "python" && len(code.Calls) == 1 && !hook.Get("async").IsBool(true) {
				blocks = blockEffects[event]
			}
			h.checkScript(call, word, interpreter, dir, anchored[2], blocks)
		}
	}
}

// checkRefused notes a variable for which the command is not run at all.
func (h *hookFile) checkRefused(hook hooks.Hook) bool {
	refuses := func(name string, cause, advice message.Message) bool {
		at := strings.Index(hook.Command.Text, name)
		if at >= 0 {
			span := hook.Command.Locate(h.src, text.Span{Start: at, End: at + len(name)})
			h.note(rule.HookVariable, span, driver.Alters, message.New("not run this hook"), cause, advice)
		}
		return at >= 0
	}
	const dataVariable = "${CLAUDE_PLUGIN_DATA}"
	isShellCode := hook.Get("args") == nil
	outside := message.New("Start from ${CLAUDE_PROJECT_DIR}.")
	return isShellCode && refuses("${user_config.", message.New("a user's option is not allowed in shell code"), message.New("Pass it in args.")) ||
		h.root == "" && refuses(rootVariable, message.New("%s has no value outside a plugin or a skill", rootVariable), outside) ||
		!h.inPlugin && refuses(dataVariable, message.New("%s has no value outside a plugin", dataVariable), outside)
}

func (h *hookFile) checkVariable(v shell.Variable) {
	noteUnset := func(advice message.Message, fixes ...change.Set) {
		effect := message.New("run this hook with an empty string here")
		h.note(rule.HookVariable, v.Span, driver.Alters, effect, message.New("%s is not set in a hook", v.Name), advice, fixes...)
	}
	written := "$" + v.Name
	if v.Braced {
		written = "${" + v.Name + "}"
	}
	switch {
	case v.Name == "CLAUDE_SKILL_DIR":
		rel, ok := files.Below(h.root, files.Parent(h.path))
		if h.root == "" || !strings.HasSuffix(h.path, ".md") {
			noteUnset(message.New("Start from %s in a plugin, and otherwise from ${CLAUDE_PROJECT_DIR}.", rootVariable))
			return
		}
		meant := rootVariable
		if ok && files.Parent(h.path) != h.root {
			meant += "/" + rel
		}
		noteUnset(message.New("Write %s, which is this folder.", meant), h.replacing(v.Span, written, meant)...)
	case eventData().MatchString(v.Name):
		noteUnset(message.New("Read the event from standard input, where it arrives as JSON."))
	case v.Name == "CLAUDE_PLUGIN_ROOT" && !v.Quoted && h.inPlugin:
		var fixes []change.Set
		if strings.HasSuffix(h.path, ".json") && v.Span.In(h.src) == written {
			fixes = append(fixes, change.Guess(message.New("Put it in double quotes"), h.path, text.Edit{Span: v.Span, New: `\"` + written + `\"`}))
		}
		effect := message.New("split this path where the plugin's folder has a space")
		h.note(rule.HookVariable, v.Span, driver.Remark, effect, message.New("%s is not quoted", written), message.New("Put it in double quotes."), fixes...)
	}
}

// checkBundledPath notes a bundled script that is looked for in the user's project.
func (h *hookFile) checkBundledPath(word shell.Word, rel string) bool {
	if h.root == "" || h.project != "" && h.s.View.Exists(filepath.Join(h.project, rel)) {
		return false
	}
	for _, dir := range []string{h.root, files.Parent(h.path)} {
		path := filepath.Join(dir, rel)
		below, ok := files.Below(h.root, path)
		if ok && h.s.View.IsFile(path) && !builtLater().MatchString(below) {
			meant := rootVariable + "/" + below
			effect := message.New("look for this script in the user's project")
			cause := message.New("a hook runs there, not where %s is bundled", message.Path{Full: path, Shown: text.Excerpt(below)})
			advice := message.New("Write %s.", text.Excerpt(meant))
			h.note(rule.HookScript, word.Span, driver.Alters, effect, cause, advice, h.replacing(word.Span, word.Text, meant)...)
			return true
		}
	}
	return false
}

// checkScript checks a script whose folder is known. If a missing script would block something, blocks is that effect.
func (h *hookFile) checkScript(call shell.Call, word shell.Word, interpreter, dir, rel string, blocks message.Message) {
	path := filepath.Join(dir, rel)
	switch {
	case dir == "" || builtLater().MatchString(rel):
	case h.inPlugin && !files.Within(dir, path):
		if !call.Guarded {
			effect := message.New("not find this script once the plugin is installed")
			cause := message.New("nothing above the plugin's folder is copied")
			h.note(rule.HookScript, word.Span, driver.Alters, effect, cause, message.New("Move it into the plugin."))
		}
	case h.s.View.Exists(path):
		h.checkStart(word, path, interpreter)
	case call.Guarded || interpreter == "node" && filepath.Ext(rel) == "": // node tries endings of its own
	default:
		impact, effect := driver.Alters, hookFails
		cause := message.New("%s does not exist", text.Excerpt(rel))
		if !blocks.IsZero() {
			impact, effect = driver.Drops, blocks
			cause = message.New("%s, so Python exits with status 2", cause)
		}
		var advice message.Message
		var fixes []change.Set
		name := filepath.Base(path)
		if near := text.Nearest(name, h.s.NamesIn(files.Parent(path))); near != "" {
			advice = message.New("Did you mean %s?", text.Excerpt(near))
			at := strings.LastIndex(word.Span.In(h.src), name)
			if at >= 0 && !strings.ContainsAny(near, " \"'\\$") {
				fixes = h.replacing(text.Span{Start: word.Span.Start + at, End: word.Span.Start + at + len(name)}, name, near)
			}
		}
		h.note(rule.HookScript, word.Span, impact, effect, cause, advice, fixes...)
	}
}

// checkStart notes what prevents an existing script from starting.
func (h *hookFile) checkStart(word shell.Word, path, interpreter string) {
	name := message.Path{Full: path, Shown: text.Excerpt(filepath.Base(path))}
	direct := interpreter == ""
	if direct && script.LacksExecutableBit(h.s.View, path) {
		cause := message.New("%s is called directly, and is not executable", name)
		advice := message.New("Run chmod +x on it and commit that, or put its interpreter first.")
		h.note(rule.HookScript, word.Span, driver.Alters, hookFails, cause, advice)
	}
	if _, breaks := script.BreakingCRLF(h.s.View, path, direct); breaks {
		h.note(rule.HookScript, word.Span, driver.Alters, hookFails, message.New("%s has CRLF line endings", name), message.New("Save it with LF."))
	}
}
