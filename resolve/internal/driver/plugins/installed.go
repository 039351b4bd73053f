package plugins

import (
	"cmp"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
)

// Copy returns the plugin that an install has put in dir, or nil. No marketplace describes such a copy, and it
// may have no manifest. Call it before anything else asks for the folder.
func (f *Format) Copy(s *driver.Setup, dir string) *Plugin {
	if !s.View.IsFolder(dir) {
		return nil
	}
	return f.found(s).plugins.Get(dir, func(string) *Plugin {
		return f.load(&Plugin{Setup: s, Dir: dir, IsCopy: true}, f.manifestsIn(s, dir))
	})
}

// Listed returns the plugin that the marketplace in dir has under a name, or nil.
func (f *Format) Listed(s *driver.Setup, dir, name string) *Plugin {
	if m := f.marketplaceIn(s, dir); m != nil && m.Refusal == nil && m.folders[name] != "" {
		return f.At(s, m.folders[name])
	}
	return nil
}

// Switch is the setting that decides whether an installed plugin loads.
type Switch struct {
	At      driver.Place
	On      bool
	Unnamed bool // no setting turns it on or off, and At is the record of its install
}

// Exclusion returns nil if the plugin is on.
func (s Switch) Exclusion() *driver.Exclusion {
	switch {
	case s.Unnamed:
		return &driver.Exclusion{Verb: message.New("is installed, but no setting turns that plugin on"), By: s.At}
	case !s.On:
		return &driver.Exclusion{Verb: message.New("turns its plugin off"), By: s.At}
	default:
		return nil
	}
}

// Install adds the plugin's sources to the setup, under the name by which it is installed. It returns them.
func (p *Plugin) Install(name string, by Switch) (added []*driver.Source) {
	for _, src := range p.Sources {
		installed := *src
		installed.EnabledBy = by.At
		installed.Unowned = !p.IsCopy // it runs in its author's folder, which other runtimes may read too
		if p.Prefix == "" {
			installed.PluginName = name
		}
		installed.Exclusion = cmp.Or(by.Exclusion(), installed.Exclusion)
		added = append(added, &installed)
	}
	for _, store := range p.Stores {
		if p.IsCopy && files.Within(store.Dir, p.Dir) {
			store.InUse = append(store.InUse, p.Dir)
		}
	}
	p.Setup.Sources = append(p.Setup.Sources, added...)
	return added
}
