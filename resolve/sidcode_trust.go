package resolve

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
)

func (p *sidCodePolicy) steps(v *Verdict) []Step {
	if v.source.layer != projectLayer || v.source.guest != "" {
		return []Step{{Name: "reload", Text: sidCodeReload(v)}}
	}
	return []Step{p.trust(v), {Name: "reload", Text: sidCodeReload(v)}}
}

// trust looks a project skill up in the store of confirmed files.
func (p *sidCodePolicy) trust(v *Verdict) Step {
	s := v.resolution.setup
	loads := func(state string) Step { return Step{Name: "trust", Text: state + ", so a headless -p run loads it"} }
	skips := func(state string) Step {
		return Step{"trust", state + ": an interactive run asks first, and a headless -p run skips it", "Confirm the file in an interactive run."}
	}
	if p.trustsAll != nil {
		return loads("trusted by " + s.cite(*p.trustsAll))
	}
	if sidCodeHome(s) == "" {
		return Step{Name: "trust", Text: "not known, because the home folder is left out"}
	}
	store := s.manifest(under(sidCodeHome(s), "state", "trusted-extensions.json"))
	launch := s.View.Real(s.Launch)
	confirmed := store.root.Get(s.Launch, v.Path)
	if rel, err := filepath.Rel(s.Launch, v.Path); confirmed == nil && err == nil {
		confirmed = store.root.Get(launch, filepath.Join(launch, rel))
	}
	switch sum := sha256.Sum256([]byte(s.View.Read(v.Path).Text)); {
	case confirmed == nil:
		return skips("never confirmed from this launch folder")
	case confirmed.Text != hex.EncodeToString(sum[:]):
		return skips("changed since it was confirmed (" + s.Where(store.path, confirmed.Span) + ")")
	default:
		return loads("trusted (" + s.Where(store.path, confirmed.Span) + ")")
	}
}

func sidCodeReload(v *Verdict) string {
	s := v.resolution.setup
	switch src := v.source; {
	case src.layer == pluginLayer:
		return "an edit needs /reload-plugins"
	case s.envSet("SID_CODE_DISABLE_SKILL_HOT_RELOAD"):
		return "an edit needs a restart, because SID_CODE_DISABLE_SKILL_HOT_RELOAD is set"
	case src.guest != "" || src.layer == userLayer || src.layer == projectLayer && placeAt(src.dir).base == s.Launch:
		return noRestart
	default:
		return "an edit needs a restart: only the home and the launch folder are watched"
	}
}
