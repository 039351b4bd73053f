package engine

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
)

// To returns what a runtime does with each part, in the same order for every runtime. No installed skill affects that.
func (p *Port) To(r *Runtime) []driver.PortedPart {
	target := p.origin.site.portSide(r, p.Dir)
	all := make([]driver.PortedPart, len(p.parts))
	byID := map[string][]*driver.PortedPart{}
	for i, part := range p.parts {
		ported := &all[i]
		*ported = driver.PortedPart{Kind: part.kind, Path: part.Path, Doc: part.reading.doc, Result: driver.Kept}
		id := ""
		switch {
		case target.Refusal != nil:
			ported.Lose(message.New("%s %s", target.site.machine.Cite(target.Refusal.By), target.Refusal.Verb))
		case part.kind == driver.Manifest:
			p.portManifest(ported, target)
		case part.source != nil:
			id = p.portPrompt(ported, part, target)
		default:
			p.portFile(ported, part, target)
		}
		if !target.Doubt.IsZero() && part.kind != driver.Manifest && part.kind != driver.Skill {
			ported.Change(target.Doubt)
		}
		if id != "" && ported.Result != driver.Lost && part.kind != driver.Subagent {
			byID[id] = append(byID[id], ported)
		}
	}
	for id, same := range byID {
		for _, ported := range same {
			switch {
			case len(same) > 1:
				ported.Change(message.New("another part of the plugin has the same ID"))
			case ported.Result == driver.Kept && target.Manifest != "":
				ported.Reasons = []message.Message{message.New("it loads this as %s", id)}
			}
		}
	}
	for i := range all {
		if all[i].Reasons == nil {
			all[i].Reasons = []message.Message{message.New("it loads this as it is")}
		}
	}
	return all
}

// Show names a file from the plugin's folder. Its marketplace may be above that folder.
func (p *Port) Show(path string) message.Path {
	rel, _ := filepath.Rel(p.Dir, path) // both are absolute
	return message.Path{Full: path, Shown: filepath.ToSlash(rel)}
}

func (p *Port) portManifest(ported *driver.PortedPart, target portSide) {
	switch {
	case target.model.Porting.Layout == nil:
		ported.Lose(message.New("it installs no such plugin, so each skill has to be installed on its own"))
	case target.Manifest == "":
		ported.Lose(message.New("it finds no manifest: add %s, which its other results assume", target.Package().Manifest))
	case target.Manifest != ported.Path:
		ported.Change(message.New("it reads %s instead", p.Show(target.Manifest)))
	default:
		root := settings.Manifest(&target.site.setup(p.Origin).Setup, ported.Path).Root
		for _, key := range p.origin.Keys {
			if root.Get(key) != nil && !slices.Contains(target.Keys, key) {
				ported.Change(message.New("it is not known to act on the key %s", key))
			}
		}
	}
}

// loseKind loses a part of a kind that the runtime does not take from a plugin.
func (side portSide) loseKind(ported *driver.PortedPart) {
	ported.Lose(cmp.Or(side.model.Porting.Lacks[ported.Kind], message.New("it takes no %s from a plugin", KindName(ported.Kind))))
}

// portFile judges a part that is not a skill, a command or a subagent.
func (p *Port) portFile(ported *driver.PortedPart, part portPart, target portSide) {
	places, takesKind := target.Places[part.kind]
	own := target.existing(part.kind)
	found := slices.ContainsFunc(own, func(at driver.Holder) bool { return at.Path == part.Path })
	// A file that the origin does not read is written for the target.
	own = slices.DeleteFunc(own, func(at driver.Holder) bool {
		return slices.ContainsFunc(p.origin.Places[part.kind], func(other driver.Holder) bool { return other.Path == at.Path })
	})
	_, takesMarkdown := target.model.Porting.Kinds[part.kind]
	switch {
	case !takesKind && takesMarkdown && part.kind == driver.Command:
		ported.Lose(message.New("it reads commands only as Markdown"))
	case !takesKind:
		target.loseKind(ported)
	case found:
		p.portContent(ported, part, target)
	case len(own) > 0:
		ported.Change(message.New("it takes its %s from %s instead", KindName(part.kind), p.Show(own[0].Path)))
	case len(places) > 0:
		ported.Lose(message.New("it takes %s only from %s", KindName(part.kind), p.Show(places[0].Path)))
	default:
		ported.Lose(message.New("it takes only the %s that its own manifest has", KindName(part.kind)))
	}
}

func (p *Port) portContent(ported *driver.PortedPart, part portPart, target portSide) {
	ported.Value = part.Inline
	src := ""
	if filepath.Ext(part.Path) == ".json" {
		file := target.site.View.Read(part.Path)
		src = file.Text
		if part.Inline != nil {
			src = part.Inline.Span.In(src)
		} else if ported.Value = settings.ParsePlainJSON(src).Root; ported.Value == nil || file.Err != nil || strings.HasPrefix(src, text.BOM) {
			ported.Change(message.New("skillsp cannot read this file as plain JSON, so the result is not known"))
			return
		}
	}
	if target.Runtime == p.Origin {
		return
	}
	support := target.model.Porting.Kinds[part.kind]
	if support.Check != nil {
		support.Check(ported)
	}
	for _, variable := range p.Origin.model.Porting.Kinds[part.kind].Variables {
		name := strings.TrimSuffix(variable.BareName(), "*")
		isUsed := strings.Contains(src, "$"+name) || strings.Contains(src, "${"+name)
		switch {
		case !isUsed || hasVariable(support.Variables, variable.Name):
		case support.MoreVariables:
			ported.Change(message.New("it is not known to replace %s", variable.Name))
		default:
			ported.Change(notReplaced(variable, support.Variables))
		}
	}
}

// KindName names all parts of a kind, as in "it takes no hooks".
func KindName(kind driver.PartKind) message.Message {
	names := map[driver.PartKind]message.Message{
		driver.Manifest: message.New("manifest"), driver.Skill: message.New("skills"), driver.Command: message.New("commands"),
		driver.Subagent: message.New("subagents"), driver.Hooks: message.New("hooks"), driver.Servers: message.New("MCP servers"),
		driver.LanguageServers: message.New("language servers"), driver.Monitors: message.New("monitors"),
		driver.OutputStyles: message.New("output styles"), driver.Workflows: message.New("workflows"),
		driver.Programs: message.New("programs for the PATH"), driver.Settings: message.New("settings"),
		driver.Instructions: message.New("standing instructions"),
	}
	return names[kind]
}
