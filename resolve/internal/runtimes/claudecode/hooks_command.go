package claudecode

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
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
	anchoredPath = regexp.MustCompile(`^\$\{?(CLAUDE_PLUGIN_ROOT|CLAUDE_PROJECT_DIR)\}?/([^$*?{\[]+)$`)
	builtLater   = regexp.MustCompile(`(^|/)(node_modules|\.?venv)/`)
	eventData    = regexp.MustCompile(`^(CLAUDE_FILE_PATHS?|(CLAUDE_)?TOOL_(NAME|INPUT|OUTPUT|RESULT)\w*|CLAUDE_SESSION_ID)$`)

	// blocked is what the exit status 2 stops.
	blocked = map[string]string{"PreToolUse": "each tool call that this hook matches", "UserPromptSubmit": "each prompt"}
)

func (h *hookFile) checkCommand(event string, hook hooks.Hook) {
	if h.checkRefused(hook) {
		return
	}
	code, movedAway := hook.Code(h.src), false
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
		anchored := anchoredPath.FindStringSubmatch(word.Text)
		switch {
		case !ok || word.Computed:
		case anchored == nil:
			if !movedAway && filepath.IsLocal(word.Text) {
				h.checkStrayPath(word, word.Text)
			}
		case len(word.Variables) == 0 && hook.Get("args") == nil:
			h.note(rule.HookVariable, word.Span, driver.Alters, "not find this script", anchored[1]+" stays as it is written between single quotes", "Use double quotes.")
		case slices.Contains(code.Assigned, anchored[1]):
		case anchored[1] == "CLAUDE_PROJECT_DIR" && (h.checkStrayPath(word, anchored[2]) || h.project == ""):
		default:
			dir := h.root
			if anchored[1] == "CLAUDE_PROJECT_DIR" {
				dir = h.project
			}
			blocks := ""
			if interpreter == "python" && len(code.Calls) == 1 && !hook.Get("async").IsBool(true) {
				blocks = blocked[event]
			}
			h.checkScript(call, word, interpreter, dir, anchored[2], blocks)
		}
	}
}

// checkRefused notes a variable for which the command is not run at all.
func (h *hookFile) checkRefused(hook hooks.Hook) bool {
	refuses := func(name, cause, advice string) bool {
		at := strings.Index(hook.Command.Text, name)
		if at >= 0 {
			h.note(rule.HookVariable, hook.Command.Locate(h.src, text.Span{Start: at, End: at + len(name)}), driver.Alters, "not run this hook", cause, advice)
		}
		return at >= 0
	}
	const outside = "Start from ${CLAUDE_PROJECT_DIR}."
	return hook.Get("args") == nil && refuses("${user_config.", "a user's option may not stand in shell code", "Pass it in args.") ||
		h.root == "" && refuses(rootVariable, rootVariable+" has no value outside a plugin or a skill", outside) ||
		!h.inPlugin && refuses("${CLAUDE_PLUGIN_DATA}", "${CLAUDE_PLUGIN_DATA} has no value outside a plugin", outside)
}

func (h *hookFile) checkVariable(v shell.Variable) {
	const effect = "run this hook with an empty text here"
	cause, written := v.Name+" is not set in a hook", "$"+v.Name
	if v.Braced {
		written = "${" + v.Name + "}"
	}
	switch {
	case v.Name == "CLAUDE_SKILL_DIR":
		rel, ok := files.Below(h.root, files.Parent(h.path))
		if h.root == "" || !strings.HasSuffix(h.path, ".md") {
			h.note(rule.HookVariable, v.Span, driver.Alters, effect, cause, "Start from "+rootVariable+" in a plugin, else from ${CLAUDE_PROJECT_DIR}.")
			return
		}
		meant := rootVariable
		if ok && files.Parent(h.path) != h.root {
			meant += "/" + rel
		}
		h.note(rule.HookVariable, v.Span, driver.Alters, effect, cause, "Write "+meant+", which is this folder.", h.replacing(v.Span, written, meant)...)
	case eventData.MatchString(v.Name):
		h.note(rule.HookVariable, v.Span, driver.Alters, effect, cause, "Read the event from standard input, where it comes as JSON.")
	case v.Name == "CLAUDE_PLUGIN_ROOT" && !v.Quoted && h.inPlugin:
		var fixes []change.Set
		if strings.HasSuffix(h.path, ".json") && v.Span.In(h.src) == written {
			fixes = append(fixes, change.Guess(message.New("Put it in double quotes"), h.path, text.Edit{Span: v.Span, New: `\"` + written + `\"`}))
		}
		h.note(rule.HookVariable, v.Span, driver.Remark, "split this path where the plugin's folder has a space", written+" is not quoted", "Put it in double quotes.", fixes...)
	}
}

// checkStrayPath notes a bundled script that is looked for in the user's project.
func (h *hookFile) checkStrayPath(word shell.Word, rel string) bool {
	if h.root == "" || h.project != "" && h.s.View.Exists(filepath.Join(h.project, rel)) {
		return false
	}
	for _, dir := range []string{h.root, files.Parent(h.path)} {
		path := filepath.Join(dir, rel)
		if below, ok := files.Below(h.root, path); ok && h.s.View.IsFile(path) && !builtLater.MatchString(below) {
			meant := rootVariable + "/" + below
			h.note(rule.HookScript, word.Span, driver.Alters, "look for this script in the user's project", "a hook runs there, not where "+text.Excerpt(below)+" is bundled",
				"Write "+text.Excerpt(meant)+".", h.replacing(word.Span, word.Text, meant)...)
			return true
		}
	}
	return false
}

// checkScript judges a script whose folder is known. blocks is what its absence would stop, if anything.
func (h *hookFile) checkScript(call shell.Call, word shell.Word, interpreter, dir, rel, blocks string) {
	path := filepath.Join(dir, rel)
	switch {
	case dir == "" || builtLater.MatchString(rel):
	case h.inPlugin && !files.Within(dir, path):
		if !call.Guarded {
			h.note(rule.HookScript, word.Span, driver.Alters, "not find this script once the plugin is installed", "nothing above the plugin's folder is copied", "Move it into the plugin.")
		}
	case h.s.View.Exists(path):
		h.checkStart(word, path, interpreter)
	case call.Guarded || interpreter == "node" && filepath.Ext(rel) == "": // node tries endings of its own
	default:
		impact, effect, cause, advice := driver.Alters, "fail to run this hook", text.Excerpt(rel)+" does not exist", ""
		if blocks != "" {
			impact, effect, cause = driver.Drops, "block "+blocks, cause+", so Python exits with status 2"
		}
		var fixes []change.Set
		name := filepath.Base(path)
		if near := text.Nearest(name, h.s.NamesIn(files.Parent(path))); near != "" {
			advice = "Did you mean " + text.Excerpt(near) + "?"
			if at := strings.LastIndex(word.Span.In(h.src), name); at >= 0 && !strings.ContainsAny(near, " \"'\\$") {
				fixes = h.replacing(text.Span{Start: word.Span.Start + at, End: word.Span.Start + at + len(name)}, name, near)
			}
		}
		h.note(rule.HookScript, word.Span, impact, effect, cause, advice, fixes...)
	}
}

// checkStart notes what keeps a script that exists from starting.
func (h *hookFile) checkStart(word shell.Word, path, interpreter string) {
	const effect = "fail to run this hook"
	name, direct := text.Excerpt(filepath.Base(path)), interpreter == ""
	if direct && script.LacksExecutableBit(h.s.View, path) {
		h.note(rule.HookScript, word.Span, driver.Alters, effect, name+" is called directly, and is not executable", "Run chmod +x on it and commit that, or put its interpreter first.")
	}
	if _, breaks := script.BreakingCRLF(h.s.View, path, direct); breaks {
		h.note(rule.HookScript, word.Span, driver.Alters, effect, name+" has CRLF line ends", "Save it with LF.")
	}
}
