package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/skill"
)

func isMain(path string) bool { return strings.EqualFold(filepath.Base(path), skill.FileName) }

// isFlat reports whether a skill is a single file, such as NAME.md, not a folder with a SKILL.md.
func isFlat(path string) bool { return !isMain(path) }

func candidateAt(path string) driver.Candidate {
	if isFlat(path) {
		return driver.Candidate{Path: path, Stem: strings.TrimSuffix(filepath.Base(path), ".md"), Flat: true}
	}
	return driver.Candidate{Path: path, Stem: filepath.Base(files.Parent(path))}
}

// mainOf returns the file that makes a folder a skill.
func mainOf(s *driver.Shape, entries []files.Entry) (string, bool) {
	for _, name := range append([]string{skill.FileName}, s.OtherMains...) {
		if e, ok := files.Find(entries, name); ok && e.Kind != files.Folder && (!e.Link || !s.NoLinkedMain) {
			return name, true
		}
	}
	return "", false
}

// passesOver reports whether the runtime does not look at an entry.
func passesOver(s *driver.Shape, e files.Entry) bool {
	return strings.Contains(s.Prefixes, e.Name[:1]) || slices.Contains(s.Ignored, e.Name) || e.Link && s.NoLinkedEntries
}

// whyPassedOver says why passesOver is true for an entry.
func whyPassedOver(s *driver.Shape, e files.Entry) message.Message {
	switch {
	case strings.Contains(s.Prefixes, e.Name[:1]):
		return message.New("it skips names that start with %q", e.Name[:1])
	case slices.Contains(s.Ignored, e.Name):
		return message.New("it skips %s", e.Name)
	default:
		return message.New("%s is a symbolic link, and it does not follow links here", e.Name)
	}
}
