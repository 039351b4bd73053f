// Package gemini models how Gemini CLI finds, reads and lists skills. It knows
// no other runtime, and no internals of the engine.
package gemini

import (
	"cmp"
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/body"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/listing"
	"skillsp/resolve/internal/driver/precedence"
)

// Runtime is modelled on runs of version 0.72.0.
var Runtime = &driver.Model{
	Name: "gemini-cli", Title: "Gemini CLI",

	Names:  []string{"gemini cli", "gemini-cli", ".gemini/"},
	Folder: ".gemini", Markers: []string{".gemini"},
	Reads:         []string{".gemini/skills", ".agents/skills"},
	SettingsFiles: []string{".gemini/settings.json"},
	Shape:         &driver.Shape{Depth: 1, Root: driver.RootLoads, Prefixes: ".", Ignored: []string{"node_modules"}},
	Parts:         extensionFormat.Parts(),
	SetUp:         setUp,
	Read:          reader.Read,
	Loads:         loads,
	Porting:       portingFacts,
	Prompting: driver.Prompting{
		Commands: slashCommands,
		Sigil:    "/", Files: []string{".gemini/GEMINI.md", "GEMINI.md"},
		Manifest: manifestName, PluginFolders: []string{"commands", "agents", "hooks"},
	},
	Fields: skillFields,
}

var reader = &frontmatter.Reader{Parse: Parse, Dialect: tree.JSYAML, AllowsEmptyFields: true, Interpret: read}

func setUp(s *driver.Setup) {
	s.AddBuiltIn("skill-creator", 230)
	s.AddBuiltIn("antigravity-support", 273)

	policy := readSettings(s)
	policy.extensions = addExtensions(s)
	home := homeDir(s)
	for _, folder := range s.Model.Reads {
		s.AddSource(driver.UserLayer, home, folder)
	}
	if s.Launch != home {
		for _, folder := range s.Model.Reads {
			s.AddSource(driver.ProjectLayer, s.Launch, folder)
		}
	}
	for _, src := range s.Sources {
		src.Exclusion = cmp.Or(policy.off, src.Exclusion)
	}
	for _, d := range s.BuiltIns {
		d.Source.Exclusion = policy.off
	}
	extensionFormat.SetUp(s)
	s.Merge, s.ScansUnsorted = merge, true
	s.ApplySettings = policy.apply
	s.Lister = driver.Lister{Order: order, Entry: entryOf, Frame: listing.UnlessEmpty(frame)}
	s.BodyNotes = body.VariableNotes
	s.Steps = policy.steps
}

func homeDir(s *driver.Setup) string { return cmp.Or(s.HomeFromEnv("GEMINI_CLI_HOME"), s.Home()) }

// merge is the usual precedence. Within one source the program reads
// the files in no fixed order; in a run, the first by name won.
func merge(drafts []*driver.Draft) {
	dropInstalledCopies(drafts)
	loading := slices.Clone(drafts)
	slices.SortStableFunc(loading, func(a, b *driver.Draft) int {
		return cmp.Or(a.Source.Rank-b.Source.Rank, cmp.Compare(b.Path, a.Path))
	})
	precedence.MergeByID(loading)
	for _, d := range drafts {
		if winner := d.ShadowedBy; winner != nil && winner.Source.Dir == d.Source.Dir {
			d.Reason = message.New("%s has the same ID in the same source, and either may win", d.Setup.PathOf(winner.Path))
		}
	}
}
