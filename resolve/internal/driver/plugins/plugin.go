// Package plugins finds the plugins of a repository, with their manifests and
// marketplaces, and has their skills judged as if they were installed. It
// knows no runtime: each runtime supplies a Format.
package plugins

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// Format is how one runtime reads plugins.
type Format struct {
	Fields       schema.Fields     // the fields of the manifest
	Variables    []schema.Variable // those that the runtime replaces in the manifest and the files that it names
	Manifests    []Location        // the first that exists counts
	Marketplaces []Location        // the first that exists counts

	Installer Installer

	// SkipsBrokenManifest says that the install of a marketplace's entry skips a manifest that does not parse.
	SkipsBrokenManifest bool
	// AcceptsInvalidUTF8 says that a file which is not UTF-8 is garbled, and not refused.
	AcceptsInvalidUTF8 bool
	// Load checks a plugin's manifest, and adds its sources.
	Load func(*Plugin)
	// Entries checks a marketplace that parses, and adds its local plugins.
	Entries func(*Marketplace)
}

// Location is a place where a runtime looks for a file.
type Location struct {
	Path   string
	Own    bool // a file here selects the runtime
	Schema bool // it counts only if it declares the Agent Plugins schema
}

// Plugin is a folder that a manifest or a marketplace's entry describes.
type Plugin struct {
	*driver.Setup
	Dir      string
	Manifest *File  // without a path if there is none
	Entry    *Entry // nil if no marketplace lists it
	IsCopy   bool   // an install has put it here
	Portable bool   // its manifest follows the Agent Plugins schema
	Prefix   string
	Name     string // by which it is installed, if there is no prefix
	Sources  []*driver.Source
	Limit    driver.Place // the setting that replaces the skills folder, if any

	format *Format
	own    bool
	others []*File // further manifests that the runtime opens
	added  map[sourceKey]bool
}

type sourceKey struct {
	dir   string
	shape *driver.Shape
}

// In reports whether a folder has a file at this location.
func (at Location) In(s *driver.Setup, dir string) bool {
	first, _, _ := strings.Cut(at.Path, "/")
	if !s.View.Exists(files.Child(dir, first)) {
		return false
	}
	path := filepath.Join(dir, at.Path)
	if !s.View.IsFile(path) {
		return false
	}
	if !at.Schema {
		return true
	}
	file := settings.Peek(s, strictJSON, driver.PluginLayer, path)
	if tree.IsUTF16(file.Src) {
		file.Root = tree.ParseJSON(tree.FromUTF16(file.Src)).Root
	}
	return strings.HasPrefix(file.Root.Get("$schema").Str(), SchemaHome)
}

// SchemaHome is how the $schema of every version of Agent Plugins starts.
const SchemaHome = "https://agent-plugins.org/schemas/"

// found caches the plugins and marketplaces of one setup. It does not grow with the folders that have neither.
type found struct {
	plugins      memo.Table[string, *Plugin]
	marketplaces memo.Table[string, *Marketplace]

	nearestPlugin     memo.Recent[*Plugin]
	marketplacesAbove memo.Recent[[]*Marketplace]
}

func (f *Format) found(s *driver.Setup) *found {
	return memo.Of(&s.Derived, f, func() *found { return new(found) })
}

// At returns the plugin whose folder is dir, or nil.
func (f *Format) At(s *driver.Setup, dir string) *Plugin {
	known := &f.found(s).plugins
	if p, ok := known.Known(dir); ok {
		return p
	}
	entry := f.entryFor(s, dir)
	present := f.manifestsIn(s, dir)
	if entry == nil && present == nil {
		return nil
	}
	return known.Get(dir, func(string) *Plugin { return f.load(&Plugin{Setup: s, Dir: dir, Entry: entry}, present) })
}

func (f *Format) manifestsIn(s *driver.Setup, dir string) (present []Location) {
	for _, at := range f.Manifests {
		if at.In(s, dir) {
			present = append(present, at)
		}
	}
	return present
}

// load fills in a plugin from the first of its manifests that counts.
func (f *Format) load(p *Plugin, manifests []Location) *Plugin {
	p.Manifest, p.format = &File{}, f
	p.own = p.Entry != nil && p.Entry.Marketplace.own || slices.ContainsFunc(manifests, func(at Location) bool { return at.Own })
	for _, at := range manifests {
		file := readFile(p.Setup, f, filepath.Join(p.Dir, at.Path), refusesPlugin)
		if file.Refusal == nil || p.Entry == nil && !p.IsCopy || !f.SkipsBrokenManifest {
			p.Manifest, p.Portable = file, at.Schema
			break
		}
		file.Found[0].Effect = message.New("ignore this file, and refuse a direct install")
		p.others = append(p.others, file)
	}
	f.Load(p)
	for _, src := range p.Sources {
		src.Exclusion = cmp.Or(p.refusal(), src.Exclusion)
	}
	return p
}

func (p *Plugin) refusal() *driver.Exclusion {
	if p.Entry == nil {
		return p.Manifest.Refusal
	}
	listed := cmp.Or(p.Entry.Marketplace.Refusal, p.Entry.refusal)
	if listed != nil && p.own && !p.Entry.Marketplace.own {
		listed = &driver.Exclusion{Verb: listed.Verb, By: listed.By} // a borrowed marketplace may get no finding
	}
	return cmp.Or(p.Manifest.Refusal, listed)
}

// Open reads a further manifest of the plugin.
func (p *Plugin) Open(at Location) *File {
	file := readFile(p.Setup, p.format, filepath.Join(p.Dir, at.Path), refusesPlugin)
	p.others = append(p.others, file)
	return file
}

// AddSource adds a folder of skills or commands, unless the plugin has it already.
func (p *Plugin) AddSource(dir string, shape *driver.Shape, rank int) *driver.Source {
	src := &driver.Source{Dir: dir, Layer: driver.PluginLayer, Rank: rank, Shape: shape, Prefix: p.Prefix, Plugin: p.Dir, PluginName: p.Name}
	if p.added == nil {
		p.added = map[sourceKey]bool{}
	}
	key := sourceKey{dir, shape}
	if !p.added[key] {
		p.Sources = append(p.Sources, src)
		p.added[key] = true
	}
	return src
}

// AddCommands adds a folder of commands, or a single one.
func (p *Plugin) AddCommands(path string, shape *driver.Shape, rank int) {
	if !p.View.IsFile(path) {
		p.AddSource(path, shape, rank)
	} else if strings.HasSuffix(path, ".md") {
		p.Sources = append(p.Sources, &driver.Source{
			Dir: files.Parent(path), Uninstalled: path, Layer: driver.PluginLayer, Rank: rank, Shape: shape, Prefix: p.Prefix,
			Plugin: p.Dir, PluginName: p.Name,
		})
	}
}

// Place returns where the plugin is declared.
func (p *Plugin) Place() driver.Place {
	if p.Manifest.Path != "" || p.Entry == nil {
		return driver.Place{Path: cmp.Or(p.Manifest.Path, p.Dir), Label: message.New("the plugin")}
	}
	return driver.Place{Path: p.Entry.Marketplace.Path, Span: p.Entry.Node.Span, Label: message.New("the plugin")}
}

// Existing returns the path that a string in a file names, and notes it if nothing is there.
func (p *Plugin) Existing(in *File, n *tree.Node) (path string, ok bool) {
	path = filepath.Join(p.Dir, n.Text)
	ok = p.View.Exists(path)
	if !ok {
		in.NotePath(n, driver.Note{
			Cause: message.New("%s does not exist", text.Quote(n.Text)), Advice: message.New("Correct the path, or remove it."),
		})
	}
	return path, ok
}

// enclosing returns the nearest plugin above a file, or nil.
func (f *Format) enclosing(s *driver.Setup, path string) *Plugin {
	dir := files.Parent(path)
	if dir == s.Host.Home {
		return nil
	}
	return f.found(s).nearestPlugin.Get(dir, func(string) *Plugin {
		p := f.At(s, dir)
		if p == nil && folders.Outer(s.Machine, dir) != "" {
			return f.enclosing(s, dir)
		}
		return p
	})
}

// sourceOf returns the innermost source of skills that contains path, or nil.
func (p *Plugin) sourceOf(path string) (inner *driver.Source) {
	for _, src := range p.Sources {
		contains := files.Within(src.Dir, path) && !src.Shape.Commands && (src.Shape.Depth > 0 || src.Dir == files.Parent(path))
		if contains && (inner == nil || len(src.Dir) > len(inner.Dir)) {
			inner = src
		}
	}
	return inner
}

// leftOut returns a source for a skill that is in the plugin's folder but in none of its sources.
func (p *Plugin) leftOut(path string) *driver.Source {
	why := &driver.Exclusion{Verb: message.New("does not name its folder"), By: p.Limit}
	if p.Limit.Path == "" {
		why = &driver.Exclusion{Verb: message.New("takes its skills from the skills folder only"), By: p.Place()}
	}
	return &driver.Source{
		Dir: p.Dir, Layer: driver.PluginLayer, Shape: loneSkill, Uninstalled: path, Prefix: p.Prefix, Plugin: p.Dir,
		Exclusion: cmp.Or(p.refusal(), why),
	}
}

var loneSkill = &driver.Shape{Root: driver.RootLoads}

// SetUp makes a runtime judge the skills of plugins that are not installed.
func (f *Format) SetUp(s *driver.Setup) {
	s.Claims = func(path string) bool {
		p := f.enclosing(s, path)
		return p != nil && p.own && (p.sourceOf(path) != nil || files.Within(files.Child(p.Dir, "skills"), path))
	}
	s.Adopt = func(path string) *driver.Source {
		p := f.enclosing(s, path)
		if p == nil {
			return nil
		}
		if src := p.sourceOf(path); src != nil || filepath.Base(path) != skill.FileName {
			return src
		}
		return p.leftOut(path)
	}
	s.OfferedFrom = func(path string) string {
		if p := f.enclosing(s, path); p != nil && p.Entry != nil {
			return p.Entry.Marketplace.Dir
		}
		return ""
	}
	s.InstallAdvice = func(src *driver.Source) message.Message { return f.At(s, src.Plugin).installAdvice() }
	s.Plugins = func(path string) [][]*driver.Source {
		if p := f.enclosing(s, path); p != nil {
			return [][]*driver.Source{p.Sources}
		}
		return nil
	}
}
