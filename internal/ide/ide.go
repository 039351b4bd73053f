// Package ide holds the editor's features, a file for each, in byte spans. It
// does not know the editor protocol.
package ide

import (
	"path/filepath"
	"strings"

	"skillsp/internal/skill"
	"skillsp/internal/workspace"
	"skillsp/resolve"
)

// page is a skill file, or a Markdown file that a skill bundles.
type page struct {
	owner *resolve.Skill
	path  string
	doc   *skill.Document
}

func pageAt(snapshot *workspace.Snapshot, path string) (page, bool) {
	if s, ok := snapshot.Skill(path); ok {
		return page{s, s.Path, s.Doc}, true
	}
	if !strings.EqualFold(filepath.Ext(path), ".md") {
		return page{}, false
	}
	owner, ok := snapshot.Owner(path)
	if !ok {
		return page{}, false
	}
	return page{owner, path, skill.Of(snapshot.View.Read(path))}, true
}

func (p page) isSkill() bool { return p.path == p.owner.Path }

// referenceAt returns the reference whose path or anchor is under the cursor.
func (p page) referenceAt(offset int) (skill.Reference, bool) {
	for _, ref := range p.doc.Body().References {
		if !ref.Span.Empty() && ref.Span.Touches(offset) || ref.Anchor != "" && (ref.AnchorSpan.Touches(offset) || ref.AnchorSpan.Start == offset+1) {
			return ref, true
		}
	}
	return skill.Reference{}, false
}
