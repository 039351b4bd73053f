package references

import (
	"path/filepath"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// isWordOrPrefixed reports whether a pointer may be an ordinary word, or has a plugin's prefix.
func isWordOrPrefixed(p skill.Pointer) bool {
	return !strings.Contains(p.ID, "-") || strings.Contains(p.ID, ":")
}

// CheckPointers reports a description that sends the model to a skill which is not here, if a skill next to this
// one has that name with one more word. Another install may still supply it. exists says whether the collection has
// a skill of a name.
func CheckPointers(s *resolve.Judged, named *Named, exists func(name string) bool) (findings []finding.Finding) {
	if named == nil || s.Flat {
		return nil
	}
	parent := files.Parent(s.Dir)
	for _, pointer := range named.pointers {
		folder := longerNamesIn(s.Site.View, parent)[pointer.ID]
		path := filepath.Join(parent, folder, skill.FileName)
		if folder == "" || path == s.Path || !s.Site.View.IsFile(path) || resolve.WrittenName(s.Site.View, path) == pointer.ID {
			continue
		}
		if _, installed := s.NeighbourFolder(pointer.ID); installed || exists(pointer.ID) {
			continue
		}
		findings = append(findings, finding.Finding{
			Path: s.Path, Span: pointer.Span, Severity: rule.Info, Rule: rule.ReferenceDead, Runtimes: s.Judges(),
			Message: message.New("The description sends the model to %s, but no skill here has that name. Did you mean %s?", pointer.ID, folder),
			Fixes:   []change.Set{change.Replacement(s.Path, pointer.Span, folder)},
		})
	}
	return findings
}

type longerNamesKey string

// longerNamesIn returns the names in a folder, by what is left of each without its first or its last word. Where
// several names leave the same, none is given.
func longerNamesIn(view *files.View, dir string) map[string]string {
	return memo.Of(view.Layout, longerNamesKey(dir), func() map[string]string {
		longer := map[string]string{}
		entries, _ := view.List(dir)
		for _, e := range entries {
			first, last := strings.IndexByte(e.Name, '-'), strings.LastIndexByte(e.Name, '-')
			if first == last {
				continue
			}
			for _, rest := range []string{e.Name[first+1:], e.Name[:last]} {
				if _, taken := longer[rest]; taken {
					longer[rest] = ""
				} else {
					longer[rest] = e.Name
				}
			}
		}
		return longer
	})
}
