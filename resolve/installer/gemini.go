package installer

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/runtimes/gemini"
	"skillsp/schema/skill"
)

// Gemini is gemini skills install, modelled on version 0.72.0. It installs every skill that it finds, and takes no
// name. It meets them in no fixed order, so any of several skills with one name may stay.
var Gemini = &Installer{
	Title:      geminiTitle,
	Find:       findForGemini,
	Selects:    func(Skill, string) bool { return false },
	LosesLinks: true,
}

const geminiTitle = "gemini skills install"

func findForGemini(v *files.View, r Request) []Skill {
	s := search{Request: r, view: v}
	shape := gemini.Runtime.Shape
	dirs := []string{r.Dir}
	for _, entry := range s.subfolders(r.Dir) {
		if !strings.HasPrefix(entry.Name, shape.Prefixes) && !slices.Contains(shape.Ignored, entry.Name) {
			dirs = append(dirs, files.Child(r.Dir, entry.Name))
		}
	}
	for _, dir := range dirs {
		if file := files.Child(dir, skill.FileName); s.has(file) {
			h := readHeader(v, file, geminiTitle, parseForGemini)
			s.found = append(s.found, Skill{File: file, Name: h.name, Folder: h.name, Dropped: h.dropped, Span: h.span})
		}
	}
	markSameNames(s.found, nil)
	return s.found
}

func parseForGemini(doc *skill.Document) header {
	fields, ok := gemini.Parse(doc.Text, tree.StrictYAML)
	switch {
	case !ok:
		return noFrontmatter(doc)
	case fields.Get("name").Str() == "":
		return missing(doc, "name")
	case !fields.Get("description").Is(tree.String):
		return missing(doc, "description")
	}
	return header{name: frontmatter.ReservedToHyphens.Replace(fields.Get("name").Text)}
}
