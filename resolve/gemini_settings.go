package resolve

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// geminiPolicy is what Gemini CLI's settings, all joined, say about skills.
type geminiPolicy struct {
	disabled   map[string]Place // by ID in lower case
	off        *bar             // on every skill
	halted     *bar             // by a fault in the settings
	trustsAll  *Place
	extensions []string // their sources
}

// geminiSettingsPaths returns the settings files by rising rank, and the project's among them.
func geminiSettingsPaths(s *setup) (all []string, project string) {
	dir := s.system("etc/gemini-cli", "Library/Application Support/GeminiCli", `C:\ProgramData\gemini-cli`)
	system := cmp.Or(s.homeFromEnv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), under(dir, "settings.json"))
	defaults := cmp.Or(s.homeFromEnv("GEMINI_CLI_SYSTEM_DEFAULTS_PATH"), under(system, "..", "system-defaults.json"))
	if s.Launch != geminiHome(s) {
		project = filepath.Join(s.Launch, ".gemini", "settings.json")
	}
	return []string{defaults, under(geminiHome(s), ".gemini", "settings.json"), project, system}, project
}

func readGeminiSettings(s *setup) *geminiPolicy {
	p := &geminiPolicy{disabled: map[string]Place{}}
	paths, project := geminiSettingsPaths(s)
	for _, path := range paths {
		layer := userLayer
		if path == project {
			layer = projectLayer
		}
		before := len(s.notes)
		f := s.readSettings(geminiJSON, layer, path)
		p.halt(s.notes[before:])
		p.read(f)
	}
	p.off = cmp.Or(p.halted, p.off)
	return p
}

// halt takes faults that other runtimes pass over, and that end this one.
func (p *geminiPolicy) halt(notes []Note) {
	for i, n := range notes {
		if n.Impact == Drops {
			notes[i].Effect = "fail to start"
			p.halted = &bar{"keeps it from starting", Place{n.Path, n.Span, "a fault in the settings"}}
		}
	}
}

func (p *geminiPolicy) read(f settings) {
	skills := f.root.Get("skills")
	if skills != nil && !skills.Is(tree.Map) {
		f.misshapen(skills, "skills", "a map")
	}
	ids := []*tree.Node{skills.Get("disabled")}
	if !ids[0].Is(tree.String) { // a lone string counts as a list
		before := len(f.notes)
		ids = f.strings(ids[0], "skills.disabled")
		p.halt(f.notes[before:])
	}
	for _, id := range ids {
		p.disabled[strings.ToLower(id.Text)] = f.at(id.Span)
		f.mention(id, id.Text, true)
	}
	if enabled := skills.Get("enabled"); enabled != nil {
		if p.off = nil; geminiFalse(enabled) {
			p.off = &bar{"turns skills off", f.setting(skills, "enabled")}
		}
	}
	if admin, ok := f.root.Get("admin", "skills").Pair("enabled"); ok && geminiFalse(admin.Value) {
		f.note(admin.Span(), Note{
			Kind: "setting-ignored", Impact: Alters, Effect: "ignore admin.skills.enabled here",
			Cause: "it takes admin settings only from the organisation's server", Advice: "Set skills.enabled instead.",
		})
	}
	if trust := f.root.Get("security", "folderTrust"); trust.Get("enabled") != nil && f.layer != projectLayer {
		if p.trustsAll = nil; geminiFalse(trust.Get("enabled")) {
			p.trustsAll = new(f.setting(trust, "enabled"))
		}
	}
}

// geminiFalse reads a boolean setting, which may stand in quotes.
func geminiFalse(n *tree.Node) bool { return strings.EqualFold(n.Text, "false") }

func (p *geminiPolicy) govern(v *Verdict) {
	if at, ok := p.disabled[strings.ToLower(v.ID)]; ok {
		v.hideBy(at, "is in skills.disabled")
		return
	}
	v.Approval = v.Path != "" // its default policy asks before it activates any but a built-in skill
	if v.source.layer == projectLayer {
		v.Reason = "if the folder is trusted"
	}
}

// geminiJSON allows comments, and nothing else that JSON.parse refuses.
var geminiJSON = &format{func(src string) tree.Document {
	doc := tree.ParseJSON(src)
	fault := func(span text.Span, cause, advice string) tree.Document {
		return tree.Document{Problems: []tree.Problem{{Span: span, Cause: cause, Advice: advice}}}
	}
	switch comma := trailingComma(src, doc.Root); {
	case len(doc.Problems) > 0:
		return doc
	case strings.HasPrefix(src, text.BOM):
		return fault(text.LineAt(src, 0), bomCause, bomAdvice)
	case doc.Root == nil:
		return fault(text.LineAt(src, 0), "the file holds no value", "Write {}, or remove the file.")
	case comma >= 0:
		return fault(text.Span{Start: comma, End: comma + 1}, "a comma follows the last item", "Remove it.")
	default:
		return doc
	}
}}

// trailingComma returns where a comma follows the last item of a JSON list or map, or -1.
func trailingComma(src string, n *tree.Node) int {
	var last *tree.Node
	children := slices.Clone(n.Elements())
	for _, pair := range n.Entries() {
		children = append(children, pair.Value)
	}
	for _, last = range children {
		if at := trailingComma(src, last); at >= 0 {
			return at
		}
	}
	if last == nil {
		return -1
	}
	if at := last.Span.End + len(jsonBlanks.FindString(src[last.Span.End:n.Span.End])); src[at] == ',' {
		return at
	}
	return -1
}

var jsonBlanks = regexp.MustCompile(`^(\s|//.*|/\*(?s:.*?)\*/)*`)
