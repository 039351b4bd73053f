package resolve

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
)

func (p *sidCodePolicy) steps(v *Verdict) []Step {
	if v.source.layer != projectLayer || v.source.guest != "" {
		return []Step{{"reload", sidCodeReload(v)}}
	}
	return []Step{{"trust", p.trust(v)}, {"reload", sidCodeReload(v)}}
}

// trust looks a project skill up in the store of confirmed files.
func (p *sidCodePolicy) trust(v *Verdict) string {
	s := v.resolution.setup
	const loads, skips = ", so a headless -p run loads it", ": an interactive run asks first, and a headless -p run skips it"
	if p.trustsAll != nil {
		return "trusted by " + s.cite(*p.trustsAll) + loads
	}
	if sidCodeHome(s) == "" {
		return "not known, because the home folder is left out"
	}
	store := s.manifest(under(sidCodeHome(s), "state", "trusted-extensions.json"))
	launch := s.View.Real(s.Launch)
	confirmed := store.root.Get(s.Launch, v.Path)
	if rel, err := filepath.Rel(s.Launch, v.Path); confirmed == nil && err == nil {
		confirmed = store.root.Get(launch, filepath.Join(launch, rel))
	}
	switch sum := sha256.Sum256([]byte(s.View.Read(v.Path).Text)); {
	case confirmed == nil:
		return "never confirmed from this launch folder" + skips
	case confirmed.Text != hex.EncodeToString(sum[:]):
		return "changed since it was confirmed (" + s.Where(store.path, confirmed.Span) + ")" + skips
	default:
		return "trusted (" + s.Where(store.path, confirmed.Span) + ")" + loads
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
