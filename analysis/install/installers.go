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
	"skillsp/resolve/installer/cmdline"
)

// This file checks that the command of an installer finds what it names.

// offer is a command that installs some skills of the repository.
type offer struct {
	cmdline.Line
	installer.Request
	span   text.Span
	found  []installer.Skill // all that the search meets
	chosen []installer.Skill // those that the command selects
}

func (r *readme) checkInstaller(index int, line cmdline.Line) {
	o := offer{Line: line, span: r.steps[index].Span}
	o.Request = installer.Request{Root: r.Root, FullDepth: line.FullDepth, HiddenDirs: line.HiddenDirs}
	if line.Pinned || !r.locate(index, &o) || r.isInSubmodule(o.Dir) {
		return
	}
	for _, m := range line.Mistakes {
		if m.Right == "" {
			r.report(m.Span, m.Kind, m.Problem)
		} else {
			r.replace(r.report(m.Span, m.Kind, m.Problem, message.New("Write %s.", m.Right)), m.Right)
		}
	}
	if line.Installer == nil {
		if !r.view.IsFile(files.Child(o.Dir, line.Manifest)) {
			r.report(line.Source.Span, line.Title, message.New("%s fails: %s has no %s. Add that file.", line.Title, r.folderName(o.Dir), line.Manifest))
		}
		return
	}
	o.ByName = len(o.Names) > 0
	o.found = r.find(line.Installer, o.Request)
	if len(o.found) == 0 {
		r.reportEmpty(o)
		return
	}
	r.checkTrailing(o)
	for _, s := range o.found {
		if len(o.Names) == 0 && !s.Internal {
			o.chosen = append(o.chosen, s)
		}
	}
	for _, name := range o.Names {
		if at := slices.IndexFunc(o.found, func(s installer.Skill) bool { return r.isMeant(o, s, name.Text) }); at >= 0 {
			r.choose(&o, o.found[at], name)
		} else if !isPlaceholder(name.Text) && !strings.Contains(name.Text, "*") && !isInOtherScript(name.Text, o.found) {
			r.reportName(o, name)
		}
	}
	if !line.OnlyLists {
		r.offers = append(r.offers, o)
	}
}

type searchKey struct {
	*installer.Installer
	installer.Request
}

// find searches once for all the commands that ask the same.
func (r *readme) find(program *installer.Installer, request installer.Request) []installer.Skill {
	return memo.Of(&r.site.Derived, searchKey{program, request}, func() []installer.Skill { return program.Find(r.view, request) })
}

// choose adds the skill that a name selects. Of several with that name, the installer takes the one that it prefers, if any.
func (r *readme) choose(o *offer, s installer.Skill, name shell.Word) {
	if s.Ambiguous && s.Name == name.Text {
		r.report(name.Span, "ambiguous", message.New("%s fails: several skills have the name %s. Write the path of one, such as %s.",
			o.Title, text.Excerpt(name.Text), r.shown(s.File)))
		return
	}
	if at := slices.IndexFunc(o.found, func(other installer.Skill) bool { return other.File == s.SameAs }); at >= 0 && s.Name == name.Text {
		s = o.found[at]
	}
	s.SameAs = ""
	o.chosen = append(o.chosen, s)
}

// isMeant reports whether a name selects a skill, or would do so if the skill were not dropped.
func (r *readme) isMeant(o offer, s installer.Skill, name string) bool {
	isDropped := !s.Dropped.IsZero() && (resolve.WrittenName(r.view, s.File) == name || filepath.Base(files.Parent(s.File)) == name)
	return isDropped || o.Installer.Selects(s, name)
}

// isInOtherScript reports whether a name is in Chinese or a similar script, and that of no skill is. It is then a placeholder.
func isInOtherScript(name string, skills []installer.Skill) bool {
	isUnspaced := func(name string) bool { return strings.ContainsFunc(name, text.IsUnspaced) }
	return isUnspaced(name) && !slices.ContainsFunc(skills, func(s installer.Skill) bool { return isUnspaced(s.Name) })
}

// locate sets the folder in which the installer searches. It returns false if that is not in this repository, or is missing.
func (r *readme) locate(index int, o *offer) bool {
	a, isAddress := addressOf(o.Source.Text)
	failure := message.New("%s will find nothing", o.Title)
	switch {
	case isAddress && r.isOurs(a) && !r.isInClone(o.Source.Text):
		if a.pinned || isPlaceholder(a.folder) {
			return false
		}
		if o.Kinds&a.kind == 0 || a.folder != "" && o.Kinds&cmdline.WithPath == 0 {
			r.reportForm(*o, a)
			return false
		}
		o.Dir = filepath.Join(r.Root, a.folder)
		if a.skill != "" {
			o.Names = append(o.Names, shell.Word{Text: a.skill, Span: text.Span{Start: o.Source.Span.End - len(a.skill), End: o.Source.Span.End}})
		}
		if !r.view.Exists(o.Dir) && !r.isInSubmodule(o.Dir) {
			r.reportMissing(o.Source, o.Dir, failure)
			return false
		}
	case o.Kinds&cmdline.Local == 0 || isAddress && o.Kinds&a.kind != 0 || strings.Contains(o.Source.Text, "://"):
		return false
	default:
		src := r.sourceOf(index, o.Source)
		if src.missing != "" {
			r.reportMissing(o.Source, src.missing, failure)
		}
		if len(src.found) != 1 {
			return false
		}
		o.Dir, o.Local = src.found[0], true
	}
	if o.Folder.Text != "" {
		o.Dir = filepath.Join(o.Dir, o.Folder.Text)
		if !r.view.Exists(o.Dir) && files.Within(r.Root, o.Dir) && !isPlaceholder(o.Folder.Text) && !r.isInSubmodule(o.Dir) {
			r.reportMissing(o.Folder, o.Dir, failure)
		}
	}
	return r.view.IsFolder(o.Dir) && files.Within(r.Root, o.Dir)
}

// isInClone reports whether a word that looks like OWNER/REPO is a path in a clone.
func (r *readme) isInClone(word string) bool {
	return slices.ContainsFunc(r.clones, func(c clone) bool { return strings.HasPrefix(word, c.folder+"/") })
}

// reportForm reports a source that is written in a way that the installer does not accept.
func (r *readme) reportForm(o offer, a address) {
	if o.Kinds&cmdline.Address == 0 {
		r.report(o.Source.Span, o.Title+" form", message.New("%s fails: it takes only a local folder. Clone the repository first.", o.Title))
		return
	}
	if a.folder == "" {
		right := "https://github.com/" + o.Source.Text
		problem := message.New("%s fails: it takes %s for a local folder. Write %s.", o.Title, text.Excerpt(o.Source.Text), right)
		r.replace(r.report(o.Source.Span, o.Title+" form", problem), right)
		return
	}
	problem := message.New("%s fails: its source has to be the repository itself.", o.Title)
	advice := message.New("Write the folder as a separate word: %s.", strings.TrimSpace(o.FolderFlag+" "+a.folder))
	if o.Installer == nil {
		advice = message.New("Clone the repository, and give the local folder.")
	}
	r.report(o.Source.Span, o.Title+" folder in the source", problem, advice)
}

func (r *readme) folderName(dir string) message.Message {
	if dir == r.Root {
		return message.New("the repository's top folder")
	}
	return message.New("%s", r.shown(dir))
}

// reportEmpty reports a command whose search meets no skill.
func (r *readme) reportEmpty(o offer) {
	skills := r.offeredIn(o.Dir)
	if slices.ContainsFunc(skills, isMisnamed) || len(r.Skills()) == 0 {
		return
	}
	problem := message.New("%s will find no skill in %s.", o.Title, r.folderName(o.Dir))
	advice := message.New("Name a folder that has skills.")
	if len(skills) > 0 {
		advice = r.howToReach(o, r.typical(skills))
	}
	r.report(o.span, o.Title+" finds nothing", problem, advice)
}

// howToReach says how a command can install a skill that its search misses.
func (r *readme) howToReach(o offer, file string) message.Message {
	dir := files.Parent(file)
	finds := func(request installer.Request) bool {
		return slices.ContainsFunc(r.find(o.Installer, request), func(s installer.Skill) bool { return s.File == file })
	}
	deeper, hidden := o.Request, o.Request
	deeper.FullDepth, hidden.HiddenDirs = true, true
	switch {
	case dir == r.Root:
		return message.New("It never finds a SKILL.md in the top folder. Move the skill to skills/NAME.")
	case o.DepthFlag != "" && finds(deeper):
		return message.New("Add %s, or name the folder %s.", o.DepthFlag, r.shown(dir))
	case finds(hidden):
		return message.New("It skips hidden folders such as that of %s. Add %s.", r.shown(file), o.HiddenFlag)
	case o.FolderFlag != "":
		rel, _ := files.Below(o.Dir, files.Parent(dir))
		if o.Folder.Text != "" {
			rel = filepath.ToSlash(filepath.Join(o.Folder.Text, rel))
		}
		return message.New("It looks only one folder deep. Write %s %s.", o.FolderFlag, rel)
	default:
		return message.New("Name the skill's folder, as in %s.", r.shown(dir))
	}
}
