package resolve

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// copilotPolicy is what Copilot's settings say about skills. The project is
// taken to be trusted, as it is once somebody works in it.
type copilotPolicy struct {
	disabled, disabledHere map[string]Place // by the user, and by the project
	userDirs, projectDirs  copilotDirs
	needsTrust             bool // the project's settings bear on skills
}

// copilotDirs is the skillDirectories of one file.
type copilotDirs struct {
	file    settings
	base    string // where a relative path starts
	entries []*tree.Node
}

// copilotProjectJSON is plain JSON. Only the user's own file may be looser.
var copilotProjectJSON = &format{func(src string) tree.Document {
	doc := parsePlainJSON(src)
	if doc.Root != nil && strings.HasPrefix(src, text.BOM) {
		return tree.Document{Problems: []tree.Problem{{Span: text.LineAt(src, 0), Cause: bomCause, Advice: bomAdvice}}}
	}
	return doc
}}

func readCopilotSettings(s *setup, home string) *copilotPolicy {
	p := &copilotPolicy{disabled: map[string]Place{}, disabledHere: map[string]Place{}}
	all := []settings{s.readSettings(jsonFormat, userLayer, home, "settings.json")}
	for _, name := range slices.Backward(copilotSettingsFiles) {
		all = append(all, s.readSettings(copilotProjectJSON, projectLayer, s.Project, name))
	}
	for _, f := range all {
		if !copilotAccepts(f) {
			continue
		}
		disabled, dirs := f.root.Get("disabledSkills"), f.root.Get("skillDirectories")
		for _, id := range disabled.Elements() {
			if f.layer == userLayer {
				p.disabled[id.Text] = f.at(id.Span)
			} else {
				p.disabledHere[id.Text] = f.at(id.Span)
			}
			f.mention(id, id.Text, false)
		}
		switch {
		case f.layer == userLayer:
			p.userDirs = copilotDirs{f, s.Launch, dirs.Elements()}
		case dirs.Is(tree.List):
			p.projectDirs = copilotDirs{f, s.Project, dirs.Items}
		}
		p.needsTrust = p.needsTrust || f.layer == projectLayer && len(disabled.Elements())+len(dirs.Elements()) > 0
	}
	return p
}

// copilotAccepts notes each value of a wrong type, which costs the whole file.
func copilotAccepts(f settings) bool {
	accepted := true
	refuse := func(n *tree.Node, what, want string) {
		accepted = false
		f.note(n.Span, Note{Kind: "settings-shape", Impact: Drops, Effect: "ignore this file", Cause: what + " is " + n.Kind.String() + ", not " + want})
	}
	for _, key := range []string{"disabledSkills", "skillDirectories"} {
		list := f.root.Get(key)
		if list != nil && list.Kind != tree.List && list.Kind != tree.Null {
			refuse(list, key, "a list")
		}
		for _, item := range list.Elements() {
			if item.Kind != tree.String {
				refuse(item, "an entry of "+key, "a string")
			}
		}
	}
	return accepted
}

// add makes sources of the entries, of which the first ranks highest.
func (d copilotDirs) add() {
	f := d.file
	for _, entry := range slices.Backward(d.entries) {
		dir := filepath.Clean(entry.Text)
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(d.base, dir)
		}
		note := Note{Kind: "source-missing", Impact: Alters, Effect: "find no skills here"}
		switch {
		case entry.Text == "":
			continue
		case f.layer == projectLayer && (filepath.IsAbs(entry.Text) || !files.Within(d.base, dir)):
			note.Kind, note.Effect = "setting-ignored", "ignore this path"
			note.Cause, note.Advice = "a project may name only its own folders", "Write a relative path that stays in the project."
		case f.View.IsFolder(dir):
			f.add(f.layer, dir).named = f.at(entry.Span)
			continue
		case strings.HasPrefix(entry.Text, "~"):
			note.Cause, note.Advice = "it does not take ~ for the home folder", "Write the whole path."
		case f.layer == userLayer:
			note.Impact, note.Cause = Advice, f.Show(dir)+" is not a folder" // it may well be one in another project
		default:
			note.Cause, note.Advice = f.Show(dir)+" is not a folder", "Correct the path, or remove it."
		}
		f.note(entry.Span, note)
	}
}

// confineForCopilot skips what a project's settings reach through a link out of the project.
func confineForCopilot(v *Verdict) {
	s, src := v.resolution.Site, v.source
	if src.layer != projectLayer || src.named == (Place{}) || files.Within(s.View.Real(s.Project), s.View.Real(v.Path)) {
		return
	}
	v.Status, v.Reason = Skipped, "a symbolic link leads out of the project, which skillDirectories may not leave"
	v.notes = append(v.notes, Note{
		Kind: "skill-not-found", Span: v.reading.idSpan(), Impact: Drops, Effect: skipEffect, Cause: v.Reason,
		Advice: "Copy the skill, or link it from .github/skills.",
	})
}

func (p *copilotPolicy) govern(v *Verdict) {
	if at, ok := p.disabled[v.ID]; ok {
		v.hideBy(at, "is in disabledSkills")
	} else if at, ok := p.disabledHere[v.ID]; ok {
		v.ruled(at, "is in the project's disabledSkills, but a headless -p run lists it all the same", "")
	}
}

func (p *copilotPolicy) steps(*Verdict) []Step {
	reload := Step{Name: "reload", Text: "an edit needs /skills reload, or a restart"}
	if !p.needsTrust {
		return []Step{reload}
	}
	return []Step{{Name: "trust", Text: "taken as given: the settings in .github/copilot count only in a trusted folder"}, reload}
}
