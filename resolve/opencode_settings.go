package resolve

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// openCodeSettings returns the settings by rising priority.
func openCodeSettings(s *setup, chain []string) []settings {
	var all []settings
	both := func(layer layer, dir string) {
		all = append(all, s.readSettings(jsonFormat, layer, dir, "opencode.json"), s.readSettings(jsonFormat, layer, dir, "opencode.jsonc"))
	}
	both(userLayer, openCodeHome(s))
	all = append(all, s.readSettings(jsonFormat, userLayer, s.homeFromEnv("OPENCODE_CONFIG")))
	for _, dir := range chain {
		both(projectLayer, dir)
	}
	for _, dir := range chain {
		both(projectLayer, under(dir, ".opencode"))
	}
	if src := s.env("OPENCODE_CONFIG_CONTENT"); src != "" {
		all = append(all, settings{setup: s, layer: userLayer, src: src, root: tree.ParseJSON(src).Root})
	}
	both(managedLayer, openCodeSystem(s))
	return all
}

var envReference = regexp.MustCompile(`\{env:[^}]+\}`)

// expanded returns a string of the settings with its {env:NAME} filled in.
func (f settings) expanded(n *tree.Node) string {
	return envReference.ReplaceAllStringFunc(n.Str(), func(ref string) string { return f.env(ref[len("{env:") : len(ref)-1]) })
}

// addOpenCodeSources adds the folders and catalogs that a file names.
func addOpenCodeSources(f settings) {
	var entries []*tree.Node
	if skills := f.root.Get("skills"); skills.Is(tree.Map) {
		entries = slices.Concat(f.strings(skills.Get("paths"), "skills.paths"), f.strings(skills.Get("urls"), "skills.urls"))
	} else {
		entries = f.strings(skills, "skills")
	}
	for _, entry := range entries {
		written, at := f.expanded(entry), f.at(entry.Span)
		if strings.HasPrefix(written, "http://") || strings.HasPrefix(written, "https://") {
			openCodeCatalog(f.setup, written, at)
			continue
		}
		dir, layer := f.absolute(written), projectLayer
		if rest, ok := strings.CutPrefix(written, "~/"); ok {
			dir, layer = f.home(rest), userLayer
		}
		if dir == "" || written == "" {
			continue
		}
		// A folder keeps the rank of its first mention. Those of other runtimes are a list of their own.
		if !slices.ContainsFunc(f.sources, func(old *source) bool { return old.dir == dir && old.bar == nil && old.shape != borrowedByOpenCode }) {
			src := f.add(layer, dir)
			if src.named = at; strings.HasSuffix(written, "/") {
				src.shape = slashedForOpenCode
				noteSlash(f, entry, src)
			}
		}
		if !f.View.IsFolder(dir) {
			f.note(entry.Span, missingSource(f, entry, dir, layer))
		}
	}
}

func noteSlash(f settings, entry *tree.Node, src *source) {
	if !slices.ContainsFunc(src.candidates(f.View), func(c candidate) bool { return c.flat }) {
		return
	}
	f.note(entry.Span, Note{
		Kind: "settings-shape", Impact: Alters, Effect: "give every flat .md file here the ID " + text.Quote(filepath.Base(src.dir)),
		Cause: "the path ends in a slash", Advice: "Remove the slash.",
		Fixes: []change.Set{change.Guess("Remove the slash", f.path, text.Edit{Span: entry.Span, New: tree.QuoteJSON(strings.TrimRight(entry.Text, "/"))})},
	})
}

func missingSource(f settings, entry *tree.Node, dir string, layer layer) Note {
	note := Note{Kind: "source-missing", Impact: Alters, Effect: "find no skills here", Cause: f.Show(dir) + " does not exist", Advice: "Correct the path, or remove it."}
	relative := layer == projectLayer && !filepath.IsAbs(entry.Text)
	switch beside := filepath.Join(filepath.Dir(f.path), entry.Text); {
	case f.View.Exists(dir):
		note.Cause, note.Advice = f.Show(dir)+" is a file, and a source is a folder", "Name its folder."
	case layer == userLayer || strings.Contains(entry.Text, "{") || relative && f.layer != projectLayer:
		note.Impact, note.Advice = Advice, "" // it may well exist on another machine, or in another project
	case relative && f.View.IsFolder(beside):
		note.Advice = "A relative path starts at the launch folder, not at this file."
		if rel, ok := files.Below(f.Launch, beside); ok {
			note.Fixes = []change.Set{change.Guess("Change to ./"+rel, f.path, text.Edit{Span: entry.Span, New: tree.QuoteJSON("./" + rel)})}
		} else {
			note.Impact = Advice // it is right for a launch from the file's own folder
		}
	}
	return note
}
