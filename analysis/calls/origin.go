package calls

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/script"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// This file finds the script that a written path means.

// origin is a file with calls, and the folders in which its paths may start.
type origin struct {
	view    *files.View
	path    string
	project string
	plugin  string // "" outside one

	readers []*resolve.Runtime // the runtimes that judge the file

	skill  string   // the folder; "" if the file is not in one
	names  []string // of the skill
	bundle []string // the skill's files

	known map[string]string // by written path
}

// script returns the file that a path in Markdown means, or "".
func (o *origin) script(written string) string {
	found, ok := o.known[written]
	if !ok {
		found = o.locate(strings.ReplaceAll(written, `\`, "/"))
		if o.known == nil {
			o.known = map[string]string{}
		}
		o.known[written] = found
	}
	return found
}

func (o *origin) locate(written string) string {
	name := path.Base(written)
	if path.Ext(name) != "" && script.LanguageOfName(name) == script.OtherLanguage || isUnknownFolder(name) {
		return ""
	}
	folders := strings.Split(written, "/")
	for i := len(folders) - 2; i >= 0; i-- {
		rest := strings.Join(folders[i+1:], "/")
		switch folder := folders[i]; {
		case folder != "" && slices.Contains(o.names, folder):
			if found := o.fileIn(o.skill, rest); found != "" {
				return found
			}
		case slices.Contains(folders[:i], "skills") && !isUnknownFolder(folder):
			if found := o.inOtherSkill(folder, rest); found != "" {
				return found
			}
		case isUnknownFolder(folder), folder == "to" && i > 0 && folders[i-1] == "path":
			return o.afterUnknown(folder, rest)
		}
	}
	switch {
	case strings.HasPrefix(written, "/"), strings.HasPrefix(written, "~"):
		return ""
	case len(folders) == 1 && path.Ext(name) == "":
		return "" // a program on the PATH
	case len(folders) == 1:
		return o.firstOf(name, o.skill, scriptsIn(o.skill))
	}
	return o.firstOf(written, o.skill, files.Parent(o.path), o.plugin, o.project)
}

// isAmbiguous reports whether a path also leads to a different script from the project's root.
func (o *origin) isAmbiguous(written, script string) bool {
	if o.skill == "" || !filepath.IsLocal(written) {
		return false
	}
	other := o.fileIn(o.project, written)
	return other != "" && o.view.Read(other).Text != o.view.Read(script).Text
}

func scriptsIn(dir string) string {
	if dir == "" {
		return ""
	}
	return files.Child(dir, "scripts")
}

// isUnknownFolder reports whether a part of a path is a variable or a placeholder.
func isUnknownFolder(name string) bool {
	isConstant := strings.Contains(name, "_") && name == strings.ToUpper(name) && path.Ext(name) == "" && name != strings.ToLower(name)
	return isConstant || name == "..." || strings.ContainsAny(name, "$<>{}[]%*…")
}

var (
	meansProject = memo.Regexp(`(?i)project|repo|workspace|pwd|cwd|项目|仓库`)
	meansOwn     = memo.Regexp(`(?i)skill|base|script|plugin|技能|脚本`)
	meansOther   = memo.Regexp(`(?i)out|work|target|dest|home|te?mp|app|site|输出|工作`)
)

// afterUnknown returns the file that follows a variable or a placeholder. Its name says which folder it stands for.
func (o *origin) afterUnknown(folder, rest string) string {
	switch {
	case slices.Contains(resolve.Vocabulary().ShellSpellings(schema.PluginFolder), folder) && o.plugin != "":
		return o.fileIn(o.plugin, rest)
	case meansOwn().MatchString(folder):
		return o.firstOf(rest, o.skill, scriptsIn(o.skill), o.plugin, scriptsIn(o.plugin))
	case meansProject().MatchString(folder) && o.isInPlace():
		return o.fileIn(o.project, rest)
	case meansProject().MatchString(folder), meansOther().MatchString(folder):
		return ""
	}
	return o.firstOf(rest, o.skill, scriptsIn(o.skill))
}

// isInPlace reports whether the file is in a runtime's folder of the project, such as .claude, and so is used there.
func (o *origin) isInPlace() bool {
	rel, inside := files.Below(o.project, o.path)
	return inside && o.plugin == "" && strings.HasPrefix(rel, ".")
}

// inOtherSkill returns a file of a skill that is installed together with the calling file.
func (o *origin) inOtherSkill(name, rest string) string {
	var dirs []string
	if o.skill != "" {
		dirs = append(dirs, files.Child(files.Parent(o.skill), name))
	}
	if o.plugin != "" {
		dirs = append(dirs, filepath.Join(o.plugin, "skills", name))
	}
	for _, dir := range dirs {
		if found := o.fileIn(dir, rest); found != "" && o.view.IsFile(files.Child(dir, skill.FileName)) {
			return found
		}
	}
	return ""
}

// hookScript returns the file that a hook runs, or "". No model interprets its path.
func (o *origin) hookScript(runtime *resolve.Runtime, written string) string {
	first, rest, _ := strings.Cut(written, "/")
	name := strings.Trim(first, "${}")
	isSkillFolder := func(v schema.Variable) bool { return v.BareName() == name && v.Meaning == schema.SkillFolder }
	if slices.ContainsFunc(runtime.HookVariables(), isSkillFolder) {
		return o.fileIn(o.skill, rest)
	}
	switch resolve.Vocabulary().MeaningOf(name) {
	case schema.PluginFolder:
		if o.plugin == "" {
			return o.fileIn(o.skill, rest)
		}
		return o.fileIn(o.plugin, rest)
	case schema.ProjectFolder:
		written = rest
	}
	if !o.isInPlace() || !filepath.IsLocal(written) || !strings.ContainsAny(written, "./") {
		return ""
	}
	return o.fileIn(o.project, written)
}

func (o *origin) firstOf(rel string, dirs ...string) string {
	for _, dir := range dirs {
		if found := o.fileIn(dir, rel); found != "" {
			return found
		}
	}
	return ""
}

// fileIn returns the file at a path from a folder, or "". A message quotes the script, so a path or a link must not
// lead to an arbitrary file of the machine.
func (o *origin) fileIn(dir, rel string) string {
	file := filepath.Join(dir, filepath.FromSlash(rel))
	if dir == "" || !o.view.IsFile(file) {
		return ""
	}
	target := o.view.Real(file)
	for _, root := range []string{o.skill, o.plugin, o.project} {
		if root != "" && files.Within(o.view.Real(root), target) {
			return file
		}
	}
	return ""
}
