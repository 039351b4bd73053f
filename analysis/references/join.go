package references

import (
	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// This file decides which findings are shown as one.

// joinStaleLists gives one key to the unknown names of a text that has several, since the text is then out of date.
func joinStaleLists(found []finding.Occurrence) {
	const minNames = 3
	var unknown []*finding.Occurrence
	names := map[key]bool{}
	for i, o := range found {
		if k := o.Key.(key); k.kind == noSuchName && o.Fixes == nil && o.Severity == rule.Warning {
			unknown, names[k] = append(unknown, &found[i]), true
		}
	}
	if len(names) < minNames {
		return
	}
	list := key{plugin: unknown[0].Key.(key).plugin, kind: staleList}
	for _, o := range unknown {
		k := o.Key.(key)
		id := k.plugin + ":" + k.detail
		o.Key, o.Target, o.TargetName = list, finding.Target{Anchor: id}, message.Verbatim(text.Excerpt(id))
	}
}

// join gives one finding for each key, which names its other lines. A whole report joins those of all files.
func join(site *resolve.Site, view *files.View, found []finding.Occurrence) []finding.Finding {
	lineOf := finding.LineFinder(view)
	firstFile := map[any]string{}
	for i := range found {
		o := &found[i]
		if firstFile[o.Key] == "" {
			firstFile[o.Key] = o.Path
		}
		o.Shared = finding.Digest(o.Key)
		if !o.TargetName.IsZero() {
			continue
		}
		line := lineOf(o.Path, o.Span)
		o.Target, o.TargetName = finding.Target{Path: o.Path, Line: line}, message.New("line %d", line)
		if o.Path != firstFile[o.Key] {
			o.TargetName = message.At(site.PathOf(o.Path), line)
		}
	}
	return finding.JoinCauses(view, found)
}
