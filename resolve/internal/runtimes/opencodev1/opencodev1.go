// Package opencodev1 models OpenCode 1, using the parts that it shares with version 2.
// It knows nothing about the engine or about any runtime but OpenCode 2.
package opencodev1

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/body"
	"skillsp/resolve/internal/driver/listing"
	"skillsp/resolve/internal/driver/precedence"
	"skillsp/resolve/internal/runtimes/opencode"
)

// Runtime is modelled on runs of version 1.19.5.
var Runtime = &driver.Model{
	Name: "opencode-v1", Title: "OpenCode 1",

	Older:  &driver.Older{Newer: opencode.Runtime, Differs: differs},
	Folder: ".opencode", Reads: opencode.Folders, SettingsFiles: opencode.SettingsFiles,
	Shape:     &driver.Shape{Depth: math.MaxInt, Root: driver.RootLoads, Nested: true, Prefixes: "."},
	SetUp:     setUp,
	Read:      reader.Read,
	Prompting: driver.Prompting{Sigil: "/"},
	Porting:   opencode.Porting,
	Fields:    skillFields,
}

// In .claude and .agents it enters hidden folders too.
var borrowedShape = &driver.Shape{Depth: math.MaxInt, Root: driver.RootLoads, Nested: true}

// ownFolder is a folder that may contain the folders skill and skills, and settings files.
type ownFolder struct {
	dir   string
	layer driver.Layer
	off   *driver.Exclusion
}

func setUp(s *driver.Setup) {
	builtIn := s.AddBuiltIn("customize-opencode", 386)
	chain := opencode.FolderChain(s, s.View.GitRoot(s.Launch))
	noProject := s.ExcludeIf("OPENCODE_DISABLE_PROJECT_CONFIG", message.New("turns the project's .opencode off"))
	addBorrowed(s, chain)
	own := ownFolders(s, chain, noProject)
	for _, folder := range own {
		s.AddSource(folder.layer, folder.dir, "skill").Exclusion = folder.off
		s.AddSource(folder.layer, folder.dir, "skills").Exclusion = folder.off
	}
	if noProject != nil {
		chain = nil
	}
	all := readFiles(s, chain, own[1:])
	addPaths(all)
	rules := mergedRules(all)
	newerRules := refuseNewerRules(all)
	if halted := cmp.Or(halt(s), newerRules); halted != nil {
		for _, src := range append(slices.Clone(s.Sources), builtIn.Source) {
			src.Exclusion = halted
		}
	}
	s.VersionsInUse = shown(s, newerRules != nil)
	s.Merge, s.Unranked = merge, true
	s.ApplySettings = func(d *driver.Draft) { opencode.ApplyRules(d, rules) }
	s.Lister = driver.Lister{
		Order: func(drafts []*driver.Draft) { slices.SortStableFunc(drafts, listing.LocaleCompare) },
		Entry: entry, Frame: listing.UnlessEmpty(listing.AvailableSkills),
	}
	s.BodyNotes = body.VariableNotes
	s.Steps = func(*driver.Draft, *driver.Reading) []driver.Step {
		return []driver.Step{{Name: driver.ReloadStep, Text: message.New("it reads its skills once, so an edit needs a restart")}}
	}
}

func addBorrowed(s *driver.Setup, chain []string) {
	external := s.ExcludeIf("OPENCODE_DISABLE_EXTERNAL_SKILLS", message.New("turns .claude and .agents off"))
	both := func(layer driver.Layer, dir string) {
		claude, agents := s.AddSource(layer, dir, ".claude", "skills"), s.AddSource(layer, dir, ".agents", "skills")
		claude.Shape, claude.Exclusion = borrowedShape, cmp.Or(external, opencode.ClaudeOff(s))
		agents.Shape, agents.Exclusion = borrowedShape, external
	}
	both(driver.UserLayer, s.Home())
	for _, dir := range slices.Backward(chain) {
		if dir != s.Home() {
			both(driver.ProjectLayer, dir)
		}
	}
}

// ownFolders returns the global folder, and then the others in the order in which they are read.
func ownFolders(s *driver.Setup, chain []string, noProject *driver.Exclusion) []ownFolder {
	own := []ownFolder{{dir: opencode.GlobalDir(s), layer: driver.UserLayer}}
	for _, dir := range slices.Backward(chain) {
		if dir != s.Home() {
			own = append(own, ownFolder{driver.Under(dir, ".opencode"), driver.ProjectLayer, noProject})
		}
	}
	return append(own, ownFolder{dir: s.Home(".opencode"), layer: driver.UserLayer}, ownFolder{
		dir: s.HomeFromEnv("OPENCODE_CONFIG_DIR"), layer: driver.UserLayer,
	})
}

// merge lets the last file win. The program reads all at once, and keeps the one that it finishes last.
func merge(drafts []*driver.Draft) {
	precedence.MergeByID(drafts)
	for _, d := range drafts {
		if winner := d.ShadowedBy; winner != nil && d.Path != "" {
			d.Reason = message.New("%s has the same ID, and either may win", d.Setup.PathOf(winner.Path))
		}
	}
}

var escaped = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&#39;")

func entry(d *driver.Draft) driver.EntryText {
	return listing.XMLEntry(d, "  ", "name", d.ID, "description", d.Summary.ListedText, "location", escaped.Replace(cmp.Or(d.Path, "<built-in>")))
}
