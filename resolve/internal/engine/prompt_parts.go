package engine

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// Subagents and commands get verdicts as skills do. A command is a member of
// its runtime's table, since it shares IDs and the listing with skills.
// Subagents have a table of their own, under a twin of the runtime.

// nounOf says what a file is to its runtime.
func nounOf(c driver.Candidate) message.Message {
	switch {
	case c.Subagent:
		return message.New("subagent")
	case c.Command:
		return message.New("command")
	default:
		return driver.Noun
	}
}

// withNoun returns a message that names this kind of file wherever it has the argument driver.Noun.
func withNoun(c driver.Candidate, m message.Message) message.Message {
	return message.Map(m, func(arg message.Message) message.Message {
		if arg == driver.Noun {
			return nounOf(c)
		}
		return arg
	})
}

// tableOf returns the runtime whose table contains a kind of part, or nil.
func (r *Runtime) tableOf(kind driver.PartKind) *Runtime {
	switch kind {
	case driver.Subagent:
		return r.subagents
	case driver.Command:
		return r
	default:
		return nil
	}
}

// PartVerdict returns what its runtime does with a subagent or a command, as if
// its plugin were installed. For any other part it returns nil.
func (s *Site) PartVerdict(part Part) *Verdict {
	r := part.Runtime.tableOf(part.Kind)
	if r == nil {
		return nil
	}
	res := s.resolution(r)
	if v := res.verdictAt(part.Path); v != nil {
		return v
	}
	var container *driver.Source
	for _, src := range slices.Concat(append(res.setup.pluginsAt(part.Path), res.setup.Sources)...) {
		if !src.Shape.Commands && !src.Shape.Subagents || !files.Within(src.Dir, part.Path) {
			continue
		}
		container = src
		if src.Plugin != "" {
			if v := res.with(src).verdictAt(part.Path); v != nil {
				return v
			}
		}
	}
	if container != nil {
		return s.judgeFor(r).passedOver(container, part.Path)
	}
	for dir := range files.Upward(part.Path) {
		base := files.Parent(dir)
		if base == s.Launch {
			break
		}
		if filepath.Base(dir) == part.Runtime.model.Folder && part.Plugin == "" {
			return s.world.Site(base).PartVerdict(part)
		}
	}
	return nil
}

// listedVerdict returns the verdict on a skill or a command, which share a listing.
func (s *Site) listedVerdict(r *Runtime, path string) *Verdict {
	if filepath.Base(path) != skill.FileName {
		for _, part := range s.Parts(path, []*Runtime{r}) {
			if part.Kind != driver.Command {
				continue
			}
			if v := s.PartVerdict(part); v != nil {
				return v
			}
		}
	}
	return s.verdict(r, path)
}

// passedOver returns the verdict on a subagent or a command that the scan of its source does not find.
func (j judge) passedOver(src *driver.Source, path string) *Verdict {
	if src.Shape.Flat {
		return j.misplacedCommand(src, path)
	}
	view := j.site.View
	c := driver.Candidate{Subagent: src.Shape.Subagents, Command: src.Shape.Commands}
	for at := path; at != src.Dir && src.Shape.NoLinkedEntries; at = files.Parent(at) {
		if !view.Stat(at).Link {
			continue
		}
		note := driver.Note{
			Rule: rule.SkillNotFound, Impact: driver.Drops, Effect: message.New("not find this %s", nounOf(c)),
			Cause:  message.New("%s is a symbolic link, and it does not follow links in a plugin's %s", filepath.Base(at), filepath.Base(src.Dir)),
			Advice: message.New("Replace the link with a copy, or name the file in the manifest."),
		}
		if !files.Within(view.Real(src.Plugin), view.Real(at)) {
			// An install from git puts the content in place of such a link, or drops it.
			note.Impact = driver.Advice
			note.Effect = message.New("%s while the plugin runs from its source folder", note.Effect)
		}
		return j.unopened(path, j.setup.label(src), note)
	}
	cause := message.New("the scan of %s skips it", j.site.PathOf(src.Dir))
	v := j.unopened(path, j.setup.label(src), driver.Note{Cause: cause})
	v.draft.Notes = nil // it is a skill's own file, or a package's
	return v
}

// misplacedCommand is passedOver for commands that are laid out as skills are.
func (j judge) misplacedCommand(src *driver.Source, path string) *Verdict {
	view := j.site.View
	rel, _ := files.Below(src.Dir, path)
	names := strings.Split(rel, "/")
	mains := message.Or(append([]string{skill.FileName}, src.Shape.OtherMains...))
	note := driver.Note{
		Rule: rule.SkillNotFound, Impact: driver.Alters, Evidence: driver.Inferred, Effect: message.New("not find this command"),
		Cause:  message.New("a folder is one command, which is read from its %s", mains),
		Advice: message.New("Move the file up into %s.", filepath.Base(src.Dir)),
	}
	entries, _ := view.List(src.Dir)
	if entry, ok := files.Find(entries, names[0]); ok && passesOver(src.Shape, entry) {
		note.Cause = whyPassedOver(src.Shape, entry)
		note.Advice = message.New("Replace the link with a copy.")
		if !entry.Link {
			note.Impact, note.Advice = driver.Advice, message.Message{}
		}
	}
	if owner := j.site.runtimes.folderOwner(folders.KnownAt(src.Dir).Folder); owner != nil && owner != j.setup.runtime {
		note.Impact, note.Advice = driver.Advice, message.Message{} // it was laid out for that runtime
	}
	command := candidateAt(path)
	command.Command = true
	v := j.unopenedAs(command, j.setup.label(src), note)
	entries, _ = view.List(files.Child(src.Dir, names[0]))
	main, isCommandFolder := mainOf(src.Shape, entries)
	isNextToMain := isCommandFolder && rel != names[0]+"/"+main
	if isNextToMain || strings.EqualFold(filepath.Base(path), "README.md") {
		v.draft.Notes = nil // it was never meant as a command
	}
	return v
}

// isApart reports whether a draft is a command that cannot be named in the places that name skills.
func (d *draft) isApart() bool { return d.Summary.Command && d.setup.Model.SeparateCommands }

// PartSurvey returns the verdicts on the subagents, or on the commands, that a
// runtime finds here, as if the plugins that contain the given files were installed
// too. Built-in ones have no path. Commands are in the listing of skills.
func (s *Site) PartSurvey(r *Runtime, kind driver.PartKind, paths []string) Survey {
	twin := r.tableOf(kind)
	if twin == nil {
		return Survey{Runtime: r, Listing: func() Listing { return Listing{Runtime: r} }}
	}
	res := s.resolution(twin)
	var extra []*driver.Source
	seen := map[*driver.Source]bool{}
	installed := map[string]bool{}
	for _, src := range res.setup.Sources {
		installed[src.Dir] = true
	}
	for _, path := range slices.DeleteFunc(slices.Clone(paths), s.isDownloaded) {
		for _, sources := range res.setup.pluginsAt(path) {
			if len(sources) > 0 && !seen[sources[0]] && !installed[sources[0].Dir] && !res.contains(sources) {
				seen[sources[0]] = true
				extra = append(extra, sources...)
			}
		}
	}
	if extra != nil {
		members := append(res.setup.load(s.View, extra...), unreplaced(res.members, extra)...)
		res = &resolution{table: res.setup.settle(s.View, members, false), site: s}
	}
	verdicts := slices.DeleteFunc(res.verdicts(), func(v *Verdict) bool { return kind == driver.Command && !v.draft.Summary.Command })
	slices.SortStableFunc(verdicts, func(a, b *Verdict) int { return cmp.Or(strings.Compare(a.ID, b.ID), strings.Compare(a.Path, b.Path)) })
	return Survey{r, verdicts, res.listing}
}
