package install

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/calls"
	"skillsp/analysis/finding"
	"skillsp/analysis/paths"
	"skillsp/internal/files"
	"skillsp/internal/git"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/resolve/installer"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file reports what an installer that the README offers loses on the way.

// loss is one kind of damage, and the files that it affects.
type loss struct {
	kind     string
	severity rule.Severity
	first    message.Message // sentences about the first file
	places   []resolve.Place
}

// losses collects the damage that the commands of one installer do.
type losses struct {
	*readme
	offer offer // the first command
	all   []*loss
}

func (r *readme) checkLosses() {
	var done []*installer.Installer
	for _, first := range r.offers {
		if slices.Contains(done, first.Installer) {
			continue
		}
		done = append(done, first.Installer)
		offers := slices.DeleteFunc(slices.Clone(r.offers), func(o offer) bool { return o.Installer != first.Installer })
		seen := map[string]bool{}
		for _, o := range offers {
			l := losses{readme: r, offer: o}
			for _, s := range o.chosen {
				if !seen[s.File] && r.IsOffered(s.File) {
					seen[s.File] = true
					l.checkSkill(s)
				}
			}
			if len(o.Names) == 0 && o.Dir == r.Root && !seen[r.Root] {
				seen[r.Root] = true
				l.checkMissed(offers)
			}
			l.report()
		}
	}
}

func (l *losses) add(kind string, severity rule.Severity, place resolve.Place, sentences ...message.Message) {
	at := slices.IndexFunc(l.all, func(known *loss) bool { return known.kind == kind && known.severity == severity })
	if at < 0 {
		at, l.all = len(l.all), append(l.all, &loss{kind: kind, severity: severity, first: message.Sentences(sentences...)})
	}
	place.Label = message.New("affected")
	l.all[at].places = append(l.all[at].places, place)
}

func (l *losses) report() {
	const maxNamed = 3
	for _, lost := range l.all {
		sentences := lost.first
		var others []message.Message
		for _, place := range lost.places[1:] {
			others = append(others, message.New("%s", l.shown(place.Path)))
		}
		if len(others) > 0 {
			sentences = message.Sentences(sentences, message.New("The same applies to %s.", message.AndMore(others, maxNamed)))
		}
		l.findings = append(l.findings, finding.Finding{
			Path: l.path, Span: l.offer.span, Severity: lost.severity, Rule: rule.InstallLoss, Message: sentences,
			Related: resolve.Capped(lost.places), Mistake: l.offer.Title + lost.kind + lost.severity.String(),
			Shared: finding.Digest([3]string{l.Root, l.offer.Title, lost.kind}),
		})
	}
}

func (l *losses) checkSkill(s installer.Skill) {
	title, place := l.offer.Title, resolve.Place{Path: s.File, Span: s.Span}
	switch {
	case s.Locked, s.SameAs != "" && !l.offer.Installer.RefusesNamesakes:
	case !s.Dropped.IsZero():
		if !l.hasOwnError(s.File) && !l.hasInstalledCopy(s.File) {
			l.add("dropped", l.severityFor(s.File, rule.Error), place, message.New("%s will drop %s: %s.", title, l.site.Where(s.File, s.Span), s.Dropped),
				message.New("Correct that file."))
		}
	case s.SameAs != "":
		l.add("namesake", rule.Warning, place, message.New("%s cannot install all skills at once: %s and %s have the same name. Rename or remove one.",
			title, l.shown(s.File), l.shown(s.SameAs)))
	case !strings.ContainsFunc(s.Name, isASCIIWord) && s.Name != s.Folder, s.OverwrittenBy != "":
		l.checkFolder(s)
	default:
		l.checkFiles(s)
	}
}

func isASCIIWord(r rune) bool { return r < 0x80 && r != '-' && r != ' ' }

// hasOwnError reports whether a runtime that judges a skill skips it too, so that the skill's check has the finding.
func (l *losses) hasOwnError(file string) bool {
	judged := l.Judged(file)
	return judged != nil && slices.ContainsFunc(judged.Verdicts, func(v *resolve.Verdict) bool { return v.Status == resolve.Skipped })
}

// hasInstalledCopy reports whether the installer takes another skill that has the name or the folder's name of a file.
func (l *losses) hasInstalledCopy(file string) bool {
	name, folder := resolve.WrittenName(l.view, file), filepath.Base(files.Parent(file))
	return slices.ContainsFunc(l.offer.found, func(s installer.Skill) bool {
		isSame := name != "" && strings.EqualFold(s.Name, name) || filepath.Base(files.Parent(s.File)) == folder || l.view.Real(s.File) == l.view.Real(file)
		return s.File != file && s.Dropped.IsZero() && isSame
	})
}

// severityFor lowers a severity to an info for a skill in a hidden folder that the README does not name. It may be for the developers.
func (l *losses) severityFor(file string, severity rule.Severity) rule.Severity {
	if !isHidden(l.shown(file).Shown) || l.isNamed(file) {
		return severity
	}
	return rule.Info
}

func isHidden(rel string) bool { return strings.HasPrefix(rel, ".") || strings.Contains(rel, "/.") }

// isNamed reports whether the README has the name of a skill's folder as a name: in code, a link, bold text or a table.
func (l *losses) isNamed(file string) bool {
	name, src := filepath.Base(files.Parent(file)), l.doc.Text
	for at := range text.Occurrences(src, 0, name) {
		before, after := src[:at], src[at+len(name):]
		isStart := text.EndsInAny(before, "`[*/:|") || strings.HasSuffix(before, "| ") || strings.HasSuffix(before, "# ") || strings.HasSuffix(before, "skill ")
		if isStart && (after == "" || strings.ContainsAny(after[:1], "`]*/) \r\n")) {
			return true
		}
	}
	return false
}

// checkFolder reports a name of which too little is left in the name of the installed folder.
func (l *losses) checkFolder(s installer.Skill) {
	place := resolve.Place{Path: s.File, Span: s.Span}
	advice := message.New("Use a name of ASCII letters, digits and hyphens.")
	if s.OverwrittenBy != "" && len(l.offer.Names) == 0 {
		l.add("overwritten", rule.Error, place, message.New("%s will overwrite %s with %s: it installs both as %s.",
			l.offer.Title, l.shown(s.File), l.shown(s.OverwrittenBy), text.Excerpt(s.Folder)), advice)
	} else if !slices.ContainsFunc(l.all, func(known *loss) bool { return known.kind == "overwritten" }) {
		l.add("unnamed", rule.Warning, place, message.New("%s will install %s as %s, where any other skill with such a name overwrites it.",
			l.offer.Title, text.Quote(s.Name), text.Excerpt(s.Folder)), advice)
	}
}

// checkFiles reports the bundled files of a skill that arrive damaged or not at all.
func (l *losses) checkFiles(s installer.Skill) {
	judged, program := l.Judged(s.File), l.offer.Installer
	if judged == nil {
		return
	}
	// A scratch view drops the texts afterwards.
	sk := &resolve.Skill{Judged: judged.In(l.view.Scratch(judged.Dir))}
	for _, rel := range paths.BundledWithHidden(sk) {
		file := filepath.Join(sk.Dir, rel)
		place := resolve.Place{Path: file}
		switch {
		case slices.Contains(program.LeavesOut, filepath.Base(file)) && strings.Contains(sk.View.Read(s.File).Text, rel):
			l.add("left out", rule.Warning, place, message.New("%s leaves out every %s, and %s refers to %s. Rename that file.",
				l.offer.Title, filepath.Base(file), l.shown(s.File), l.shown(file)))
		case program.LosesLinks && !l.offer.Local && sk.View.Stat(file).Link && !isHidden(rel) && strings.Contains(sk.View.Read(s.File).Text, rel):
			l.add("link", rule.Warning, place, message.New("%s does not keep symbolic links, so %s arrives broken. Replace it with a copy.", l.offer.Title, l.shown(file)))
		}
	}
	if program.LosesLinks && !l.offer.Local {
		l.checkLinkedFolders(sk)
	}
	if program.LosesModes {
		l.checkModes(sk.Open())
	}
}

func (l *losses) checkLinkedFolders(sk *resolve.Skill) {
	entries, _ := sk.View.List(sk.Dir)
	for _, e := range entries {
		if e.Link && e.Kind == files.Folder && strings.Contains(sk.View.Read(sk.Path).Text, e.Name+"/") {
			link := files.Child(sk.Dir, e.Name)
			l.add("link", rule.Warning, resolve.Place{Path: link},
				message.New("%s does not keep symbolic links, so %s arrives broken. Replace it with a copy.", l.offer.Title, l.shown(link)))
		}
	}
}

// checkModes reports the first call of a skill that needs its script to be executable.
func (l *losses) checkModes(sk *resolve.Skill) {
	for _, call := range calls.InSkill(sk, sk.Path) {
		if executable, _ := git.IsExecutable(sk.View, call.Script); call.Direct && !call.Mention && executable {
			l.add("mode", rule.Warning, resolve.Place{Path: sk.Path, Span: call.ScriptSpan}, message.New(
				"%s installs no file as executable, so the call of %s at %s fails. Start the script with its interpreter.",
				l.offer.Title, filepath.Base(call.Script), l.site.Where(sk.Path, call.ScriptSpan)))
			return
		}
	}
}

// checkMissed reports the skills that no command of the installer reaches.
func (l *losses) checkMissed(offers []offer) {
	reached := map[string]bool{} // the folders
	for _, o := range offers {
		for _, s := range o.found {
			reached[files.Parent(s.File)] = true
		}
	}
	for _, file := range l.Skills() {
		isCarried := false
		for dir := range files.Upward(files.Parent(file)) {
			isCarried = isCarried || reached[dir]
		}
		if isCarried || filepath.Base(file) != skill.FileName || isHidden(l.shown(file).Shown) || !l.IsOffered(file) || l.hasInstalledCopy(file) {
			continue
		}
		severity := rule.Info
		if l.isNamed(file) {
			severity = rule.Warning
		}
		var sentences message.Message
		if !slices.ContainsFunc(l.all, func(known *loss) bool { return known.kind == "missed" && known.severity == severity }) {
			sentences = message.Sentences(message.New("%s will not find %s.", l.offer.Title, l.shown(file)), l.howToReach(l.offer, file))
		}
		l.add("missed", severity, resolve.Place{Path: file}, sentences)
	}
}
