package resolve

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// Mention is an exact skill ID in a settings file.
type Mention struct {
	ID      string
	Path    string
	Span    text.Span
	anyCase bool
	setup   *setup
}

// mention records an ID that stands within a string.
func (f settings) mention(n *tree.Node, id string, anyCase bool) {
	if at := strings.LastIndex(n.Text, id); f.path != "" && id != "" && at >= 0 {
		f.mentions = append(f.mentions, Mention{id, f.path, n.Locate(f.src, text.Span{Start: at, End: at + len(id)}), anyCase, f.setup})
	}
}

// Mentions returns the skill IDs in a settings file.
func (s *Site) Mentions(path string) (found []Mention) {
	for _, r := range runtimes {
		if setup := s.settingsReader(r, path); setup != nil {
			found = append(found, slices.DeleteFunc(slices.Clone(setup.mentions), func(m Mention) bool { return m.Path != path })...)
		}
	}
	return found
}

// Winner returns the skill that the mention names, or nil.
func (m Mention) Winner() *Verdict { return m.setup.resolution(m.setup.runtime).winner(m) }

// Choices returns the skills that could be named in the mention's place.
func (m Mention) Choices() []*Verdict { return m.setup.resolution(m.setup.runtime).loaded() }

// Installed reports whether the skill lies where its runtime looks.
func (v *Verdict) Installed() bool { return v.source != nil && v.source.guest == "" }

// Beside returns the installed skill that the same runtime loads under an ID, or nil.
func (v *Verdict) Beside(id string) *Verdict {
	if v.resolution == nil {
		return nil
	}
	if found := v.resolution.winner(Mention{ID: id}); found != nil && found.Installed() {
		return found
	}
	return v.resolution.resolution(v.Runtime).winner(Mention{ID: id})
}

// Company returns the installed skills that the same runtime loads.
func (v *Verdict) Company() []*Verdict {
	if v.resolution == nil {
		return nil
	}
	return v.resolution.resolution(v.Runtime).loaded()
}

func (res *resolution) loaded() []*Verdict {
	return slices.DeleteFunc(slices.Clone(res.verdicts), func(v *Verdict) bool { return !v.loads() })
}

func (res *resolution) winner(m Mention) *Verdict {
	for _, v := range slices.Backward(res.namesakes(m.ID)) {
		if v.loads() && m.names(v) {
			return v
		}
	}
	return nil
}

func (m Mention) names(v *Verdict) bool {
	return v.ID == m.ID || m.anyCase && strings.EqualFold(v.ID, m.ID)
}

// unmatched notes an ID that no skill here has. It may be installed elsewhere.
func (res *resolution) unmatched(m Mention) []Note {
	if slices.ContainsFunc(res.namesakes(m.ID), m.names) {
		return nil
	}
	note := Note{
		Kind: "id-unmatched", Path: m.Path, Span: m.Span, Impact: Advice,
		Cause: "No skill that " + res.runtime.Title + " finds at start has the ID " + text.Quote(m.ID),
	}
	if near := NearIDs(m.ID, res.verdicts); len(near) > 0 {
		note.Advice = "Did you mean " + near[0] + "?"
		note.Fixes = []change.Set{change.Guess("Change to "+near[0], m.Path, text.Edit{Span: m.Span, New: near[0]})}
	}
	return []Note{note}
}

// NearIDs returns the IDs for which an unknown one may stand: in another letter
// case, of a skill with that name or folder, or one slip away.
func NearIDs(unknown string, verdicts []*Verdict) []string {
	var near, all []string
	for _, v := range verdicts {
		names := []string{v.ID, v.reading.id, v.reading.stem}
		if v.reading.doc != nil {
			names = append(names, v.reading.doc.Front.Root.Get("name").Str())
		}
		if !slices.Contains(near, v.ID) && slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, unknown) }) {
			near = append(near, v.ID)
		}
		all = append(all, v.ID)
	}
	if slip := text.Nearest(unknown, all); len(near) == 0 && slip != "" {
		return []string{slip}
	}
	return near
}
