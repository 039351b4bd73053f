package gemini

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/resolve/internal/driver/settings"
)

const manifestName = "gemini-extension.json"

var extensionFormat = &plugins.Format{
	Fields: manifestFields, Manifests: []plugins.Location{{Path: manifestName, Own: true}}, Load: loadExtension,
	Variables: extensionVariables, AcceptsInvalidUTF8: true, Installer: plugins.Installer{Direct: "gemini extensions link"},
}

func loadExtension(p *plugins.Plugin) {
	// It ranks with the installed extensions, below the user's skills.
	rank := 0
	userSkills := driver.Under(homeDir(p.Setup), p.Model.Reads[0])
	if i := slices.IndexFunc(p.Setup.Sources, func(src *driver.Source) bool { return src.Dir == userSkills }); i >= 0 {
		rank = p.Setup.Sources[i].Rank - 1
	}
	p.Name = p.Manifest.Root.Get("name").Str()
	p.AddSource(files.Child(p.Dir, "skills"), p.Model.Shape, rank)
	m := p.Manifest
	if m.Root == nil || !m.Require(m.Root, message.New("the manifest"), "name", "version") {
		return
	}
	if name := m.Root.Get("name"); name.Str() == "" || !frontmatter.IsKey(name.Text, "-"+frontmatter.Digits) {
		m.Refuse(name.Span, driver.Note{
			Cause: message.New("a name may contain only English letters, digits and hyphens"), Advice: message.New("Rename it."),
		})
	}
	if version := m.Root.Get("version"); version.Is(tree.String) && version.Text == "" {
		m.Refuse(version.Span, driver.Note{Cause: message.New("the version is empty"), Advice: message.New("Write a version such as 1.0.0.")})
	}
	if pair, ok := m.Root.Pair("skills"); ok {
		isOutside := func(path string) bool { return !files.Within(p.Sources[0].Dir, path) }
		if slices.ContainsFunc(settings.PathsIn(p.Dir, pair.Value), isOutside) {
			m.Note(pair.Key.Span, driver.Note{
				Impact: driver.Alters, Effect: message.New("ignore this key"),
				Cause: message.New("an extension's skills must be in its skills folder"), Advice: message.New("Move them there."),
			})
		}
	}
}

// addExtensions adds the skills of each installed or linked extension.
func addExtensions(s *driver.Setup) (dirs []string) {
	home := driver.Under(homeDir(s), ".gemini", "extensions")
	enablement := settings.Manifest(s, driver.Under(home, "extension-enablement.json"))
	store := s.AddStore(home)
	store.InUse = []string{store.Dir}
	for _, folder := range s.NamesIn(home) {
		dir := files.Child(home, folder)
		install := settings.Manifest(s, files.Child(dir, ".gemini-extension-install.json")).Root
		if install.Get("type").Str() == "link" {
			dir = s.Absolute(cmp.Or(install.Get("source").Str(), dir))
		}
		if p := extensionFormat.At(s, dir); p != nil {
			src := s.AddSource(driver.UserLayer, dir, "skills")
			src.PluginName = p.Manifest.Root.Get("name").Str()
			src.Exclusion = cmp.Or(p.Manifest.Refusal, extensionOff(enablement, src.PluginName))
			dirs = append(dirs, src.Dir)
		}
	}
	return dirs
}

// dropInstalledCopies lets an extension that is being edited replace its installed copy.
func dropInstalledCopies(drafts []*driver.Draft) {
	name := func(d *driver.Draft) string {
		if d.Path == "" || d.Source.Layer == driver.ProjectLayer {
			return ""
		}
		if p := extensionFormat.At(d.Setup, files.Parent(d.Source.Dir)); p != nil {
			return p.Manifest.Root.Get("name").Str()
		}
		return ""
	}
	edited := map[string]bool{}
	for _, d := range drafts {
		if d.Source.Plugin != "" && name(d) != "" {
			edited[name(d)] = true
		}
	}
	for _, d := range drafts {
		if len(edited) > 0 && d.Source.Plugin == "" && edited[name(d)] {
			d.Status = driver.Skipped
			d.Reason = message.New("it is the installed copy of an extension in this project")
		}
	}
}

// extensionOff applies the last rule that covers the launch folder.
func extensionOff(enablement settings.File, name string) (off *driver.Exclusion) {
	launch := "/" + strings.TrimPrefix(filepath.ToSlash(enablement.View.Real(enablement.Launch))+"/", "/")
	for _, rule := range enablement.Root.Get(name, "overrides").Elements() {
		folders, disables := strings.CutPrefix(rule.Str(), "!")
		pattern := strings.ReplaceAll(regexp.QuoteMeta(folders), `\*`, ".*")
		if covers, _ := regexp.MatchString("^"+pattern+"$", launch); !covers {
			continue
		}
		off = nil
		if disables {
			off = &driver.Exclusion{Verb: message.New("turns its extension off here"), By: enablement.At(rule.Span)}
		}
	}
	return off
}
