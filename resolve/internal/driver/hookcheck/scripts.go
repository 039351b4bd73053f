package hookcheck

import (
	"path/filepath"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/script"
	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
	"skillsp/schema/hooks"
	"skillsp/schema/rule"
)

var (
	anchoredPath = memo.Regexp(`^\$\{?(\w+)\}?/([^$*?{\[]+)$`)
	builtLater   = memo.Regexp(`(^|/)(node_modules|\.?venv)/`)
)

var hookFails = message.New("fail to run this hook")

func (f *File) checkCommand(event string, hook hooks.Hook) {
	if f.Refuses != nil && f.Refuses(hook) {
		return
	}
	code := hook.Code(f.Src)
	f.checkVariables(hook, code)
	movedAway := false
	for _, call := range code.Calls {
		movedAway = movedAway || call.Words[0].Text == "cd" || call.Words[0].Text == "pushd"
		word, interpreter, ok := hooks.ScriptOf(call)
		start, rel := f.anchorOf(word.Text)
		inProject := start.Meaning == schema.ProjectFolder
		switch {
		case !ok || word.Computed:
		case start.Meaning == schema.OtherValue:
			if !movedAway && filepath.IsLocal(word.Text) {
				f.checkBundledPath(word, word.Text)
			}
		case len(word.Variables) == 0 && hook.UsesShell():
			cause := message.New("%s is not expanded between single quotes", start.BareName())
			f.Note(rule.HookVariable, word.Span, driver.Alters, message.New("not find this script"), cause, message.New("Use double quotes."))
		case sets(hook, code, start.BareName()):
		case inProject && f.checkBundledPath(word, rel):
		case start.Meaning == schema.SkillFolder && f.checkPluginPath(word, start, rel):
		default:
			dir := f.Root
			if inProject {
				dir = f.Project
			}
			var blocks message.Message
			if f.Blocks != nil && len(code.Calls) == 1 {
				blocks = f.Blocks(event, hook, interpreter)
			}
			f.checkScript(call, word, interpreter, dir, rel, blocks)
		}
	}
}

// anchorOf splits a path that starts with one of the runtime's variables.
func (f *File) anchorOf(path string) (start schema.Variable, rel string) {
	match := anchoredPath().FindStringSubmatch(path)
	if match == nil {
		return schema.Variable{}, ""
	}
	start, _ = f.variable(match[1])
	return start, match[2]
}

// checkPluginPath notes a script of the plugin that is looked for in the skill's folder.
func (f *File) checkPluginPath(word shell.Word, start schema.Variable, rel string) bool {
	if f.Plugin == "" || f.Setup.View.Exists(filepath.Join(f.Root, rel)) || !f.Setup.View.IsFile(filepath.Join(f.Plugin, rel)) {
		return false
	}
	cause := message.New("%s is the skill's folder, even in a plugin", start.BareName())
	f.Note(rule.HookScript, word.Span, f.Lacking(driver.Alters), message.New("not find this script"), cause, message.New("Move the script into the skill."))
	return true
}

// checkBundledPath notes a bundled script that is looked for in the user's project.
func (f *File) checkBundledPath(word shell.Word, rel string) bool {
	if f.Root == "" || f.Project != "" && f.Setup.View.Exists(filepath.Join(f.Project, rel)) {
		return false
	}
	for _, dir := range []string{f.Root, files.Parent(f.Path)} {
		path := filepath.Join(dir, rel)
		below, ok := files.Below(f.Root, path)
		if ok && f.Setup.View.IsFile(path) && !builtLater().MatchString(below) {
			meant := f.RootVariable + "/" + below
			effect := message.New("look for this script in the user's project")
			cause := message.New("a hook runs there, not where %s is bundled", message.Path{Full: path, Shown: text.Excerpt(below)})
			advice := message.New("Write %s.", text.Excerpt(meant))
			f.Note(rule.HookScript, word.Span, driver.Alters, effect, cause, advice, f.replacing(word.Span, word.Text, meant)...)
			return true
		}
	}
	return false
}

// checkScript checks a script whose folder is known. If a missing script would block something, blocks is that effect.
func (f *File) checkScript(call shell.Call, word shell.Word, interpreter, dir, rel string, blocks message.Message) {
	path := filepath.Join(dir, rel)
	switch {
	case dir == "" || builtLater().MatchString(rel):
	case dir == f.Plugin && !files.Within(dir, path):
		if !call.Guarded {
			effect := message.New("not find this script once the plugin is installed")
			cause := message.New("nothing above the plugin's folder is copied")
			f.Note(rule.HookScript, word.Span, driver.Alters, effect, cause, message.New("Move it into the plugin."))
		}
	case f.Setup.View.Exists(path):
		f.checkStart(word, path, interpreter)
	case call.Guarded || interpreter == "node" && filepath.Ext(rel) == "": // node tries endings of its own
	default:
		impact, effect := driver.Alters, hookFails
		cause := message.New("%s does not exist", text.Excerpt(rel))
		if !blocks.IsZero() {
			impact, effect = driver.Drops, blocks
		}
		var advice message.Message
		var fixes []change.Set
		name := filepath.Base(path)
		if near := text.Nearest(name, f.Setup.NamesIn(files.Parent(path))); near != "" {
			advice = message.New("Did you mean %s?", text.Excerpt(near))
			at := strings.LastIndex(word.Span.In(f.Src), name)
			if at >= 0 && !strings.ContainsAny(near, " \"'\\$") {
				fixes = f.replacing(text.Span{Start: word.Span.Start + at, End: word.Span.Start + at + len(name)}, name, near)
			}
		}
		f.Note(rule.HookScript, word.Span, impact, effect, cause, advice, fixes...)
	}
}

// checkStart notes what prevents an existing script from starting.
func (f *File) checkStart(word shell.Word, path, interpreter string) {
	name := message.Path{Full: path, Shown: text.Excerpt(filepath.Base(path))}
	direct := interpreter == ""
	if direct && script.LacksExecutableBit(f.Setup.View, path) {
		cause := message.New("%s is called directly, and is not executable", name)
		advice := message.New("Run chmod +x on it and commit that, or put its interpreter first.")
		f.Note(rule.HookScript, word.Span, driver.Alters, hookFails, cause, advice)
	}
	if _, breaks := script.BreakingCRLF(f.Setup.View, path, direct); breaks {
		f.Note(rule.HookScript, word.Span, driver.Alters, hookFails, message.New("%s has CRLF line endings", name), message.New("Save it with LF."))
	}
}
