package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/skill"
)

// This file gives verdicts on what is in the place of a skill's folder, but has no SKILL.md to judge.

// NonSkill returns the verdicts on a dead link, an archive or a folder that is directly in a source. The caller
// knows that a folder contains no skill. If no runtime is named, the place decides who judges, as it does for a skill.
func (s *Site) NonSkill(path string, named []*Runtime) (verdicts []*Verdict) {
	note, ok := whyNoSkill(s.View, path)
	if !ok || !s.isSourceFolder(files.Parent(path)) {
		return nil
	}
	if len(named) == 0 {
		named = s.judges(&Judged{Path: files.Child(path, skill.FileName), Dir: path, Site: s, View: s.View})
	}
	c := driver.Candidate{Path: path, Stem: filepath.Base(path)}
	if archive.Is(path) {
		c.Stem = strings.TrimSuffix(c.Stem, filepath.Ext(path))
	}
	for _, r := range named {
		j := s.judgeFor(r)
		if r.IsFormat() || j.setup.sourceOf(path) != nil {
			v := j.unopenedAs(c, j.setup.folderLabel(files.Parent(path)), note)
			v.nonSkill = true
			verdicts = append(verdicts, v)
		}
	}
	return verdicts
}

// IsNonSkill reports whether the verdict is one of NonSkill, so that there is no text to check.
func (v *Verdict) IsNonSkill() bool { return v.nonSkill }

func whyNoSkill(view *files.View, path string) (note driver.Note, ok bool) {
	switch {
	case view.IsDeadLink(path):
		note.Cause, note.Advice = deadLinkCause(view, path), message.New("Point the link at the skill's folder, or remove it.")
	case view.IsFolder(path):
		note.Cause, note.Advice = message.New("the folder has no SKILL.md"), message.New("Add a SKILL.md, or give the skill's main file that name.")
	case view.IsFile(path) && archive.Is(path):
		note.Cause, note.Advice = message.New("it is an archive, and a skill has to be a folder"), message.New("Unpack it there.")
	default:
		return note, false
	}
	return note, true
}

func deadLinkCause(view *files.View, link string) message.Message {
	return message.New("it is a link to %s, which does not exist", text.Quote(view.Target(link)))
}

// DeadSources returns a clause for each link to nothing that stands for a whole folder of skills.
func (s *Site) DeadSources() (clauses []message.Message) {
	var links []string
	for dir := range s.sourceFolders() {
		for _, path := range []string{dir, files.Parent(dir)} {
			if filepath.IsAbs(path) && s.View.IsDeadLink(path) {
				links = append(links, path)
			}
		}
	}
	slices.Sort(links)
	for _, link := range slices.Compact(links) {
		clauses = append(clauses, message.New("no skill loads from %s: %s", s.PathOf(link), deadLinkCause(s.View, link)))
	}
	return clauses
}
