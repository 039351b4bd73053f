package claudecode

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/javascript"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
)

// workflows returns the scripts that a plugin offers as commands.
func (p *plugin) workflows(s *driver.Setup) (scripts []string) {
	named := slices.Concat(settings.PathsIn(p.dir, p.manifest.Root.Get("workflows")), settings.PathsIn(p.dir, p.entry.Get("workflows")))
	for _, path := range append(named, files.Child(p.dir, "workflows")) {
		scripts = append(scripts, path)
		for _, name := range s.NamesIn(path) {
			scripts = append(scripts, files.Child(path, name))
		}
	}
	slices.Sort(scripts)
	return slices.DeleteFunc(slices.Compact(scripts), func(path string) bool { return !strings.HasSuffix(path, ".js") || !s.View.IsFile(path) })
}

// workflowName returns meta.name, by which a workflow is called whatever the name of its file is.
func workflowName(src string) (string, text.Span) {
	tokens, _ := javascript.Scan(src)
	for i := range tokens {
		if !tokens.Has(i, "const", "meta", "=", "{") {
			continue
		}
		for _, property := range tokens.Inside(i + 3).Split() {
			value := property.At(2)
			if len(property) == 3 && property[0].Text == "name" && property[1].Is(":") && value.Kind == javascript.String {
				return value.Text, text.Span{Start: value.Span.Start + 1, End: value.Span.End - 1}
			}
		}
	}
	return "", text.Span{}
}
