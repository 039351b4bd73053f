package sidcode

import (
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
)

func (p *policy) steps(d *driver.Draft, r *driver.Reading) []driver.Step {
	var steps []driver.Step
	if taker := slashTaker(d); taker != nil {
		steps = append(steps, driver.Step{Name: driver.SlashStep, Text: message.New("/%s runs %s, not this skill", d.ID, nameOf(taker))})
	}
	if needsTrust(d) && d.Source.Uninstalled == "" {
		steps = append(steps, p.trust(d, r))
	}
	if d.Summary.Command {
		return steps
	}
	return append(steps, driver.Step{Name: driver.ReloadStep, Text: reloadText(d)})
}

func reloadText(d *driver.Draft) message.Message {
	s := d.Setup
	src := d.Source
	switch {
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
