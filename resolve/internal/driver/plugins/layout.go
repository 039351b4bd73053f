package plugins

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
)

// Layout returns the manifest and the sources of the plugin in a folder, with the content of that manifest. If
// the runtime sees no plugin there, the sources are those that an empty manifest would give.
func (f *Format) Layout(s *driver.Setup, dir string) (driver.Layout, *tree.Node) {
	p := f.At(s, dir)
	if p == nil {
		p = &Plugin{Setup: s, Dir: dir, Manifest: &File{}, format: f}
		p.Manifest.Path = dir // without a path, Load would look for a marketplace's entry
		f.Load(p)
		return driver.Layout{Sources: p.Sources}, nil
	}
	layout := driver.Layout{Manifest: p.Place().Path, Own: p.own, Refusal: p.refusal(), Sources: slices.Clip(p.Sources)}
	if p.Portable {
		layout.Doubt = message.New("with an Agent Plugins manifest, it is not known to load anything but skills")
	}
	return layout, p.Manifest.Root
}
