// Package porting has the pieces from which a runtime states what it does with the parts of a plugin: where it
// looks for them, and what it asks of hooks and subagents. It knows no runtime.
package porting

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema"
)

// At returns the places with the given paths in a plugin's folder.
func At(dir string, paths ...string) (places []driver.Holder) {
	for _, path := range paths {
		places = append(places, driver.Holder{Path: filepath.Join(dir, path)})
	}
	return places
}

// Named returns the places that a value in a manifest gives: the paths that it names, and the parts that it contains.
func Named(dir, manifest string, value *tree.Node) (places []driver.Holder) {
	for _, path := range settings.PathsIn(dir, value) {
		places = append(places, driver.Holder{Path: path})
	}
	if value.Is(tree.Map) || slices.ContainsFunc(value.Elements(), func(item *tree.Node) bool { return item.Is(tree.Map) }) {
		places = append(places, driver.Holder{Path: manifest, Inline: value})
	}
	return places
}

// NamedOr is Named for a key that replaces a default path.
func NamedOr(dir, manifest string, value *tree.Node, defaults ...string) []driver.Holder {
	if value == nil {
		return At(dir, defaults...)
	}
	return Named(dir, manifest, value)
}

// Sources returns a source of one shape for each place.
func Sources(dir string, shape *driver.Shape, places []driver.Holder) (sources []*driver.Source) {
	for _, at := range places {
		sources = append(sources, &driver.Source{Dir: at.Path, Layer: driver.PluginLayer, Shape: shape, Plugin: dir})
	}
	return sources
}

// Variables returns the variables with the given names.
func Variables(names ...string) (all []schema.Variable) {
	for _, name := range names {
		all = append(all, schema.Variable{Name: "${" + name + "}"})
	}
	return all
}

// Always returns the support for a kind whose parts are all changed for one reason.
func Always(reason message.Message) driver.Support {
	return driver.Support{Check: func(p *driver.PortedPart) { p.Change(reason) }}
}

// Unmodelled is Always for a kind of Markdown file that the model does not read.
func Unmodelled(reason message.Message) driver.Support {
	support := Always(reason)
	support.Unmodelled = true
	return support
}

// StrictFields returns the fields of a part for a runtime that needs valid YAML with some keys. If the part
// lacks either, it is lost, and the result is nil.
func StrictFields(p *driver.PortedPart, required ...string) *tree.Node {
	front := p.Doc.Front
	if !front.Closed {
		p.Lose(message.New("it skips a file without frontmatter"))
		return nil
	}
	if !strings.HasPrefix(p.Doc.Text, "---") {
		p.Change(message.New("it is not known to read frontmatter after a byte-order mark or another line"))
	}
	fields, valid := tree.StrictYAML(front.Inner.In(p.Doc.Text))
	if !valid {
		p.Lose(message.New("it skips a file whose frontmatter is not valid YAML"))
		return nil
	}
	for _, key := range required {
		if fields.Get(key).Str() == "" {
			p.Lose(message.New("it skips a file that has no %s", key))
			return nil
		}
	}
	return fields
}
