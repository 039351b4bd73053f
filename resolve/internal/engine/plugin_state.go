package engine

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
)

// This file says what stands between a plugin's folder and a runtime, since its files are judged as if installed.

// pluginState is how far the plugin of a verdict is installed.
type pluginState struct {
	advice  message.Message // zero if the runtime loads this very folder, or if there is no plugin
	hasCopy bool            // the runtime loads the plugin, from another folder
}

// AwaitsPlugin reports whether the file is in a plugin of which the runtime loads no copy.
func (v *Verdict) AwaitsPlugin() bool {
	state := v.pluginState()
	return !state.advice.IsZero() && !state.hasCopy
}

func (v *Verdict) pluginState() (state pluginState) {
	src := v.draft.Source
	if v.resolution == nil || src.Layer != driver.PluginLayer || src.Exclusion != nil && src.Exclusion.Unused {
		return state
	}
	site, installed := v.resolution.site, v.draft.setup.Sources
	isSameFolder := func(own *driver.Source) bool {
		return src.Plugin != "" && own.Plugin == src.Plugin && own.Prefix == src.Prefix
	}
	if v.draft.setup.scans(src) || slices.ContainsFunc(installed, isSameFolder) {
		return state
	}
	state.advice = message.New("Install its plugin.")
	if advise := site.setup(v.Runtime).InstallAdvice; advise != nil {
		state.advice = advise(src)
	}
	i := slices.IndexFunc(installed, func(own *driver.Source) bool { return pluginKey(src) != "" && pluginKey(own) == pluginKey(src) })
	if i < 0 || state.advice.IsZero() {
		return state
	}
	if off := installed[i].Exclusion; off != nil {
		state.advice = message.New("An installed copy does not load either: %s %s. Change that first.", site.machine.Cite(off.By), off.Verb)
		return state
	}
	state.hasCopy = true
	state.advice = message.New("%s loads the installed copy, %s. Update the plugin to use a change that you make here.",
		v.Runtime.Title, site.PathOf(installed[i].Dir))
	return state
}
