package resolve

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"skillsp/internal/files"
)

// addGeminiExtensions adds the skills of each installed or linked extension.
func addGeminiExtensions(s *setup) (dirs []string) {
	home := under(geminiHome(s), ".gemini", "extensions")
	enablement := s.manifest(under(home, "extension-enablement.json"))
	for _, folder := range s.namesIn(home) {
		dir := files.Child(home, folder)
		if install := s.manifest(files.Child(dir, ".gemini-extension-install.json")).root; install.Get("type").Str() == "link" {
			dir = s.absolute(cmp.Or(install.Get("source").Str(), dir))
		}
		manifest := s.manifest(files.Child(dir, "gemini-extension.json"))
		name := manifest.root.Get("name").Str()
		if name == "" {
			continue
		}
		src := s.add(userLayer, dir, "skills")
		dirs = append(dirs, src.dir)
		switch {
		case manifest.root.Get("version") == nil:
			src.bar = &bar{"names an extension that has no version, so it does not load", manifest.setting(manifest.root, "name")}
		case !isKey(name, "-"+digits):
			src.bar = &bar{"has more than letters, digits and hyphens, so the extension does not load", manifest.setting(manifest.root, "name")}
		default:
			src.bar = geminiExtensionOff(enablement, name)
		}
	}
	return dirs
}

// geminiExtensionOff applies the last rule that covers the launch folder.
func geminiExtensionOff(enablement settings, name string) (off *bar) {
	launch := "/" + strings.TrimPrefix(filepath.ToSlash(enablement.View.Real(enablement.Launch))+"/", "/")
	for _, rule := range enablement.root.Get(name, "overrides").Elements() {
		folders, disables := strings.CutPrefix(rule.Str(), "!")
		pattern := strings.ReplaceAll(regexp.QuoteMeta(folders), `\*`, ".*")
		if covers, _ := regexp.MatchString("^"+pattern+"$", launch); !covers {
			continue
		}
		if off = nil; disables {
			off = &bar{"turns its extension off here", enablement.at(rule.Span)}
		}
	}
	return off
}
