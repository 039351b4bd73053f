package views

import (
	"cmp"
	"slices"

	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// maxPluginNames is the number of plugins that a sentence names.
const maxPluginNames = 4

// PluginsNote says which plugins count as installed for a file, or returns "" if none does.
func PluginsNote(snapshot *workspace.Snapshot, path string) string {
	counted := snapshot.PluginsFor(path)
	var names []message.Message
	for _, p := range counted.Own {
		names = append(names, message.New("%s (this file's own)", text.Excerpt(p.Name)))
	}
	others := counted.Others
	switch {
	case len(names)+len(others) == 0:
		return ""
	case len(others) <= maxPluginNames:
		for _, p := range others {
			names = append(names, message.Verbatim(text.Excerpt(p.Name)))
		}
	case len(names)+len(others) == len(snapshot.Plugins(path)):
		names = []message.Message{message.New("all %s", message.Number(len(names)+len(others)))}
	default:
		for _, p := range others[:maxPluginNames-1] {
			names = append(names, message.Verbatim(text.Excerpt(p.Name)))
		}
		names = append(names, message.New("%s more", message.Number(len(others)-maxPluginNames+1)))
	}
	return printable(message.New("Plugins counted as installed: %s.", message.And(names)))
}

// listingPluginsNote is PluginsNote for some listings. It also says if no plugin counts, and which
// runtimes list the skills of the others all the same. It returns "" only if there are no plugins.
func listingPluginsNote(snapshot *workspace.Snapshot, path string, surveys ...resolve.Survey) string {
	note, counted := PluginsNote(snapshot, path), snapshot.PluginsFor(path)
	left := slices.DeleteFunc(snapshot.Plugins(path), func(p resolve.Plugin) bool {
		return slices.ContainsFunc(slices.Concat(counted.Own, counted.Others), func(c resolve.Plugin) bool { return c.Dir == p.Dir })
	})
	if len(left) == 0 {
		return note
	}
	note = cmp.Or(note, message.New("No plugin of the workspace is counted as installed.").String())
	isOfAnother := func(v *resolve.Verdict) bool {
		contains := func(p resolve.Plugin) bool { return files.Within(p.Dir, v.Path) }
		return !v.Installed() && slices.ContainsFunc(left, contains) && !v.IsInPluginFolder()
	}
	var runtimes []string
	for _, survey := range surveys {
		if slices.ContainsFunc(survey.Verdicts, isOfAnother) {
			runtimes = append(runtimes, survey.Runtime.Title)
		}
	}
	if runtimes == nil {
		return note
	}
	return note + " " + message.New("For %s, the other plugins' skills count too, as single skills.", message.And(runtimes)).String()
}

// PluginOption is a plugin that the user can have counted.
type PluginOption struct {
	Name, Folder string
	Own, Chosen  bool
}

// PluginOptions returns the plugins that can be chosen while a file, or none, is open.
func PluginOptions(snapshot *workspace.Snapshot, path string) (options []PluginOption) {
	own := snapshot.PluginsFor(path).Own
	for _, p := range snapshot.Plugins(path) {
		options = append(options, PluginOption{
			Name: p.Name, Folder: text.Printable(snapshot.Site(p.Dir).Show(p.Dir)), Chosen: snapshot.PluginChoice().Has(p),
			Own: slices.ContainsFunc(own, func(o resolve.Plugin) bool { return o.Name == p.Name && o.Dir == p.Dir }),
		})
	}
	return options
}
