// Package openclaw models OpenClaw, with the launch folder as the agent's workspace.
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
	Reads: []string{"skills", ".agents/skills"},
	Shape: shape(6), SetUp: setUp, Read: reader.Read, Loads: loads,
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
			src.Named, src.Within = driver.Place{Path: c.Path, Span: dir.Span, Label: message.Verbatim("skills.load.extraDirs")}, s.View.Real(src.Dir)
		}
	}
	c.addBundled()
	s.AddSource(driver.UserLayer, c.state, "skills")
	if c.state == driver.Under(c.home, stateFolder) {
		s.AddSource(driver.UserLayer, s.Home(), ".agents", "skills")
	}
	shared := s.AddSource(driver.ProjectLayer, s.Launch, ".agents", "skills")
	own := s.AddSource(driver.ProjectLayer, s.Launch, "skills")
	shared.Within, own.Within, own.Unowned = s.View.Real(shared.Dir), s.View.Real(own.Dir), true
	for _, src := range s.Sources {
		src.Exclusion = c.halted
	}
	most := c.limit("maxSkillsLoadedPerSource", 200)
	s.Capacity = &driver.Capacity{
		Max: most, Counts: func(d *driver.Draft) bool { return d.Source == own },
		Skip: func(d *driver.Draft) {
			skip(d, driver.Note{
				Rule: rule.SkillNotFound, Impact: driver.Advice, Cause: message.New("it loads only %s from one folder", message.Count(most, "skill")),
				Advice: message.New("Raise skills.limits.maxSkillsLoadedPerSource in openclaw.json."),
			})
		},
	}
	s.Adopt, s.Merge, s.ApplySettings, s.Steps, s.BodyNotes = c.adopt, c.merge, c.apply, c.steps, body.VariableNotes
	s.Lister = driver.Lister{
		Order: func(drafts []*driver.Draft) { slices.SortStableFunc(drafts, listing.LocaleCompare) },
		Entry: func(d *driver.Draft) driver.Wording { return entryOf(d, whole) },
		Cost:  func(d *driver.Draft) driver.Cost { return driver.Cost{Whole: lengthOf(d.WholeEntry())} },
		Fit:   c.fit, Omits: true,
	}
}

// addExtra takes a repository for its skills folder, unless it has skills elsewhere too.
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
		if at.Folder == stateFolder && filepath.Base(dir) == "skills" && (at.Base == c.Host.Home || c.View.Exists(filepath.Join(at.Base, stateFolder, configName))) {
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
	if most, size := c.limit("maxSkillFileBytes", 256_000), len(d.Reading.File.Text); size > most {
		note.Cause, note.Advice = message.New("the file has %s, and the limit is %s", message.Count(size, "byte"), message.Number(most)), message.New("Move some of its text into other files.")
		return note, true
	}
	if !files.Within(c.View.Real(folder), c.View.Real(d.Path)) {
		note.Cause, note.Advice = message.New("SKILL.md is a link that leads out of its folder"), message.New("Put a copy in its place.")
		return note, true
	}
	if root := d.Source.Dir; d.Source.Uninstalled == "" && c.View.Stat(root).Link && !files.Within(c.View.Real(root), c.View.Real(folder)) {
		note.Cause, note.Advice = message.New("its folder is a link, and so is %s", c.PathOf(root)), message.New("Put a copy in the place of one of them.")
		return note, true
	}
	for dir := folder; d.Source.Within != "" && dir != d.Source.Dir; dir = files.Parent(dir) {
		resolved := c.View.Real(dir)
		if !files.Within(d.Source.Within, resolved) && !slices.ContainsFunc(c.linkTargets, func(target string) bool { return files.Within(target, resolved) }) {
			note.Cause = message.New("%s leads out of %s by a link", c.PathOf(dir), c.PathOf(d.Source.Dir))
			note.Advice = message.New("Copy it, or add its target to skills.load.allowSymlinkTargets in openclaw.json.")
			return note, true
		}
	}
	return note, false
}

func skip(d *driver.Draft, note driver.Note) {
	note.Span, note.Effect = d.Reading.IDSpan(), driver.SkipEffect
	d.Status, d.Reason, d.Notes = driver.Skipped, note.Cause, append(d.Notes, note)
}
