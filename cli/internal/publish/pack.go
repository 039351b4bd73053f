package publish

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Layout is where SKILL.md is in an archive.
type Layout string

// The layouts.
const (
	InFolder Layout = "folder"
	AtRoot   Layout = "root"
)

// Options say how to pack.
type Options struct {
	Layout   Layout // "" for the layout that the chosen runtimes expect
	ToClaude bool   // apply the rules of claude.ai and the Skills API
	Output   string
	Allowed  []string // the real paths of the files that may be published although they contain a key
}

// Package is a packed skill. It may be used if there are no refusals and its check finds no error.
type Package struct {
	Data     []byte
	Files    int
	Layout   Layout
	LeftOut  []string
	Refusals []message.Message // sentences
	Warnings []message.Message // sentences

	Dir      string             // of the skill
	Unpacked workspace.Unpacked // the skill as its user will have it, in a folder with Dir's base name
}

// Pack packs the skill in a folder.
func Pack(snapshot *workspace.Snapshot, dir string, options Options) (Package, error) {
	s, err := skillIn(snapshot, dir)
	if err != nil {
		return Package{}, err
	}
	b := gather(snapshot.View, snapshot.GitUser(), s.Path, s.Dir)
	if err := b.checkOutput(snapshot.View, s.Path, options.Output); err != nil {
		return Package{}, err
	}
	b.vet(snapshot.View, options.Allowed)
	leftOut, outside := b.lostReferences(s)
	p := Package{
		Files: len(b.members), Layout: options.Layout, LeftOut: b.leftOut, Dir: s.Dir,
		Refusals: slices.Concat(b.refusals, leftOut, outside), Warnings: b.cautions,
	}
	for _, name := range b.archives {
		if snapshot.View.Real(filepath.Join(s.Dir, name)) != snapshot.View.Real(options.Output) {
			p.Warnings = append(p.Warnings, message.New("%s is left out, because it is an earlier archive of this skill.", b.pathOf(name)))
		}
	}
	if main := filepath.Base(s.Path); b.omits(main) {
		p.Refusals = append(p.Refusals,
			message.New("%s itself is left out. Track it with git add --force, or change the pattern that ignores it.", b.pathOf(main)))
	}
	p.Refusals = append(p.Refusals, unintendedNames(s)...)
	var judges []string
	for _, v := range s.Verdicts {
		judges = append(judges, v.Runtime.Name)
		if !v.Runtime.UnpacksAtRoot() && p.Layout == "" {
			p.Layout = InFolder
		}
	}
	switch {
	case p.Layout == "" && options.ToClaude:
		p.Layout = InFolder
	case p.Layout == "":
		p.Layout = AtRoot
	}
	if p.Layout == AtRoot && len(s.JudgesThat((*resolve.Runtime).UnpacksAtRoot)) > 0 {
		p.Warnings = append(p.Warnings, message.New("To update the description of a skill that is already uploaded, Nexent needs --layout folder."))
	}

	// The check always uses the folder layout, so that the skill keeps its name.
	data, size, err := archive.Write(snapshot.View, filepath.Base(s.Dir), b.members)
	if err != nil {
		return p, err
	}
	entries, err := archive.Read(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return p, err
	}
	if options.ToClaude {
		judges = append(judges, resolve.OpenFormat().Name)
		p.checkUpload(s, b, size)
	}
	p.Data = data
	p.Unpacked = snapshot.Unpack(s.Path, entries, judges)
	if p.Layout == AtRoot {
		p.Data, _, err = archive.Write(snapshot.View, "", b.members)
	}
	return p, err
}

// unintendedNames refuses a skill whose upload would succeed under a name that the author did not mean.
func unintendedNames(s *resolve.Skill) (refusals []message.Message) {
	name := s.Doc.Front.Root.Get("name")
	for _, v := range s.Verdicts {
		if v.Runtime.ReadsNameRaw() && v.Status != resolve.Skipped && name != nil && v.ID != name.Text {
			refusals = append(refusals, message.New(
				"%s would name this skill %s. Write the name once, alone after the colon, without quotes or a comment.",
				v.Runtime.Title, text.Excerpt(v.ID)))
		}
	}
	return refusals
}

func skillIn(snapshot *workspace.Snapshot, dir string) (*resolve.Skill, error) {
	if strings.EqualFold(filepath.Base(dir), skill.FileName) {
		dir = filepath.Dir(dir)
	}
	entries, _ := snapshot.View.List(dir)
	for _, e := range entries {
		if s, ok := snapshot.Skill(files.Child(dir, e.Name)); ok && strings.EqualFold(e.Name, skill.FileName) {
			return s, nil
		}
	}
	return nil, message.Errorf("it is not a folder with a %s in it", skill.FileName)
}
