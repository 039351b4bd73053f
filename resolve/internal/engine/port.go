package engine

import (
	"maps"
	"slices"
	"strings"

	"skillsp/resolve/internal/driver"
)

// Port is a plugin, as the runtime for which it is written sees it.
type Port struct {
	Dir      string
	Manifest string // or the marketplace, if only that describes the plugin
	Origin   *Runtime

	origin portSide
	parts  []portPart
}

// portSide is one runtime's view of a plugin's folder.
type portSide struct {
	*Runtime
	driver.Layout
	site *Site
	dir  string
}

// portPart is a part that the origin finds.
type portPart struct {
	driver.Holder
	kind    driver.PartKind
	source  *driver.Source // nil unless it is a skill, a command or a subagent
	reading portReading
}

// portOrder is the order of the kinds in a report.
var portOrder = []driver.PartKind{
	driver.Manifest, driver.Skill, driver.Command, driver.Subagent, driver.Hooks, driver.Servers, driver.LanguageServers,
	driver.Monitors, driver.OutputStyles, driver.Workflows, driver.Programs, driver.Settings, driver.Instructions,
}

// Package returns what a new plugin needs for the runtime.
func (r *Runtime) Package() driver.Package { return r.model.Porting.Package }

// IsUsualPort reports whether a port is shown for the runtime when the user names none.
func (r *Runtime) IsUsualPort() bool { return r.Scans() && r.model.Older == nil }

// Port returns the plugin whose folder is dir, or nil. If it is written for several runtimes, the preferred one is its origin.
func (s *Site) Port(dir string, preferred *Runtime) *Port {
	var origin portSide
	for _, r := range append([]*Runtime{preferred}, s.runtimes...) {
		if origin.Own && !origin.Common {
			break
		}
		if side := s.portSide(r, dir); side.Own {
			origin = side
		}
	}
	if !origin.Own {
		return nil
	}
	return &Port{Dir: dir, Manifest: origin.Manifest, Origin: origin.Runtime, origin: origin, parts: origin.parts()}
}

func (s *Site) portSide(r *Runtime, dir string) portSide {
	side := portSide{Runtime: r, site: s, dir: dir}
	if layout := r.model.Porting.Layout; layout != nil {
		side.Layout = layout(&s.setup(r).Setup, dir)
	}
	return side
}

func kindIn(src *driver.Source) driver.PartKind {
	switch {
	case src.Shape.Commands:
		return driver.Command
	case src.Shape.Subagents:
		return driver.Subagent
	default:
		return driver.Skill
	}
}

// parts returns all that the runtime finds in the plugin, each once.
func (side portSide) parts() []portPart {
	parts := []portPart{{Holder: driver.Holder{Path: side.Manifest}, kind: driver.Manifest}}
	for _, src := range side.Sources {
		for _, c := range keptCandidatesOf(src, side.site.View) {
			parts = append(parts, portPart{Holder: driver.Holder{Path: c.Path}, kind: kindIn(src), source: src, reading: side.read(src, c)})
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(side.Places)) {
		for _, at := range side.existing(kind) {
			parts = append(parts, portPart{Holder: at, kind: kind})
		}
	}
	slices.SortStableFunc(parts, func(a, b portPart) int {
		if a.kind != b.kind {
			return slices.Index(portOrder, a.kind) - slices.Index(portOrder, b.kind)
		}
		return strings.Compare(a.Path, b.Path)
	})
	return slices.CompactFunc(parts, func(a, b portPart) bool { return a.kind == b.kind && a.Path == b.Path })
}

func (side portSide) existing(kind driver.PartKind) []driver.Holder {
	return slices.DeleteFunc(slices.Clone(side.Places[kind]), func(at driver.Holder) bool { return !side.site.View.Exists(at.Path) })
}
