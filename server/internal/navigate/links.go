package navigate

import (
	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// Link is a span that leads to a file.
type Link struct {
	Span text.Span
	To   paths.Target
}

// Links returns the references of a page, a command or a subagent that lead to a file.
func Links(snapshot *workspace.Snapshot, path string) (links []Link) {
	p, ok := xref.PageAt(snapshot, path)
	if !ok {
		return partLinks(snapshot, path)
	}
	for _, ref := range p.References() {
		if target, ok := p.Follow(ref); ok && !xref.SpanWithAnchor(ref).Empty() {
			links = append(links, Link{xref.SpanWithAnchor(ref), target})
		}
	}
	return links
}

func partLinks(snapshot *workspace.Snapshot, path string) (links []Link) {
	site := snapshot.Site(path)
	for _, link := range paths.PartLinks(site, site.Parts(path, resolve.Runtimes())) {
		if span := xref.SpanWithAnchor(link.Reference); !span.Empty() {
			links = append(links, Link{span, link.To})
		}
	}
	return links
}
