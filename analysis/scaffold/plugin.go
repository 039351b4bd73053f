package scaffold

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"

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

// InstallCommand returns what installs a new plugin from the launch folder.
func InstallCommand(name string) string {
	return fmt.Sprintf("claude plugin marketplace add ./%[1]s && claude plugin install %[1]s@%[1]s", name)
}

// PlanPlugin returns a new plugin with one skill of the same name. It is its
// own marketplace, so that it can be installed.
func PlanPlugin(snapshot *workspace.Snapshot, launch string, request Request) (Folder, error) {
	request.Runtime = cmp.Or(request.Runtime, resolve.PluginFormat().Name)
	r, err := request.accept()
	if err != nil {
		return Folder{}, err
	}
	if request.Kind != "" || len(request.Parameters) > 0 {
		return Folder{}, message.Errorf("a plugin has no kind and no parameters")
	}
	dir := filepath.Join(launch, request.Name)
	if err := checkUnused(snapshot.Site(launch), dir); err != nil {
		return Folder{}, err
	}
	format := resolve.PluginFormat().Files()
	name, _ := json.Marshal(request.Name) // a string always can be
	description, _ := json.Marshal(request.Description)
	// It is meant to be installed at once, so its body is no placeholder.
	main := opening(request, fieldComments(resolve.PluginFormat(), request.template().FieldAdvice)) + request.template().PurposeHeading + request.Description + "\n"
	folder := Folder{dir, []change.Create{
		{Path: filepath.Join(dir, "skills", request.Name, skill.FileName), Text: main},
		{Path: filepath.Join(dir, format.Manifests[0]), Text: fmt.Sprintf(manifestTemplate, name, description)},
		{Path: filepath.Join(dir, format.Marketplaces[0]), Text: fmt.Sprintf(marketplaceTemplate, name, description)},
		evalsFile(filepath.Join(dir, "skills", request.Name), request),
	}}
	return folder, provePlugin(snapshot.WithBuffers(folder.Texts()), folder, r)
}

// provePlugin says why a runtime would not install the plugin, or a strict check not pass it.
func provePlugin(after *workspace.Snapshot, folder Folder, r *resolve.Runtime) error {
	main := folder.Files[0].Path
	s := after.Site(main).Skill(main, []*resolve.Runtime{r})
	if s.Plugin() == "" {
		return message.Errorf("%s does not install this kind of plugin; leave --runtime out", r.Title)
	}
	for _, create := range folder.Files {
		for _, f := range after.Findings(create.Path) {
			if f.Severity <= rule.Warning {
				return message.Errorf("it would not pass the check: %s", f.Message)
			}
		}
	}
	if v := s.Verdicts[0]; v.Status == resolve.Skipped {
		return message.Errorf("%s would not load it: %s", r.Actor(), v.Reason)
	}
	return nil
}
