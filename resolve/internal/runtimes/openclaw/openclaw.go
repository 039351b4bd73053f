// Package openclaw models OpenClaw, with the launch folder as the agent's workspace.
// It knows no other runtime, and no internals of the engine.
package openclaw

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/body"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/listing"
	"skillsp/resolve/internal/driver/precedence"
	"skillsp/schema/rule"
)

// Runtime is modelled on runs of version 2026.9.6.
var Runtime = &driver.Model{
	Name: "openclaw", Title: "OpenClaw",

	Names:          []string{"openclaw", "clawhub", "clawdbot"},
	SendsWholeFile: true,
	Folder:         stateFolder, Markers: []string{stateFolder, ".clawhub", "SOUL.md"},
	Reads:             []string{"skills", ".agents/skills"},
	UserSettingsFiles: []string{configName},
	Shape:             shape(6), SetUp: setUp, Read: reader.Read, Loads: loads, Porting: portingFacts,
	Fields: skillFields,
}

const stateFolder = ".openclaw"

var reader = &frontmatter.Reader{Parse: parse, Interpret: read}

// shallow is the shape of an extra folder that is not named skills.
var shallow = shape(2)

func shape(depth int) *driver.Shape {
	return &driver.Shape{Depth: depth, Root: driver.RootHidesTheRest, Prefixes: ".", Ignored: []string{"node_modules"}}
}

func setUp(s *driver.Setup) {
	c := readConfig(s)
	for _, dir := range driver.Capped(c.Strings(c.Root.Get("skills", "load", "extraDirs"), "skills.load.extraDirs")) {
		if path := c.expand(dir.Text); path != "" {
			src := addExtra(s, path)
			src.Named = driver.Place{Path: c.Path, Span: dir.Span, Label: message.Verbatim("skills.load.extraDirs")}
			src.Within = s.View.Real(src.Dir)
		}
	}
	c.addBundled()
	s.AddSource(driver.UserLayer, c.state, "skills")
	if c.state == driver.Under(c.home, stateFolder) {
		s.AddSource(driver.UserLayer, s.Home(), ".agents", "skills")
	}
	shared := s.AddSource(driver.ProjectLayer, s.Launch, ".agents", "skills")
	own := s.AddSource(driver.ProjectLayer, s.Launch, "skills")
	shared.Within, own.Within = s.View.Real(shared.Dir), s.View.Real(own.Dir)
	own.Unowned = true
	for _, src := range s.Sources {
		src.Exclusion = c.halted
	}
	maxSkills := c.limit("maxSkillsLoadedPerSource", 200)
	s.Capacity = &driver.Capacity{
		Max: maxSkills, Counts: func(d *driver.Draft) bool { return d.Source == own },
		Skip: func(d *driver.Draft) {
			skip(d, driver.Note{
				Rule: rule.SkillNotFound, Impact: driver.Advice,
				Cause:  message.New("it loads only %s from one folder", message.Count(maxSkills, "skill")),
				Advice: message.New("Raise skills.limits.maxSkillsLoadedPerSource in openclaw.json."),
			})
		},
	}
	s.Adopt = c.adopt
	s.Merge = c.merge
	s.ApplySettings = c.apply
	s.Steps = c.steps
	s.BodyNotes = body.VariableNotes
	s.Lister = driver.Lister{
		Order: func(drafts []*driver.Draft) { slices.SortStableFunc(drafts, listing.LocaleCompare) },
		Entry: func(d *driver.Draft) driver.EntryText { return entryOf(d, whole) },
		Cost:  func(d *driver.Draft) driver.Cost { return driver.Cost{Whole: lengthOf(d.WholeEntry())} },
		Fit:   c.fit, Omits: true,
	}
}

// addExtra adds an extra folder. If all its skills are in its skills folder, only that is added.
func addExtra(s *driver.Setup, dir string) *driver.Source {
	inner := files.Child(dir, "skills")
	found := s.Scan(&driver.Source{Dir: dir, Shape: s.Model.Shape})
	if len(found) > 0 && !slices.ContainsFunc(found, func(c driver.Candidate) bool { return !files.Within(inner, c.Path) }) {
		dir = inner
	}
	src := s.AddSource(driver.UserLayer, dir)
	if filepath.Base(dir) != "skills" {
		src.Shape = shallow
	}
	return src
}

// adopt returns the source of a skill in a state folder other than the one in use.
func (c *config) adopt(path string) *driver.Source {
	for dir := range files.Upward(path) {
		at := folders.KnownAt(dir)
		isStateSkills := at.Folder == stateFolder && filepath.Base(dir) == "skills"
		if isStateSkills && (at.Base == c.Host.Home || c.View.Exists(filepath.Join(at.Base, stateFolder, configName))) {
			return &driver.Source{Dir: dir, Layer: driver.UserLayer, Rank: c.Sources[len(c.Sources)-2].Rank - 1, Shape: c.Model.Shape}
		}
	}
	return nil
}

// merge is the usual precedence among the files that it agrees to open. Within a source, the last by path wins.
func (c *config) merge(drafts []*driver.Draft) {
	for _, d := range drafts {
		if d.Path == "" || !d.Loads() {
			continue
		}
		if note, refused := c.refusal(d); refused {
			skip(d, note)
		}
	}
	if len(drafts) < 2 {
		return
	}
	loading := slices.Clone(drafts)
	slices.SortStableFunc(loading, func(a, b *driver.Draft) int {
		return cmp.Or(a.Source.Rank-b.Source.Rank, listing.CompareTexts(files.Parent(a.Path), files.Parent(b.Path)))
	})
	precedence.MergeByID(loading)
}

// refusal says why it does not open a file that it has found.
func (c *config) refusal(d *driver.Draft) (driver.Note, bool) {
	note := driver.Note{Rule: rule.SkillNotFound, Impact: driver.Drops}
	folder := files.Parent(d.Path)
	maxBytes := c.limit("maxSkillFileBytes", 256_000)
	if size := d.Summary.Size; size > maxBytes {
		note.Cause = message.New("the file has %s, and the limit is %s", message.Count(size, "byte"), message.Number(maxBytes))
		note.Advice = message.New("Move some of its text into other files.")
		return note, true
	}
	if !files.Within(c.View.Real(folder), c.View.Real(d.Path)) {
		note.Cause = message.New("SKILL.md is a link that leads out of its folder")
		note.Advice = message.New("Replace the link with a copy.")
		return note, true
	}
	root := d.Source.Dir
	if d.Source.Uninstalled == "" && c.View.Stat(root).Link && !files.Within(c.View.Real(root), c.View.Real(folder)) {
		note.Cause = message.New("its folder is a link, and so is %s", c.PathOf(root))
		note.Advice = message.New("Replace one of them with a copy.")
		return note, true
	}
	for dir := folder; d.Source.Within != "" && dir != d.Source.Dir; dir = files.Parent(dir) {
		resolved := c.View.Real(dir)
		if !files.Within(d.Source.Within, resolved) && !slices.ContainsFunc(c.linkTargets, func(target string) bool { return files.Within(target, resolved) }) {
			note.Cause = message.New("%s leads out of %s through a link", c.PathOf(dir), c.PathOf(d.Source.Dir))
			note.Advice = message.New("Copy it, or add its target to skills.load.allowSymlinkTargets in openclaw.json.")
			return note, true
		}
	}
	return note, false
}

func skip(d *driver.Draft, note driver.Note) {
	note.Span, note.Effect = d.Summary.IDAt, driver.SkipEffect
	d.Status = driver.Skipped
	d.Reason = note.Cause
	d.Notes = append(d.Notes, note)
}
