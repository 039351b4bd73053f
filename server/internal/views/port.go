package views

import (
	"skillsp/analysis/ports"
	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// portSections says what each runtime keeps of the plugin that contains a file. It returns nil outside a plugin.
func portSections(snapshot *workspace.Snapshot, path string) (sections []Section) {
	own := snapshot.PluginsFor(path).Own
	if len(own) == 0 {
		return nil
	}
	port, ok := ports.Of(snapshot.Site(path), own[0].Dir, nil)
	if !ok {
		return nil
	}
	for _, column := range port.Columns {
		sections = append(sections, portSection(port, column, text.Excerpt(own[0].Name)))
	}
	return sections
}

var resultTones = map[resolve.Result]Tone{resolve.Changed: toneWarning, resolve.Lost: toneError}

func portSection(port ports.Report, column ports.Column, plugin string) Section {
	runtime, groups := column.Runtime.Title, port.Groups(column)
	section := Section{Name: runtime, Tone: toneGood}
	title := message.New("%s: all of %s is kept", runtime, plugin)
	switch {
	case len(groups) > 0 && groups[0].Result == resolve.Lost:
		title, section.Tone = message.New("%s: parts of %s are lost", runtime, plugin), toneError
	case len(groups) > 0:
		title, section.Tone = message.New("%s: parts of %s are changed", runtime, plugin), toneWarning
	case column.Runtime == port.Origin:
		title, section.Tone = message.New("%s: %s is written for this runtime", runtime, plugin), toneFaint
	}
	section.Title = printable(title)

	var kept []message.Message
	for _, parts := range ports.ByKind(ports.With(column.Parts, resolve.Kept)) {
		kept = append(kept, ports.Count(parts))
	}
	if kept != nil {
		section.Items = []Item{{Label: ports.Label(resolve.Kept).String(), Lines: []Line{sentence(message.Series(kept), "")}}}
	}
	for _, group := range groups {
		lines := []Line{sentence(group.Parts, toneFaint), sentence(group.Reason, "")}
		section.Items = append(section.Items, Item{Label: ports.Label(group.Result).String(), Tone: resultTones[group.Result], Lines: lines})
	}
	return section
}
