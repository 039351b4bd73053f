package claudecode

import (
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// checkDependencies turns off each plugin that depends on a plugin which this marketplace does not have or cannot load.
func (m *marketplace) checkDependencies() {
	dependents := map[*plugin][]func() *plugin{}
	var lost []*plugin
	for _, p := range m.plugins {
		from, parent := m.checker, p.entry
		if manifest := manifestAt(m.Setup, p.dir); manifest.Path != "" {
			from, parent = manifest, manifest.Root
		}
		for _, n := range parent.Get("dependencies").Elements() {
			name, market, _ := strings.Cut(dependencyName(n), "@")
			if market != "" && market[0] != '^' && market != m.Root.Get("name").Str() {
				continue
			}
			turnOff := func(cause message.Message) *plugin {
				if p.exclusion != nil {
					return nil
				}
				p.exclusion = pluginRefusal(from.Path, n.Span, cause)
				p.unmet = &driver.Note{
					Rule: rule.ManifestInvalid, Path: from.Path, Span: n.Span, Impact: driver.Drops, Effect: dropEffect, Cause: cause,
				}
				return p
			}
			broken := message.New("it depends on %s, which does not load", text.Quote(name))
			entry := m.entries[name]
			switch {
			case entry == nil:
				turnOff(message.New("it depends on %s, which its marketplace does not list", text.Quote(name)))
			case entry.refusal != nil:
				turnOff(broken)
			default:
				dependents[m.byName[name]] = append(dependents[m.byName[name]], func() *plugin { return turnOff(broken) })
			}
		}
		if p.exclusion != nil {
			lost = append(lost, p)
		}
	}
	for ; len(lost) > 0; lost = lost[1:] {
		for _, turnOff := range dependents[lost[0]] {
			if p := turnOff(); p != nil {
				lost = append(lost, p)
			}
		}
	}
}

func dependencyName(n *tree.Node) string {
	if market := n.Get("marketplace").Str(); market != "" {
		return n.Get("name").Str() + "@" + market
	}
	return n.Str() + n.Get("name").Str()
}
