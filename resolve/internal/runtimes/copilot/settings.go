package copilot

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
)

// policy is what Copilot's settings say about skills. The project is
// assumed to be trusted, as it is once somebody works in it.
type policy struct {
	disabled, disabledHere map[string]driver.Place // by the user, and by the project
	userDirs, projectDirs  skillDirs
	plugins                pluginPolicy
	needsTrust             bool // the project's settings affect skills
}

// skillDirs is the skillDirectories of one file.
type skillDirs struct {
	file    settings.File
	base    string // where a relative path starts
	entries []*tree.Node
}

// projectJSON is plain JSON. Only the user's own file may have comments, trailing commas and a byte-order mark.
var projectJSON = &settings.Format{Parse: func(src string) tree.Document {
	doc := settings.ParsePlainJSON(src)
	if doc.Root != nil && strings.HasPrefix(src, text.BOM) {
		return tree.Document{Problems: []tree.Problem{{Span: text.LineAt(src, 0), Cause: frontmatter.BOMCause, Advice: frontmatter.BOMAdvice}}}
	}
	return doc
}}

func readSettings(s *driver.Setup, home string) *policy {
	p := &policy{disabled: map[string]driver.Place{}, disabledHere: map[string]driver.Place{}}
	p.plugins = pluginPolicy{switches: map[string]plugins.Switch{}, marketplaces: map[string]string{}}
	all := []settings.File{settings.Read(s, settings.JSON, driver.UserLayer, home, settingsName)}
	for _, name := range slices.Backward(settingsFiles) {
		all = append(all, settings.Read(s, projectJSON, driver.ProjectLayer, s.Project, name))
	}
	for _, f := range all {
		if !accepts(f) {
			continue
		}
		p.plugins.read(f)
		disabled, dirs := f.Root.Get("disabledSkills"), f.Root.Get("skillDirectories")
		for _, id := range disabled.Elements() {
			if f.Layer == driver.UserLayer {
				p.disabled[id.Text] = f.At(id.Span)
			} else {
				p.disabledHere[id.Text] = f.At(id.Span)
			}
			f.Mention(id, id.Text, false)
		}
		switch {
		case f.Layer == driver.UserLayer:
			p.userDirs = skillDirs{f, s.Launch, dirs.Elements()}
		case dirs.Is(tree.List):
			p.projectDirs = skillDirs{f, s.Project, dirs.Items}
		}
		p.needsTrust = p.needsTrust || f.Layer == driver.ProjectLayer && len(disabled.Elements())+len(dirs.Elements()) > 0
	}
	return p
}

// accepts notes each value of a wrong type, which makes Copilot ignore the whole file.
func accepts(f settings.File) bool {
	accepted := true
	refuse := func(n *tree.Node, what message.Message, want tree.Kind) {
		accepted = false
		f.AddNote(n.Span, driver.Note{
			Rule: rule.SettingsShape, Impact: driver.Drops, Effect: message.New("ignore this file"),
			Cause: message.New("%s is %s, not %s", what, n.Kind.Message(), want.Message()),
		})
	}
	for _, key := range []string{"disabledSkills", "skillDirectories"} {
		list := f.Root.Get(key)
		if list != nil && list.Kind != tree.List && list.Kind != tree.Null {
			refuse(list, message.Verbatim(key), tree.List)
		}
		for _, item := range list.Elements() {
			if item.Kind != tree.String {
				refuse(item, message.New("an entry of %s", key), tree.String)
			}
		}
	}
	return accepted
}

// add adds a source for each entry. The first entry ranks highest.
func (d skillDirs) add() {
	f := d.file
	for _, entry := range slices.Backward(d.entries) {
		dir := filepath.Clean(entry.Text)
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(d.base, dir)
		}
		note := driver.Note{Rule: rule.SourceMissing, Impact: driver.Alters, Effect: message.New("find no skills here")}
		switch {
		case entry.Text == "":
			continue
		case f.Layer == driver.ProjectLayer && (filepath.IsAbs(entry.Text) || !files.Within(d.base, dir)):
			note.Rule = rule.SettingIgnored
			note.Effect = message.New("ignore this path")
			note.Cause = message.New("a project may name only its own folders")
			note.Advice = message.New("Write a relative path that stays in the project.")
		case f.View.IsFolder(dir):
			f.AddSource(f.Layer, dir).Named = f.At(entry.Span)
			continue
		case strings.HasPrefix(entry.Text, "~"):
			note.Cause = message.New("it does not expand ~ to the home folder")
			note.Advice = message.New("Write the full path.")
		case f.Layer == driver.UserLayer:
			note.Impact = driver.Advice
			note.Cause = message.New("%s is not a folder", f.PathOf(dir)) // it may be a folder in another project
		default:
			note.Cause = message.New("%s is not a folder", f.PathOf(dir))
			note.Advice = message.New("Correct the path, or remove it.")
		}
		f.AddNote(entry.Span, note)
	}
}

// confine skips what a project's settings reach through a link out of the project.
func confine(d *driver.Draft) {
	s, src := d.Setup, d.Source
	if src.Layer != driver.ProjectLayer || src.Named == (driver.Place{}) || files.Within(s.View.Real(s.Project), s.View.Real(d.Path)) {
		return
	}
	d.Status = driver.Skipped
	d.Reason = message.New("a symbolic link leads out of the project, which skillDirectories may not leave")
	d.Notes = append(d.Notes, driver.Note{
		Rule: rule.SkillNotFound, Span: d.Summary.IDAt, Impact: driver.Drops, Effect: driver.SkipEffect, Cause: d.Reason,
		Advice: message.New("Copy the skill, or link it from .github/skills."),
	})
}

func (p *policy) apply(d *driver.Draft) {
	// A skill that has got its plugin's prefix is still known by its own name too.
	if at := cmp.Or(p.disabled[d.ID], p.disabled[d.FirstID]); at.Path != "" {
		d.HideBy(at, message.New("is in disabledSkills"))
	} else if at := cmp.Or(p.disabledHere[d.ID], p.disabledHere[d.FirstID]); at.Path != "" {
		d.AddSettingEffect(at, message.New("is in the project's disabledSkills, but a headless -p run still lists it"), message.Message{})
	}
}

func (p *policy) steps(*driver.Draft, *driver.Reading) []driver.Step {
	reload := driver.Step{Name: driver.ReloadStep, Text: message.New("an edit needs /skills reload, or a restart")}
	if !p.needsTrust {
		return []driver.Step{reload}
	}
	return []driver.Step{{Name: driver.TrustStep, Text: message.New("assumed: the settings in .github/copilot apply only in a trusted folder")}, reload}
}
