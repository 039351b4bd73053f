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

// needsTrust is false in an added folder, since a user who names the folder on the command line has agreed to it.
func needsTrust(d *driver.Draft) bool {
	s := d.Setup
	base := folders.KnownAt(d.Source.Dir).Base
	return d.Source.Layer == driver.ProjectLayer && (!slices.Contains(s.AddedDirs(), base) || d.Source.Uninstalled != "")
}

// trust looks a project skill up in the store of confirmed files.
func (p *policy) trust(d *driver.Draft, r *driver.Reading) driver.Step {
	s := d.Setup
	loads := func(state message.Message) driver.Step {
		return driver.Step{Name: driver.TrustStep, Text: message.New("%s, so a headless -p run loads it", state)}
	}
	skips := func(state message.Message) driver.Step {
		return driver.Step{
			Name: driver.TrustStep, Text: message.New("%s: an interactive run asks first, and a headless -p run skips it", state),
			Advice: message.New("Confirm the file in an interactive run."),
		}
	}
	if p.trustsAll != nil {
		return loads(message.New("trusted by %s", s.Cite(*p.trustsAll)))
	}
	if homeDir(s) == "" {
		return driver.Step{Name: driver.TrustStep, Text: message.New("not known, because the home folder is not read")}
	}
	store := settings.Manifest(s, driver.Under(homeDir(s), "state", "trusted-extensions.json"))
	launch := s.View.Real(s.Launch)
	confirmed := store.Root.Get(s.Launch, d.Path)
	rel, err := filepath.Rel(s.Launch, d.Path)
	if confirmed == nil && err == nil {
		confirmed = store.Root.Get(launch, filepath.Join(launch, rel))
	}
	sum := sha256.Sum256([]byte(r.File.Text))
	switch {
	case confirmed == nil:
		return skips(message.New("never confirmed from this launch folder"))
	case confirmed.Text != hex.EncodeToString(sum[:]):
		return skips(message.New("changed since it was confirmed (%s)", s.Where(store.Path, confirmed.Span)))
	default:
		return loads(message.New("trusted (%s)", s.Where(store.Path, confirmed.Span)))
	}
}
