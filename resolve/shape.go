package resolve

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/skill"
)

// shape says which files in a source a runtime takes for skills.
type shape struct {
	depth          int      // how many folders may lie between the source and the file
	flat           bool     // NAME.md directly in the source counts
	otherMains     []string // what stands in for a missing SKILL.md, by falling priority
	root           rootFile
	nested         bool     // a skill inside a skill counts
	prefixes       string   // first characters of names that are passed over
	ignored        []string // names that are passed over
	realRootName   bool     // a SKILL.md directly in a linked source is named after the link's target
	commands       bool     // every .md at any depth is a slash command: a rival to skills, but not checked as one
	flatNamedByDir bool     // a flat file is named after the source
	noLinkedEntries,
	noLinkedMain bool
}

// rootFile is what a SKILL.md directly in a source does.
type rootFile int

const (
	rootIgnored rootFile = iota
	rootLoads
	rootHidesTheRest
)

func isMain(path string) bool { return strings.EqualFold(filepath.Base(path), skill.FileName) }

// isFlat reports whether a skill file stands for itself, not for its folder.
func isFlat(path string) bool { return !isMain(path) }

// candidate is a file that a runtime would try to load.
type candidate struct {
	path string
	stem string // the name of its folder, or its own without ".md"
	flat bool

	command bool
	top     bool        // it is the SKILL.md directly in its source
	fetched *files.File // if set, path is a URL
}

func candidateAt(path string) candidate {
	if isFlat(path) {
		return candidate{path: path, stem: strings.TrimSuffix(filepath.Base(path), ".md"), flat: true}
	}
	return candidate{path: path, stem: filepath.Base(files.Parent(path))}
}

// main returns the file that makes a folder a skill.
func (s *shape) main(entries []files.Entry) (string, bool) {
	for _, name := range append([]string{skill.FileName}, s.otherMains...) {
		if e, ok := files.Find(entries, name); ok && e.Kind != files.Folder && (!e.Link || !s.noLinkedMain) {
			return name, true
		}
	}
	return "", false
}

// passesOver returns why the runtime does not look at an entry, or "".
func (s *shape) passesOver(e files.Entry) string {
	switch {
	case strings.Contains(s.prefixes, e.Name[:1]):
		return fmt.Sprintf("it passes over names that start with %q", e.Name[:1])
	case slices.Contains(s.ignored, e.Name):
		return "it passes over " + e.Name
	case e.Link && s.noLinkedEntries:
		return e.Name + " is a symbolic link, and it follows none here"
	default:
		return ""
	}
}
