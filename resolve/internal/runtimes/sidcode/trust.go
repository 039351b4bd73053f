package sidcode

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"slices"

	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/settings"
)

func (p *policy) steps(d *driver.Draft) []driver.Step {
	var steps []driver.Step
	if taker := slashTaker(d); taker != nil {
		steps = append(steps, driver.Step{Name: "slash", Text: message.New("/%s runs %s, not this skill", d.ID, nameOf(taker))})
	}
	if needsTrust(d) && d.Source.Uninstalled == "" {
		steps = append(steps, p.trust(d))
	}
	if d.Reading.Command {
		return steps
	}
	return append(steps, driver.Step{Name: "reload", Text: reloadText(d)})
}

// needsTrust is false in an added folder, since a user who names the folder on the command line has agreed to it.
func needsTrust(d *driver.Draft) bool {
	s, base := d.Setup, folders.KnownAt(d.Source.Dir).Base
	return d.Source.Layer == driver.ProjectLayer && (!slices.Contains(s.AddedDirs(), base) || d.Source.Uninstalled != "")
}

// trust looks a project skill up in the store of confirmed files.
func (p *policy) trust(d *driver.Draft) driver.Step {
	s := d.Setup
	loads := func(state message.Message, files ...string) driver.Step {
		return driver.Step{Name: "trust", Text: message.New("%s, so a headless -p run loads it", state), Files: files}
	}
	skips := func(state message.Message, files ...string) driver.Step {
		return driver.Step{Name: "trust", Text: message.New("%s: an interactive run asks first, and a headless -p run skips it", state), Advice: message.New("Confirm the file in an interactive run."), Files: files}
	}
	if p.trustsAll != nil {
		return loads(message.New("trusted by %s", s.Cite(*p.trustsAll)), p.trustsAll.Path)
	}
	if homeDir(s) == "" {
		return driver.Step{Name: "trust", Text: message.New("not known, because the home folder is left out")}
	}
	store := settings.Manifest(s, driver.Under(homeDir(s), "state", "trusted-extensions.json"))
	launch := s.View.Real(s.Launch)
	confirmed := store.Root.Get(s.Launch, d.Path)
	if rel, err := filepath.Rel(s.Launch, d.Path); confirmed == nil && err == nil {
		confirmed = store.Root.Get(launch, filepath.Join(launch, rel))
	}
	switch sum := sha256.Sum256([]byte(d.Reading.File.Text)); {
	case confirmed == nil:
		return skips(message.New("never confirmed from this launch folder"))
	case confirmed.Text != hex.EncodeToString(sum[:]):
		return skips(message.New("changed since it was confirmed (%s)", s.Where(store.Path, confirmed.Span)), store.Path)
	default:
		return loads(message.New("trusted (%s)", s.Where(store.Path, confirmed.Span)), store.Path)
	}
}

func reloadText(d *driver.Draft) message.Message {
	s := d.Setup
	switch src := d.Source; {
	case src.Layer == driver.PluginLayer:
		return message.New("an edit needs /reload-plugins")
	case s.EnvSet("SID_CODE_DISABLE_SKILL_HOT_RELOAD"):
		return message.New("an edit needs a restart, because SID_CODE_DISABLE_SKILL_HOT_RELOAD is set")
	case src.Uninstalled != "" || src.Layer == driver.UserLayer || src.Layer == driver.ProjectLayer && folders.KnownAt(src.Dir).Base == s.Launch:
		return driver.NoRestart
	default:
		return message.New("an edit needs a restart: only the home and the launch folder are watched")
	}
}
