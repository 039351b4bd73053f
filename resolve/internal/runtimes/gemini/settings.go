package gemini

import (
	"cmp"
	"path/filepath"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
)

// policy is what Gemini CLI's settings, taken together, say about skills.
type policy struct {
	disabled   map[string]driver.Place // by ID in lower case
	off        *driver.Exclusion       // on every skill
	halted     *driver.Exclusion       // set if an error in the settings keeps it from starting
	trustsAll  *driver.Place
	extensions []string // their sources
}

// settingsPaths returns the settings files from the lowest rank to the highest, and which of them is the project's.
func settingsPaths(s *driver.Setup) (all []string, project string) {
	dir := s.System("etc/gemini-cli", "Library/Application Support/GeminiCli", `C:\ProgramData\gemini-cli`)
	system := cmp.Or(s.HomeFromEnv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), driver.Under(dir, "settings.json"))
	defaults := cmp.Or(s.HomeFromEnv("GEMINI_CLI_SYSTEM_DEFAULTS_PATH"), driver.Under(system, "..", "system-defaults.json"))
	if s.Launch != homeDir(s) {
		project = filepath.Join(s.Launch, ".gemini", "settings.json")
	}
	return []string{defaults, driver.Under(homeDir(s), ".gemini", "settings.json"), project, system}, project
}

func readSettings(s *driver.Setup) *policy {
	p := &policy{disabled: map[string]driver.Place{}}
	paths, project := settingsPaths(s)
	for _, path := range paths {
		layer := driver.UserLayer
		if path == project {
			layer = driver.ProjectLayer
		}
		before := len(s.Notes)
		f := settings.Read(s, jsonWithComments, layer, path)
		p.halt(s.Notes[before:])
		p.read(f)
	}
	p.off = cmp.Or(p.halted, p.off)
	return p
}

// halt handles the errors that other runtimes ignore, and that keep this one from starting.
func (p *policy) halt(notes []driver.Note) {
	for i, n := range notes {
		if n.Impact == driver.Drops {
			notes[i].Effect = message.New("fail to start")
			p.halted = &driver.Exclusion{
				Verb: message.New("stops it from starting"),
				By:   driver.Place{Path: n.Path, Span: n.Span, Label: message.New("an error in the settings")},
			}
		}
	}
}

func (p *policy) read(f settings.File) {
	skills := f.Root.Get("skills")
	if skills != nil && !skills.Is(tree.Map) {
		f.NoteWrongKind(skills, message.Verbatim("skills"), tree.Map)
	}
	ids := []*tree.Node{skills.Get("disabled")}
	if !ids[0].Is(tree.String) { // a lone string counts as a list
		before := len(f.Notes)
		ids = f.Strings(ids[0], "skills.disabled")
		p.halt(f.Notes[before:])
	}
	for _, id := range ids {
		p.disabled[strings.ToLower(id.Text)] = f.At(id.Span)
		f.Mention(id, id.Text, true)
	}
	if enabled := skills.Get("enabled"); enabled != nil {
		p.off = nil
		if isFalse(enabled) {
			p.off = &driver.Exclusion{Verb: message.New("turns skills off"), By: f.Setting(skills, "enabled")}
		}
	}
	if admin, ok := f.Root.Get("admin", "skills").Pair("enabled"); ok && isFalse(admin.Value) {
		f.AddNote(admin.Span(), driver.Note{
			Rule: rule.SettingIgnored, Impact: driver.Alters, Effect: message.New("ignore admin.skills.enabled here"),
			Cause: message.New("it takes admin settings only from the organisation's server"), Advice: message.New("Set skills.enabled instead."),
		})
	}
	trust := f.Root.Get("security", "folderTrust")
	if trust.Get("enabled") != nil && f.Layer != driver.ProjectLayer {
		p.trustsAll = nil
		if isFalse(trust.Get("enabled")) {
			p.trustsAll = new(f.Setting(trust, "enabled"))
		}
	}
}

// isFalse reads a boolean setting, which may be in quotes.
func isFalse(n *tree.Node) bool { return strings.EqualFold(n.Text, "false") }

func (p *policy) apply(d *driver.Draft) {
	if at, ok := p.disabled[strings.ToLower(d.ID)]; ok {
		d.HideBy(at, message.New("is in skills.disabled"))
		return
	}
	d.Approval = d.Path != "" // its default policy asks before it activates any skill that is not built in
	if d.Source.Layer == driver.ProjectLayer {
		d.Reason = message.New("if the folder is trusted")
	}
}

// jsonWithComments allows comments, and nothing else that JSON.parse refuses.
var jsonWithComments = &settings.Format{Parse: func(src string) tree.Document {
	doc := tree.ParseJSON(src)
	invalid := func(span text.Span, cause, advice message.Message) tree.Document {
		return tree.Document{Problems: []tree.Problem{{Span: span, Cause: cause, Advice: advice}}}
	}
	commas := settings.TrailingCommas(src, doc.Root)
	switch {
	case len(doc.Problems) > 0:
		return doc
	case strings.HasPrefix(src, text.BOM):
		return invalid(text.LineAt(src, 0), frontmatter.BOMCause, frontmatter.BOMAdvice)
	case doc.Root == nil:
		return invalid(text.LineAt(src, 0), message.New("the file contains no value"), message.New("Write {}, or remove the file."))
	case len(commas) > 0:
		return invalid(commas[0].Span, message.New("a comma follows the last item"), message.New("Remove it."))
	default:
		return doc
	}
}}
