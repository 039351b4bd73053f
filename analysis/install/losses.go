package install

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/resolve/installer"
	"skillsp/schema/rule"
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
				if !seen[s.File] && r.isAbout(s.File) {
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

// isAbout reports whether a skill is one that the README offers: that of a skill or a plugin offers only its own.
func (r *readme) isAbout(file string) bool {
	return files.Within(files.Parent(r.path), file) && r.IsOffered(file)
}

func (l *losses) find(kind string, severity rule.Severity) int {
	return slices.IndexFunc(l.all, func(known *loss) bool { return known.kind == kind && known.severity == severity })
}

func (l *losses) add(kind string, severity rule.Severity, place resolve.Place, sentences ...message.Message) {
	at := l.find(kind, severity)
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
	case s.Locked, s.SameAs != "" && !l.offer.Installer.RefusesSameName:
	case !s.Dropped.IsZero():
		if !l.hasOwnError(s.File) && !l.hasInstalledCopy(s.File) {
			l.add("dropped", l.severityFor(s.File, rule.Error), place, message.New("%s will drop %s: %s.", title, l.site.Where(s.File, s.Span), s.Dropped),
				message.New("Correct that file."))
		}
	case s.SameAs != "":
		l.add("same name", rule.Warning, place, message.New("%s cannot install all skills at once: %s and %s have the same name. Rename or remove one.",
			title, l.shown(s.File), l.shown(s.SameAs)))
	case !strings.ContainsFunc(s.Name, isASCIIWord) && s.Name != s.Folder, s.OverwrittenBy != "":
		l.checkFolder(s)
	default:
		l.checkFiles(s.File)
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
	} else if l.find("overwritten", rule.Error) < 0 {
		l.add("unnamed", rule.Warning, place, message.New("%s will install %s as %s, where any other skill with such a name overwrites it.",
			l.offer.Title, text.Quote(s.Name), text.Excerpt(s.Folder)), advice)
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
		if isCarried || isMisnamed(file) || isHidden(l.shown(file).Shown) || !l.isAbout(file) || l.hasInstalledCopy(file) {
			continue
		}
		rel := l.shown(files.Parent(file)).Shown
		isLinked, isAmongSkills := strings.Contains(l.doc.Text, rel), strings.Contains(rel, "/skills/")
		severity := rule.Warning
		switch {
		case strings.HasPrefix(rel, "skills/"), isAmongSkills && l.isNamed(file):
		case isLinked, isAmongSkills:
			severity = rule.Info
		default:
			continue
		}
		var sentences message.Message
		if l.find("missed", severity) < 0 {
			sentences = message.Sentences(message.New("%s will not find %s.", l.offer.Title, l.shown(file)), l.howToReach(l.offer, file))
		}
		l.add("missed", severity, resolve.Place{Path: file}, sentences)
	}
}
