package claudecode

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/body"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/driver/listing"
	"skillsp/schema/rule"
)

var (
	subagentFiles       = &driver.Shape{Depth: 32, Subagents: true, Ignored: []string{"node_modules"}}
	pluginSubagentFiles = &driver.Shape{Depth: 32, Subagents: true, Ignored: []string{"node_modules"}, NoLinkedEntries: true}

	subagentReader = &frontmatter.Reader{Parse: parse, Interpret: readSubagent}
)

// Their lengths include the list of tools.
var builtInSubagents = []builtIn{
	{id: "claude", length: 122}, {id: "Explore", length: 528}, {id: "general-purpose", length: 290},
	{id: "Plan", length: 356}, {id: "statusline-setup", length: 91},
}

const (
	subagentsOpening = "Available agent types for the Agent tool:"
	subagentsClosing = "\nWhen you launch multiple agents for independent work, send them in a single message with multiple tool uses so they run concurrently."
)

// setUpSubagents differs from the setup of skills: a project's subagent wins over the user's.
func setUpSubagents(s, skills *driver.Setup, projects []string, plugins []*driver.Source) {
	for _, b := range builtInSubagents {
		s.AddBuiltIn(b.id, b.length)
	}
	for _, src := range plugins {
		src.Rank = s.NextRank()
		s.Sources = append(s.Sources, src)
	}
	s.AddSource(driver.UserLayer, homeDir(s), "agents")
	for _, dir := range projects {
		s.AddSource(driver.ProjectLayer, dir, "agents")
	}
	s.AddSource(driver.ManagedLayer, systemDir(s), ".claude", "agents")
	s.Plugins, s.ScansUnsorted = sourcesAround(skills, true), true
	s.Lister = driver.Lister{
		Order: func(drafts []*driver.Draft) { slices.SortStableFunc(drafts, listing.LocaleCompare) },
		Entry: subagentEntry,
		Frame: func(entries []driver.EntryText) string {
			return listing.Enclosed(subagentsOpening, entries, subagentsClosing)
		},
	}
	s.BodyNotes = func(d *driver.Draft, r *driver.Reading) []driver.Note {
		return append(body.VariableNotes(d, r), subagentHookNotes(d, r)...)
	}
	s.SkillNotes = preloadNotes
}

func (p *plugin) subagentSources() (sources []*driver.Source) {
	for _, path := range p.agents {
		sources = append(sources, &driver.Source{
			Dir: path, Layer: driver.PluginLayer, Shape: pluginSubagentFiles, Prefix: p.name + ":", Plugin: p.dir, Exclusion: p.exclusion,
		})
	}
	return sources
}

func subagentEntry(d *driver.Draft) driver.EntryText {
	shown := d.Summary.ListedText
	if d.Path == "" {
		return d.EntryOf("- " + d.ID + ": " + shown)
	}
	if d.Source.Layer == driver.PluginLayer {
		shown = cmp.Or(escapeTags(shown), "Agent from "+strings.TrimSuffix(d.Source.Prefix, ":")+" plugin")
	}
	return d.EntryOf("- " + d.ID + ": " + shown + " (Tools: " + d.Summary.Tools + ")")
}

// amendSubagentNote asks for frontmatter if a file looks like a document,
// but its plugin's manifest shows that it is meant as a subagent.
func amendSubagentNote(s *driver.Setup, part driver.Part, note *driver.Note) {
	if note.Rule != rule.ReadmeLoaded || !isNamedSubagent(s, part.Path) {
		return
	}
	front := s.Document(part.Path).Front
	switch {
	case !front.Found:
		note.Rule, note.Effect = rule.FrontmatterMissing, undescribedEffect
		note.Cause, note.Advice = frontmatter.NoFrontmatterCause, frontmatter.NoFrontmatterAdvice
	case front.Root.Get("description") == nil:
		note.Rule, note.Effect = rule.FieldMissing, undescribedEffect
		note.Cause, note.Advice = message.New("it has no %s", "description"), message.New("Add one.")
	default:
		note.Cause = message.New("the plugin names it as one")
		note.Advice = message.New("Move it out of the folder, and off the plugin's list.")
	}
}

// isNamedSubagent reports whether a plugin names a file, or the subfolder in which it is alone.
func isNamedSubagent(s *driver.Setup, path string) bool {
	folder := files.Parent(path)
	for p := range pluginsNaming(s, path) {
		if slices.Contains(p.agents, path) {
			return true
		}
		inSubfolder := slices.Contains(p.agents, files.Parent(folder))
		if inSubfolder && len(s.NamesIn(folder)) == 1 && strings.Contains(p.manifest.Src, tree.QuoteJSON(filepath.Base(folder))) {
			return true
		}
	}
	return false
}
