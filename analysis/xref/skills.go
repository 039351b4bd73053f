package xref

import (
	"path/filepath"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// BaseName returns the name of a skill's folder, or of its flat file.
func BaseName(s *resolve.Skill) string {
	if s.Flat {
		return strings.TrimSuffix(filepath.Base(s.Path), ".md")
	}
	return filepath.Base(s.Dir)
}

// SkillIn returns the skill of which a path is the file or the folder.
func SkillIn(snapshot *workspace.Snapshot, path string) (*resolve.Skill, bool) {
	if snapshot.View.IsFolder(path) {
		path = files.Child(path, skill.FileName)
	}
	if !snapshot.View.IsFile(path) {
		return nil, false
	}
	return snapshot.Skill(path)
}

// Declaration returns where a skill file gives its name.
func Declaration(snapshot *workspace.Snapshot, path string) paths.Target {
	return paths.Target{Path: path, Span: resolve.Document(snapshot.View.Read(path)).ValueSpan("name")}
}

// listedSkillAt returns the skill whose folder a manifest or a marketplace names
// at an offset, and where the folder's own name is.
func listedSkillAt(snapshot *workspace.Snapshot, path string, offset int) (*resolve.Skill, text.Span, bool) {
	for _, p := range PartPaths(snapshot, path) {
		if !p.isComponent || !p.Span.Touches(offset) {
			continue
		}
		s, ok := snapshot.Skill(files.Child(p.To, skill.FileName))
		name := filepath.Base(p.To)
		if at := strings.LastIndex(p.Span.In(snapshot.View.Read(path).Text), name); ok && at >= 0 && snapshot.View.IsFile(s.Path) {
			return s, text.Span{Start: p.Span.Start + at, End: p.Span.Start + at + len(name)}, true
		}
	}
	return nil, text.Span{}, false
}

// SkillAt returns the skill that is named or mentioned at an offset. A skill
// without a name is named by its first line.
func SkillAt(snapshot *workspace.Snapshot, path string, offset int) (*resolve.Skill, text.Span, bool) {
	if s, ok := snapshot.Skill(path); ok {
		name, named := s.Doc.Front.Root.Pair("name")
		if named && name.Span().Touches(offset) {
			return s, s.Doc.ValueSpan("name"), true
		}
		if s.Doc.Front.Found && s.Doc.Anchor().Touches(offset) {
			return s, s.Doc.Anchor(), true
		}
	}
	if m, ok := MentionAt(snapshot, path, offset); ok && m.Winner.Path != "" {
		s, ok := snapshot.Skill(m.Winner.Path)
		return s, m.Span, ok
	}
	return listedSkillAt(snapshot, path, offset)
}

// NamedPath returns the folder or flat file that is named after a skill.
func NamedPath(s *resolve.Skill) string {
	if s.Flat {
		return s.Path
	}
	return s.Dir
}
