package scaffold

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// Both take the name and the description, as JSON strings.
const (
	manifestTemplate = `{
  "name": %[1]s,
  "version": "0.1.0",
  "description": %[2]s
}
`
	marketplaceTemplate = `{
  "name": %[1]s,
  "description": %[2]s,
  "owner": { "name": %[1]s },
  "plugins": [
    { "name": %[1]s, "source": "./" }
  ]
}
`
)

// PluginRuntimes returns the runtimes that a request for a plugin names, with commas between them. Without
// any it is the one in whose format most plugins are written, and "all" is those that have plugins.
func PluginRuntimes(request Request) ([]*resolve.Runtime, error) {
	names := strings.Split(cmp.Or(request.Runtime, resolve.PluginFormat().Name), ",")
	runtimes, err := resolve.Named(names)
	hasNone := func(r *resolve.Runtime) bool { return r.Package().Manifest == "" }
	if i := slices.IndexFunc(runtimes, hasNone); i >= 0 && !slices.Contains(names, "all") {
		var others []string
		for _, r := range slices.DeleteFunc(resolve.Runtimes(), hasNone) {
			others = append(others, r.Name)
		}
		return nil, message.Errorf("%s has no plugins of skills: choose from %s, or leave --plugin out", runtimes[i].Actor(), message.Series(others))
	}
	return slices.DeleteFunc(runtimes, hasNone), err
}

// PlanPlugin returns a new plugin with one skill of the same name, and the manifest of each runtime that is
// asked for. It is its own marketplace for those that install from one.
func PlanPlugin(snapshot *workspace.Snapshot, launch string, request Request) (Folder, error) {
	runtimes, err := PluginRuntimes(request)
	if err != nil {
		return Folder{}, err
	}
	request.Runtime = runtimes[0].Name
	if _, err := request.accept(); err != nil {
		return Folder{}, err
	}
	if request.Kind != "" || len(request.Parameters) > 0 {
		return Folder{}, message.Errorf("a plugin has no kind and no parameters")
	}
	dir := filepath.Join(launch, request.Name)
	if err := checkUnused(snapshot.Site(launch), dir); err != nil {
		return Folder{}, err
	}
	skillDir := filepath.Join(dir, "skills", request.Name)
	folder := Folder{dir, slices.Concat(
		[]change.Create{{Path: filepath.Join(skillDir, skill.FileName), Text: pluginSkill(request, runtimes)}},
		packageFiles(dir, request, runtimes),
		[]change.Create{evalsFile(skillDir, request)},
	)}
	return folder, provePlugin(snapshot.WithBuffers(folder.Texts()), folder, runtimes)
}

// pluginSkill is meant to be installed at once, so its body is no placeholder. It suggests only fields that all the runtimes have.
func pluginSkill(request Request, runtimes []*resolve.Runtime) string {
	template := request.template()
	comments := fieldComments(runtimes[0], template.FieldAdvice)
	if slices.ContainsFunc(runtimes, func(r *resolve.Runtime) bool { return fieldComments(r, template.FieldAdvice) == "" }) {
		comments = ""
	}
	return opening(request, comments) + template.PurposeHeading + request.Description + "\n"
}

func packageFiles(dir string, request Request, runtimes []*resolve.Runtime) (creates []change.Create) {
	name, _ := json.Marshal(request.Name) // a string always can be
	description, _ := json.Marshal(request.Description)
	add := func(path, template string) {
		create := change.Create{Path: filepath.Join(dir, path), Text: fmt.Sprintf(template, name, description)}
		if path != "" && !slices.Contains(creates, create) {
			creates = append(creates, create)
		}
	}
	for _, r := range runtimes {
		add(r.Package().Manifest, manifestTemplate)
		add(r.Package().Marketplace, marketplaceTemplate)
	}
	return creates
}

// provePlugin says why a runtime would not load the plugin, or a strict check not pass it.
func provePlugin(after *workspace.Snapshot, folder Folder, runtimes []*resolve.Runtime) error {
	for _, create := range folder.Files {
		for _, f := range after.Findings(create.Path) {
			if f.Severity <= rule.Warning {
				return message.Errorf("it would not pass the check: %s", f.Message)
			}
		}
	}
	main := folder.Files[0].Path
	for _, v := range after.Site(main).Skill(main, runtimes).Verdicts {
		if v.Status == resolve.Skipped {
			return message.Errorf("%s would not load it: %s", v.Runtime.Actor(), v.Reason)
		}
	}
	return nil
}
