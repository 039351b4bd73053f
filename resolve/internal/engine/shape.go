package engine

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/schema/skill"
)

// Shape says which files in a source a runtime takes for skills.
type Shape struct {
	Depth          int      // how many folders may lie between the source and the file
	Flat           bool     // NAME.md directly in the source counts
	OtherMains     []string // what stands in for a missing SKILL.md, by falling priority
	Root           rootFile
	Nested         bool     // a skill inside a skill counts
	Prefixes       string   // first characters of names that are passed over
	Ignored        []string // names that are passed over
	RealRootName   bool     // a SKILL.md directly in a linked source is named after the link's target
	Commands       bool     // its files are slash commands: every .md at any depth or, with Flat, those that would be skills
	StopsAtMain    bool     // among commands, a SKILL.md that the scan finds hides the folders beside it
	Subagents      bool     // every .md at any depth is a subagent
	FlatNamedByDir bool     // a flat file is named after the source
	NoLinkedEntries,
	NoLinkedMain bool
}

// rootFile is what a SKILL.md directly in a source does.
type rootFile int

// What a runtime may make of it.
const (
	rootIgnored rootFile = iota
	RootLoads
	RootHidesTheRest
)

func isMain(path string) bool { return strings.EqualFold(filepath.Base(path), skill.FileName) }

// isFlat reports whether a skill file stands for itself, not for its folder.
func isFlat(path string) bool { return !isMain(path) }

// Candidate is a file that a runtime would try to load.
type Candidate struct {
	Path string
	Stem string // the name of its folder, or its own without ".md"
	Flat bool

	Command  bool
	Subagent bool
	Top      bool        // it is the SKILL.md directly in its source
	fetched  *files.File // if set, Path is a URL, or that of an inline command
}

func candidateAt(path string) Candidate {
	if isFlat(path) {
		return Candidate{Path: path, Stem: strings.TrimSuffix(filepath.Base(path), ".md"), Flat: true}
	}
	return Candidate{Path: path, Stem: filepath.Base(files.Parent(path))}
}

// main returns the file that makes a folder a skill.
func (s *Shape) main(entries []files.Entry) (string, bool) {
	for _, name := range append([]string{skill.FileName}, s.OtherMains...) {
		if e, ok := files.Find(entries, name); ok && e.Kind != files.Folder && (!e.Link || !s.NoLinkedMain) {
			return name, true
		}
	}
	return "", false
}

// passesOver returns why the runtime does not look at an entry, or "".
func (s *Shape) passesOver(e files.Entry) string {
	switch {
	case strings.Contains(s.Prefixes, e.Name[:1]):
		return fmt.Sprintf("it passes over names that start with %q", e.Name[:1])
	case slices.Contains(s.Ignored, e.Name):
		return "it passes over " + e.Name
	case e.Link && s.NoLinkedEntries:
		return e.Name + " is a symbolic link, and it follows none here"
	default:
		return ""
	}
}
