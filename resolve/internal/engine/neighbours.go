package engine

import (
	"slices"

	"skillsp/resolve/internal/driver"
)

// Installed reports whether the skill is where its runtime looks.
func (v *Verdict) Installed() bool { return v.draft.Source != nil && v.draft.Source.Uninstalled == "" }

// Neighbour returns the installed skill that the same runtime loads under an ID, or nil.
func (v *Verdict) Neighbour(id string) *Verdict {
	if v.resolution == nil {
		return nil
	}
	near := []*resolution{v.resolution}
	if e := v.resolution.extension; e != nil {
		for _, number := range e.index.find(idKey(id)) {
			near = append(near, e.part(number))
		}
	}
	for _, res := range near {
		if found := res.winner(driver.Mention{ID: id}); found != nil && found.Installed() {
			return found
		}
	}
	return v.resolution.site.resolution(v.Runtime).winner(driver.Mention{ID: id})
}

// Neighbours returns the installed skills that the same runtime loads.
func (v *Verdict) Neighbours() []*Verdict {
	if v.resolution == nil {
		return nil
	}
	return v.resolution.site.resolution(v.Runtime).loaded()
}

func (res *resolution) loaded() []*Verdict {
	return slices.DeleteFunc(res.verdicts(), func(v *Verdict) bool { return !v.draft.Loads() || v.draft.isApart() })
}

func (res *resolution) winner(m driver.Mention) *Verdict {
	for _, d := range slices.Backward(res.named(m.ID)) {
		if d.Loads() && d.isNamedBy(m) {
			return res.verdict(d)
		}
	}
	return nil
}
