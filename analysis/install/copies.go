package install

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/resolve/installer/cmdline"
	"skillsp/schema/skill"
)

// This file checks a clone, a copy or a link into a runtime's folder.

// destination returns a written path from the home folder or from the reader's project, if it leads into a hidden folder there.
func destination(written string) (to string, ok bool) {
	names := strings.Split(written, "/")
	at := slices.IndexFunc(names, func(name string) bool { return len(name) > 2 && name[0] == '.' })
	if at < 0 || strings.ContainsAny(path.Join(names[at:]...), "<>[]{}$*") {
		return "", false
	}
	if at == 1 && names[0] == "~" {
		return path.Join("~", path.Join(names[at:]...)), true
	}
	return path.Join(names[at:]...), true
}

func (r *readme) checkCopy(index int, c copyCommand) {
	s := r.steps[index]
	target := s.pathOf(c.target.Text)
	to, isHidden := destination(target)
	if !isHidden || c.pinned {
		return
	}
	from := r.copied(index, c, strings.Contains(to, "/skill"))
	if len(from) == 0 {
		return
	}
	if c.fromLinkSite && r.reportDeadLink(s, c, to) {
		return
	}
	var failure *failedCopy // of the likeliest layout
	for _, layout := range r.layouts(index, c, from, to) {
		failed := r.try(s, layout)
		if failed == nil {
			return
		}
		failure = cmp.Or(failure, failed)
	}
	folder := target
	if len(from) == 1 && c.method != byClone && r.isFolderTarget(index, c, to) {
		folder = path.Join(target, path.Base(s.pathOf(c.sources[0].Text)))
	}
	if !r.isUsedLater(index, folder) {
		r.report(s.Span, failure.mistake, failure.sentences).Runtimes = []string{failure.runtime.Name}
	}
}

// copied returns the files and folders of the repository that a command takes. It reports a missing one that is meant as a skill.
func (r *readme) copied(index int, c copyCommand, isSkill bool) (from []string) {
	if c.method == byClone || c.method == byDownload {
		a, ok := addressOf(c.sources[0].Text)
		file := filepath.Join(r.Root, a.folder)
		switch {
		case !ok || !r.isOurs(a) || a.pinned || isPlaceholder(a.folder) || strings.HasPrefix(a.folder, "releases/") || strings.HasPrefix(a.folder, "archive/"):
		case c.method == byClone && a.folder != "" && a.kind == cmdline.Address:
			r.report(c.sources[0].Span, "clone of a folder",
				message.New("This command fails: git clones only a whole repository. Clone that, and then copy %s.", text.Excerpt(a.folder)))
		case r.view.Exists(file):
			return []string{file}
		case isSkill && !r.isInSubmodule(file):
			r.reportMissing(c.sources[0], file, message.New("This download fails"))
		}
		return nil
	}
	for _, word := range c.sources {
		src := r.sourceOf(index, word)
		if src.missing != "" && isSkill {
			effect := message.New("This command fails")
			if c.method == byLink {
				effect = message.New("This command makes a dead link")
			}
			r.reportMissing(word, src.missing, effect)
		}
		if src.found == nil {
			return nil
		}
		from = append(from, src.found...)
	}
	return from
}

// reportDeadLink reports a link with a relative target that is written from the current folder.
func (r *readme) reportDeadLink(s step, c copyCommand, to string) bool {
	word := c.sources[0]
	if isAnchored(word.Text) || strings.HasPrefix(word.Text, "..") || word.Computed {
		return false
	}
	target := s.pathOf(c.target.Text)
	for _, dir := range []string{target, path.Dir(target)} { // the link is in one of them
		isInClone := func(cloned clone) bool {
			_, inside := below(cloned.folder, path.Join(dir, word.Text))
			return inside && cloned.folder != dir
		}
		if dir == s.folder || slices.ContainsFunc(r.clones, isInClone) {
			return false
		}
	}
	right := `"$PWD"/` + strings.TrimPrefix(word.Span.In(r.doc.Text), "./")
	f := r.report(word.Span, "relative link", message.New(
		"This command makes a dead link in %s: a relative target starts in the link's folder, not in the current one. Write %s.", text.Excerpt(to), right))
	r.replace(f, right)
	return true
}

// isFolderTarget reports whether the target of a command surely exists as a folder, so that the sources go into it.
func (r *readme) isFolderTarget(index int, c copyCommand, to string) bool {
	written := strings.ReplaceAll(c.target.Text, `\`, "/")
	isSlashed := strings.HasSuffix(written, "/") || strings.HasSuffix(written, ".")
	return r.isMadeFolder(index, r.steps[index].pathOf(written)) || isSlashed && path.Base(to) == "skills"
}

// layouts returns each way in which a command may arrange the files, the likeliest first. That depends on whether the
// target exists, and on the system: macOS copies the content of a source that ends in a slash.
func (r *readme) layouts(index int, c copyCommand, from []string, to string) (layouts [][]resolve.Copy) {
	arrange := func(target func(source string) string) {
		var copies []resolve.Copy
		for _, source := range from {
			if skills := slices.DeleteFunc(r.offeredIn(source), isMisnamed); len(skills) > 0 {
				copies = append(copies, resolve.Copy{From: source, To: target(source), Link: c.method == byLink, Skills: skills})
			}
		}
		layouts = append(layouts, copies)
	}
	asTarget := func(string) string { return to }
	intoTarget := func(source string) string { return path.Join(to, filepath.Base(source)) }
	written := strings.ReplaceAll(c.sources[0].Text, `\`, "/")
	isFile := r.view.IsFile(from[0])
	switch {
	case c.method == byClone, c.method == byDownload, c.replaces, isFile && skill.IsMarkdown(to):
		arrange(asTarget)
	case len(c.sources) > 1 || strings.Contains(written, "*"):
		arrange(intoTarget)
	case c.method == byCopy && (written == "." || strings.HasSuffix(written, "/.")):
		arrange(asTarget)
	case r.isFolderTarget(index, c, to):
		arrange(intoTarget)
		if strings.HasSuffix(written, "/") && c.method == byCopy {
			arrange(asTarget)
		}
	case isFile:
		arrange(intoTarget)
	default:
		arrange(asTarget)
		arrange(intoTarget)
	}
	return layouts
}

// isMisnamed reports whether a skill file has a finding on its name already.
func isMisnamed(file string) bool { return filepath.Base(file) != skill.FileName }

// failedCopy says why a runtime finds no skill after a command.
type failedCopy struct {
	runtime   *resolve.Runtime
	mistake   string
	sentences message.Message
}

// try returns nil unless the runtime for which some copies are meant finds no skill.
func (r *readme) try(s step, copies []resolve.Copy) *failedCopy {
	if len(copies) == 0 || slices.ContainsFunc(copies, func(c resolve.Copy) bool { return r.isInSubmodule(c.From) }) {
		return nil
	}
	arrivals := r.site.Arrivals(copies)
	if len(arrivals) == 0 {
		return r.unread(copies[0])
	}
	// Other runtimes read the owner's folder too. They count where the text speaks of them.
	context := r.doc.TitleAbove(s.Span) + "\n" + r.doc.Text[max(0, s.Block.Start-200):s.Block.End]
	isOwner := func(a resolve.Arrival) bool {
		return slices.ContainsFunc(strings.Split(copies[0].To, "/"), a.Runtime.IsOwnFolder)
	}
	owner := slices.IndexFunc(arrivals, isOwner)
	for _, a := range arrivals {
		if a.Finds && (owner < 0 || isOwner(a) || a.Runtime.IsNamedIn(context) && !arrivals[owner].Runtime.IsNamedIn(r.doc.TitleAbove(s.Span))) {
			return nil
		}
	}
	a := arrivals[max(0, owner)]
	if !slices.Contains(r.Runtimes, a.Runtime) {
		return nil
	}
	problem := message.New("%s will find no skill after this command. It will not find %s: %s.", a.Runtime.Actor(), a.Missed, a.Cause)
	return &failedCopy{a.Runtime, "layout", message.Sentences(problem, r.layoutAdvice(copies[0]))}
}

// layoutAdvice says which copy would work.
func (r *readme) layoutAdvice(c resolve.Copy) message.Message {
	dir := c.To
	if at := strings.Index(c.To+"/", "/skills/"); at >= 0 {
		dir = c.To[:at+len("/skills")]
	}
	first := files.Parent(r.typical(c.Skills))
	if first == r.Root || c.From == c.Skills[0] {
		return message.New("The file has to be at %s/NAME/SKILL.md.", text.Excerpt(dir))
	}
	if len(c.Skills) == 1 {
		return message.New("Copy or link the folder %s directly into %s.", r.shown(first), text.Excerpt(dir))
	}
	return message.New("Copy or link the folder of each skill, such as %s, directly into %s.", r.shown(first), text.Excerpt(dir))
}

// unread is try for a copy that is in no runtime's source. It fails if the folder only looks like one.
func (r *readme) unread(c resolve.Copy) *failedCopy {
	names := strings.Split(strings.TrimPrefix(strings.TrimPrefix(c.To, "~/"), ".config/"), "/")
	at := slices.IndexFunc(r.Runtimes, func(runtime *resolve.Runtime) bool { return runtime.IsOwnFolder(names[0]) })
	if at < 0 || len(names) < 2 {
		return nil
	}
	runtime := r.Runtimes[at]
	folder, _, _ := strings.Cut(c.To, "/"+names[1])
	folder += "/" + names[1]
	failure := &failedCopy{runtime: runtime, mistake: "unread " + names[1]}
	if names[1] == "plugins" && runtime == resolve.PluginFormat() {
		failure.sentences = message.New("%s will load nothing after this command: it does not look for plugins in %s. Install from a marketplace, or use the folder %s.",
			runtime.Actor(), folder, path.Join(path.Dir(folder), "skills"))
		return failure
	}
	if names[1] != "skill" && names[1] != "skills" {
		return nil
	}
	own := r.site.UserFolders(runtime)
	if slices.Contains(own, "~/"+folder) {
		return nil // the path may start in the home folder
	}
	failure.sentences = message.New("%s will find no skill after this command: it does not look in %s. Use %s.", runtime.Actor(), folder, message.Or(own))
	return failure
}
