package install

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/calls"
	"skillsp/analysis/paths"
	"skillsp/internal/files"
	"skillsp/internal/git"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file reports the bundled files that arrive damaged or not at all, if their skill uses them.

func (l *losses) checkFiles(file string) {
	judged, program := l.Judged(file), l.offer.Installer
	if judged == nil {
		return
	}
	// A scratch view drops the texts afterwards.
	sk := &resolve.Skill{Judged: judged.In(l.view.Scratch(judged.Dir))}
	if program.BreaksOnBOM && strings.HasPrefix(sk.View.Read(file).Text, text.BOM) {
		l.add("byte-order mark", rule.Error, resolve.Place{Path: file}, message.New(
			"%s installs %s without its name and description, because the file starts with a byte-order mark. Save it without one.", l.offer.Title, l.shown(file)))
	}
	bundled := paths.BundledWithHidden(sk)
	for _, rel := range bundled {
		if !slices.Contains(program.LeavesOut, filepath.Base(rel)) {
			continue
		}
		if user := userOf(sk, bundled, rel); user != "" {
			lost := filepath.Join(sk.Dir, rel)
			l.add("left out", rule.Warning, resolve.Place{Path: lost}, message.New("%s leaves out every %s, and %s needs %s. Rename that file.",
				l.offer.Title, filepath.Base(rel), l.shown(user), l.shown(lost)))
		}
	}
	if program.LosesLinks && !l.offer.Local {
		l.checkLinks(sk, bundled)
	}
	if program.LosesModes && len(bundled) > 1 {
		l.checkModes(sk.Open())
	}
}

// userOf returns the skill's own file if its prose names a path, else the first script that has the file's name, else "".
func userOf(sk *resolve.Skill, bundled []string, rel string) string {
	doc := resolve.Document(sk.View.Read(sk.Path))
	for at := range text.Occurrences(doc.Text, 0, rel) {
		if !strings.ContainsAny(text.LineAt(doc.Text, at).In(doc.Text), "├└") { // a picture of the folder
			return sk.Path
		}
	}
	for _, other := range bundled {
		if path := filepath.Join(sk.Dir, other); skill.IsScript(other) && strings.Contains(sk.View.Read(path).Text, filepath.Base(rel)) {
			return path
		}
	}
	return ""
}

func (l *losses) checkLinks(sk *resolve.Skill, bundled []string) {
	links := slices.DeleteFunc(slices.Clone(bundled), func(rel string) bool { return !sk.View.Stat(filepath.Join(sk.Dir, rel)).Link })
	entries, _ := sk.View.List(sk.Dir)
	for _, e := range entries {
		if e.Link && e.Kind == files.Folder {
			links = append(links, e.Name+"/")
		}
	}
	for _, rel := range links {
		if link := filepath.Join(sk.Dir, rel); userOf(sk, nil, rel) != "" {
			l.add("link", rule.Warning, resolve.Place{Path: link},
				message.New("%s does not keep symbolic links, so %s arrives broken. Replace it with a copy.", l.offer.Title, l.shown(link)))
		}
	}
}

// checkModes reports the first call of a skill that needs its script to be executable.
func (l *losses) checkModes(sk *resolve.Skill) {
	for _, call := range calls.InSkill(sk, sk.Path) {
		if !call.Direct || call.Mention {
			continue
		}
		if executable, _ := git.IsExecutable(sk.View, call.Script); executable {
			l.add("mode", rule.Warning, resolve.Place{Path: sk.Path, Span: call.ScriptSpan}, message.New(
				"%s installs no file as executable, so the call of %s at %s fails. Start the script with its interpreter.",
				l.offer.Title, filepath.Base(call.Script), l.site.Where(sk.Path, call.ScriptSpan)))
			return
		}
	}
}
