package opencodev1

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/resolve/internal/runtimes/opencode"
	"skillsp/schema/rule"
)

// readFiles returns the settings by rising priority.
func readFiles(s *driver.Setup, chain []string, own []ownFolder) []settings.File {
	global := opencode.GlobalDir(s)
	all := []settings.File{settings.Read(s, settings.JSON, driver.UserLayer, global, "config.json")}
	all = append(all, opencode.FilesIn(s, driver.UserLayer, global)...)
	all = append(all, settings.Read(s, settings.JSON, driver.UserLayer, s.HomeFromEnv("OPENCODE_CONFIG")))
	for _, dir := range chain {
		all = append(all, opencode.FilesIn(s, driver.ProjectLayer, dir)...)
	}
	for _, folder := range own {
		if folder.off == nil {
			all = append(all, opencode.FilesIn(s, folder.layer, folder.dir)...)
		}
	}
	return append(all, opencode.LastFiles(s)...)
}

// addPaths adds the folders of the last file that names any.
func addPaths(all []settings.File) {
	var last *driver.Place
	for _, f := range slices.Backward(all) {
		entries := opencode.SourceEntries(f)
		skills := f.Root.Get("skills")
		if !skills.Is(tree.List) && skills.Get("paths") == nil {
			continue
		}
		at := f.Setting(f.Root, "skills")
		if last != nil {
			if len(entries) > 0 {
				f.AddNote(at.Span, driver.Note{
					Rule: rule.SettingIgnored, Impact: driver.Advice, Effect: message.New("not search these folders here"),
					Cause: message.New("%s replaces them", f.Cite(*last)), Advice: message.New("Name them there too."),
				})
			}
			continue
		}
		last = &at
		for _, entry := range entries {
			dir, layer := opencode.SourceFolder(f, entry)
			if dir != "" && !slices.ContainsFunc(f.Sources, func(old *driver.Source) bool { return old.Dir == dir && old.Exclusion == nil }) {
				f.AddSource(layer, dir).Named = f.At(entry.Span)
			}
		}
	}
}

var haltVerb = message.New("stops it from starting")

// halt changes the notes on the errors that version 2 ignores, but that keep version 1 from starting.
func halt(s *driver.Setup) (halted *driver.Exclusion) {
	for i, n := range s.Notes {
		if n.Impact == driver.Drops {
			s.Notes[i].Effect = message.New("fail to start")
			halted = &driver.Exclusion{
				Verb: haltVerb, By: driver.Place{Path: n.Path, Span: n.Span, Label: message.New("an error in the settings")},
				Reported: files.Within(s.Project, n.Path),
			}
		}
	}
	return halted
}
