package opencode

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
)

// SourceEntries returns the folders and catalogs that a file names, in either form.
func SourceEntries(f settings.File) []*tree.Node {
	skills := f.Root.Get("skills")
	if skills.Is(tree.Map) {
		return slices.Concat(f.Strings(skills.Get("paths"), "skills.paths"), f.Strings(skills.Get("urls"), "skills.urls"))
	}
	return f.Strings(skills, "skills")
}

func isURL(entry string) bool {
	return strings.HasPrefix(entry, "http://") || strings.HasPrefix(entry, "https://")
}

// SourceFolder returns the folder that an entry names, or "", and notes one that is missing.
func SourceFolder(f settings.File, entry *tree.Node) (string, driver.Layer) {
	written := expanded(f, entry)
	dir := f.Absolute(written)
	layer := driver.ProjectLayer
	if rest, ok := strings.CutPrefix(written, "~/"); ok {
		dir, layer = f.Home(rest), driver.UserLayer
	}
	if dir == "" || written == "" || isURL(written) {
		return "", layer
	}
	if !f.View.IsFolder(dir) {
		f.AddNote(entry.Span, missingSource(f, entry, dir, layer))
	}
	return dir, layer
}

// addSources adds the folders and catalogs that a file names.
func addSources(f settings.File) {
	for _, entry := range SourceEntries(f) {
		written := expanded(f, entry)
		at := f.At(entry.Span)
		if isURL(written) {
			addCatalog(f.Setup, written, at)
			continue
		}
		dir, layer := SourceFolder(f, entry)
		if dir == "" {
			continue
		}
		// A folder keeps the rank of its first mention. The folders of other runtimes are in a separate list.
		isSame := func(old *driver.Source) bool {
			return old.Dir == dir && old.Exclusion == nil && old.Shape != borrowedShape
		}
		if !slices.ContainsFunc(f.Sources, isSame) {
			src := f.AddSource(layer, dir)
			src.Named = at
			if strings.HasSuffix(written, "/") {
				src.Shape = slashedShape
				noteSlash(f, entry, src)
			}
		}
	}
}

func noteSlash(f settings.File, entry *tree.Node, src *driver.Source) {
	if !slices.ContainsFunc(f.Scan(src), func(c driver.Candidate) bool { return c.Flat }) {
		return
	}
	f.AddNote(entry.Span, driver.Note{
		Rule: rule.SettingsShape, Impact: driver.Alters,
		Effect: message.New("give every flat .md file here the ID %s", text.Quote(filepath.Base(src.Dir))),
		Cause:  message.New("the path ends in a slash"), Advice: message.New("Remove the slash."),
		Fixes: []change.Set{
			change.Guess(message.New("Remove the slash"), f.Path, text.Edit{
				Span: entry.Span, New: tree.QuoteJSON(strings.TrimRight(entry.Text, "/")),
			}),
		},
	})
}

func missingSource(f settings.File, entry *tree.Node, dir string, layer driver.Layer) driver.Note {
	note := driver.Note{
		Rule: rule.SourceMissing, Impact: driver.Alters, Effect: message.New("find no skills here"),
		Cause: message.New("%s does not exist", f.PathOf(dir)), Advice: message.New("Correct the path, or remove it."),
	}
	relative := layer == driver.ProjectLayer && !filepath.IsAbs(entry.Text)
	nextToSettings := filepath.Join(filepath.Dir(f.Path), entry.Text)
	switch {
	case f.View.Exists(dir):
		note.Cause = message.New("%s is a file, and a source is a folder", f.PathOf(dir))
		note.Advice = message.New("Name its folder.")
	case layer == driver.UserLayer || strings.Contains(entry.Text, "{") || relative && f.Layer != driver.ProjectLayer:
		note.Impact, note.Advice = driver.Advice, message.Message{} // it may well exist on another machine, or in another project
	case relative && f.View.IsFolder(nextToSettings):
		note.Advice = message.New("A relative path starts at the launch folder, not at this file.")
		if rel, ok := files.Below(f.Launch, nextToSettings); ok {
			note.Fixes = []change.Set{
				change.Guess(message.New("Change to ./%s", rel), f.Path, text.Edit{Span: entry.Span, New: tree.QuoteJSON("./" + rel)}),
			}
		} else {
			note.Impact = driver.Advice // it is right for a launch from the file's own folder
		}
	}
	return note
}
