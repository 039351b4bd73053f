package install

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/resolve/installer"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file explains a name on an installer's command line that selects no skill.

var isRevision = memo.Regexp(`^(?:v?\d+\.[\w.-]+|main|master|latest|[0-9a-f]{7,40})$`)

// reportName reports a name that selects no skill.
func (r *readme) reportName(o offer, name shell.Word) {
	problem := message.New("%s will find no skill %s", o.Title, text.Excerpt(name.Text))
	var names []string
	for _, s := range o.found {
		if s.Name != "" {
			names = append(names, s.Name)
		}
		if s.Name != "" && (filepath.Base(files.Parent(s.File)) == name.Text || resolve.WrittenName(r.view, s.File) == name.Text) {
			r.reportOtherName(o, name, s, problem)
			return
		}
	}
	if dir := r.movedTo(files.Child(o.Dir, name.Text)); dir != "" {
		file := files.Child(dir, skill.FileName)
		advice := r.howToReach(o, file)
		if !files.Within(o.Dir, file) {
			advice = message.New("Name the folder %s.", r.shown(dir))
		}
		f := r.report(name.Span, o.Title+" misses", message.New("%s: its search does not reach %s.", problem, r.shown(file)), advice)
		if !r.isAdvertised(name.Text) {
			f.Severity = rule.Info
		}
	} else if isRevision().MatchString(name.Text) && strings.HasSuffix(r.doc.Text[:name.Span.Start], "@") {
		at := text.Span{Start: name.Span.Start - len("@"), End: name.Span.End}
		r.replace(r.report(at, "revision", message.New("%s: after @ comes the name of a skill. Write a revision after #.", problem)), "#"+name.Text)
	} else if near := text.Nearest(name.Text, names); near != "" {
		r.replace(r.report(name.Span, "unknown "+name.Text, message.New("%s. Did you mean %s?", problem, text.Excerpt(near))), quoted(near))
	} else if own := slices.IndexFunc(o.found, r.isOwnSkill); own >= 0 {
		right := o.found[own].Name
		r.replace(r.report(name.Span, o.Title+" other name", message.New("%s. Did you mean %s?", problem, text.Excerpt(right))), quoted(right))
	} else {
		r.report(name.Span, "unknown names", message.New("%s: the repository has none of that name. Correct the name, or remove it.", problem))
	}
}

// reportOtherName reports a skill that the installer knows under another name.
func (r *readme) reportOtherName(o offer, name shell.Word, s installer.Skill, problem message.Message) {
	cause := message.New("%s: it knows %s as %s.", problem, r.shown(s.File), text.Excerpt(s.Name))
	if s.SameAs != "" {
		r.report(name.Span, o.Title+" same name", cause, message.New("%s has that name too, so give this skill its own.", r.shown(s.SameAs)))
		return
	}
	r.replace(r.report(name.Span, o.Title+" other name", cause, message.New("Write that name.")), quoted(s.Name))
}

// isAdvertised reports whether a README in the top folder has a name. A skill elsewhere that none names may have been withdrawn.
func (r *readme) isAdvertised(name string) bool {
	hasName := func(file *files.File) bool { return strings.Contains(file.Text, name) }
	return files.Parent(r.path) == r.Root || slices.ContainsFunc(r.view.Readmes(r.Root), hasName)
}

// isOwnSkill reports whether the README is in the folder of a skill.
func (r *readme) isOwnSkill(s installer.Skill) bool {
	return s.Name != "" && files.Parent(s.File) == files.Parent(r.path)
}

func quoted(name string) string {
	if strings.ContainsAny(name, " ()&;'") {
		return `"` + name + `"`
	}
	return name
}

// checkTrailing reports the name of a skill in a place where the installer ignores it.
func (r *readme) checkTrailing(o offer) {
	selects := func(s installer.Skill) bool { return o.Installer.Selects(s, o.Trailing.Text) }
	if len(o.found) > 1 && slices.ContainsFunc(o.found, selects) {
		right := "--skill " + o.Trailing.Span.In(r.doc.Text)
		problem := message.New("%s ignores a name after the source, and offers every skill. Write %s.", o.Title, right)
		r.replace(r.report(o.Trailing.Span, o.Title+" trailing name", problem), right)
	}
}
