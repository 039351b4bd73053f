package hookcheck

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
	"skillsp/schema/hooks"
	"skillsp/schema/rule"
)

// variable returns the variable that the runtime sets under a bare name.
func (d *Dialect) variable(name string) (schema.Variable, bool) {
	i := slices.IndexFunc(d.Variables, func(v schema.Variable) bool { return v.BareName() == name })
	if i < 0 {
		return schema.Variable{}, false
	}
	return d.Variables[i], true
}

// sets reports whether a hook gives a variable a value of its own.
func sets(hook hooks.Hook, code shell.Script, name string) bool {
	return slices.Contains(code.Assigned, name) || hook.Reads("env") && hook.Get("env", name) != nil
}

func (f *File) checkVariables(hook hooks.Hook, code shell.Script) {
	for _, v := range driver.Capped(f.uses(code)) {
		known, isSet := f.variable(v.Name)
		switch {
		case sets(hook, code, v.Name):
		case !isSet:
			f.checkUnset(hook, code, v)
		case known.Meaning == schema.PluginFolder && f.Plugin != "" && !v.Quoted && !v.Operated:
			f.noteUnquoted(v)
		}
	}
}

// uses returns the variables in the words of calls, and the first use of each other one, such as in an assignment.
// It leaves out a variable that is only the default of another.
func (f *File) uses(code shell.Script) (all []shell.Variable) {
	for _, call := range code.Calls {
		for _, word := range call.Words {
			all = append(all, word.Variables...)
		}
	}
	for _, v := range code.Inherited {
		if slices.ContainsFunc(all, func(other shell.Variable) bool { return other.Span.Overlaps(v.Span) }) {
			continue
		}
		written := v.Span.In(f.Src)
		v.Braced = strings.HasPrefix(written, "${")
		v.Operated = written != spelling(v)
		v.Quoted = true // it is not split into words here
		all = append(all, v)
	}
	return all
}

func spelling(v shell.Variable) string {
	if v.Braced {
		return "${" + v.Name + "}"
	}
	return "$" + v.Name
}

func (f *File) noteUnquoted(v shell.Variable) {
	written := spelling(v)
	var fixes []change.Set
	if strings.HasSuffix(f.Path, ".json") && v.Span.In(f.Src) == written {
		fixes = append(fixes, change.Guess(message.New("Put it in double quotes"), f.Path, text.Edit{Span: v.Span, New: `\"` + written + `\"`}))
	}
	effect := message.New("split this path where the plugin's folder has a space")
	f.Note(rule.HookVariable, v.Span, driver.Remark, effect, message.New("%s is not quoted", written), message.New("Put it in double quotes."), fixes...)
}

// checkUnset notes a variable that the runtime does not set, if the author evidently expects it to.
// Any other variable may come from the user's environment.
func (f *File) checkUnset(hook hooks.Hook, code shell.Script, v shell.Variable) {
	stem, prefixed := f.withoutPrefix(strings.ToUpper(v.Name))
	meant, advice := f.meantVariable(v.Name, stem, prefixed)
	note := driver.Note{
		Rule: rule.HookVariable, Path: f.Path, Span: v.Span, Impact: driver.Alters,
		Effect: message.New("run this hook with an empty string here"), Cause: message.New("%s is not set in a hook", v.Name),
		Advice: advice,
	}
	switch {
	case v.Operated && (!prefixed || meant == ""):
		return
	case v.Operated:
		note.Impact, note.Effect = driver.Advice, message.New("never have a value for this variable")
	case !hook.UsesShell():
		note.Effect = message.New("not replace this variable")
	}
	if !advice.IsZero() && hasFallback(hook, code, v, meant, prefixed) {
		return
	}
	if !prefixed && strings.HasPrefix(stem, "PROJECT_") {
		note.Impact = driver.Advice // many projects set such a variable themselves
	}
	if meant != "" {
		note.Fixes = f.replacing(v.Span, spelling(v), meant)
	}
	f.Unset(v.Name, &note)
	if !note.Advice.IsZero() {
		f.Notes = append(f.Notes, note)
	}
}

// withoutPrefix returns a variable's name without the runtime's prefix, and whether it had one.
func (d *Dialect) withoutPrefix(name string) (string, bool) {
	for _, prefix := range d.OwnPrefixes {
		if stem, ok := strings.CutPrefix(name, prefix); ok {
			return stem, true
		}
	}
	return name, false
}

var folderName = memo.Regexp(`^(PLUGIN|SKILL|PROJECT)_(ROOT|DIR|DIRECTORY|FOLDER|PATH|HOME|ROOT_DIR|BASE_DIR)$`)

// meantVariable returns what to write for an unknown variable, and the advice. Both are zero if it resembles
// none. The first is also "" if the folder that it names has no variable here.
func (f *File) meantVariable(name, stem string, prefixed bool) (string, message.Message) {
	subject := ""
	if match := folderName().FindStringSubmatch(stem); match != nil {
		subject = match[1]
	}
	var meant string
	switch {
	case subject == "PROJECT":
		meant = f.ProjectVariable
	case subject != "" && f.Root == "", subject == "SKILL" && !strings.HasSuffix(f.Path, ".md"):
		return "", message.New("Start from %s in a plugin, and otherwise from %s.", f.RootVariable, f.ProjectVariable)
	case subject == "SKILL":
		meant = f.RootVariable
		if rel, ok := files.Below(f.Root, files.Parent(f.Path)); ok && files.Parent(f.Path) != f.Root {
			meant += "/" + rel
		}
		return meant, message.New("Write %s, which is this folder.", meant)
	case subject == "PLUGIN":
		meant = f.RootVariable
	default:
		meant = f.similarVariable(name, stem, prefixed)
	}
	if meant == "" {
		return "", message.Message{}
	}
	return meant, message.New("Did you mean %s?", meant)
}

// similarVariable returns the variable that differs from a name by its prefix or by a typo, or "".
func (f *File) similarVariable(name, stem string, prefixed bool) string {
	var names []string
	for _, v := range f.Variables {
		if v.PluginOnly && f.Plugin == "" && v.Name != f.RootVariable {
			continue
		}
		if known, _ := f.withoutPrefix(v.BareName()); known == stem && strings.Contains(stem, "_") {
			return v.Name
		}
		names = append(names, v.BareName())
	}
	near := text.Nearest(name, names)
	if _, nearPrefixed := f.withoutPrefix(near); near == "" || !prefixed && !nearPrefixed {
		return ""
	}
	return "${" + near + "}"
}

// testOfVariable matches a test of whether a variable or its file exists, and a default for it.
var testOfVariable = memo.Regexp(`(?:\[|\btest) +(?:! +)?-[a-z] +"?\$\{?(\w+)|\$\{(\w+):?[-=+]`)

// hasFallback reports whether a command allows for a variable that only another runtime or a sourced file sets.
func hasFallback(hook hooks.Hook, code shell.Script, v shell.Variable, meant string, prefixed bool) bool {
	right, _, _ := strings.Cut(strings.TrimPrefix(meant, "${"), "}")
	usesBoth := right != "" && slices.ContainsFunc(code.Inherited, func(other shell.Variable) bool { return other.Name == right })
	isTested := slices.ContainsFunc(testOfVariable().FindAllStringSubmatch(hook.Command.Text, -1), func(match []string) bool {
		return match[1] == v.Name || match[2] == v.Name
	})
	if prefixed {
		return usesBoth && isTested
	}
	sources := func(call shell.Call) bool {
		return call.Span.End < v.Span.Start && slices.Contains([]string{".", "source", "eval"}, call.Words[0].Text)
	}
	return isTested || usesBoth && isGuarded(code) || slices.ContainsFunc(code.Calls, sources)
}

// isGuarded reports whether some call of a command runs only under a condition, or has its failure caught.
func isGuarded(code shell.Script) bool {
	return slices.ContainsFunc(code.Calls, func(call shell.Call) bool { return call.Guarded })
}
