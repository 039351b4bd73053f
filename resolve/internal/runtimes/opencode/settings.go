package opencode

import (
	"skillsp/internal/memo"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
)

// readFiles returns the settings by rising priority.
func readFiles(s *driver.Setup, chain []string) []settings.File {
	all := FilesIn(s, driver.UserLayer, homeDir(s))
	all = append(all, settings.Read(s, settings.JSON, driver.UserLayer, s.HomeFromEnv("OPENCODE_CONFIG")))
	for _, dir := range chain {
		all = append(all, FilesIn(s, driver.ProjectLayer, dir)...)
	}
	for _, dir := range chain {
		all = append(all, FilesIn(s, driver.ProjectLayer, driver.Under(dir, ".opencode"))...)
	}
	return append(all, LastFiles(s)...)
}

// FilesIn reads the two settings files of a folder.
func FilesIn(s *driver.Setup, layer driver.Layer, dir string) []settings.File {
	return []settings.File{
		settings.Read(s, settings.JSON, layer, dir, "opencode.json"), settings.Read(s, settings.JSON, layer, dir, "opencode.jsonc"),
	}
}

// LastFiles reads the settings that have a higher priority than the settings of any project.
func LastFiles(s *driver.Setup) (all []settings.File) {
	if src := s.Getenv("OPENCODE_CONFIG_CONTENT"); src != "" {
		all = append(all, settings.File{Setup: s, Layer: driver.UserLayer, Src: src, Root: tree.ParseJSON(src).Root})
	}
	return append(all, FilesIn(s, driver.ManagedLayer, SystemDir(s))...)
}

var envReference = memo.Regexp(`\{env:[^}]+\}`)

// expanded returns a string of the settings with its {env:NAME} filled in.
func expanded(f settings.File, n *tree.Node) string {
	return envReference().ReplaceAllStringFunc(n.Str(), func(ref string) string { return f.Getenv(ref[len("{env:") : len(ref)-1]) })
}
