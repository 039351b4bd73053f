package publish

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/skill"
	"skillsp/internal/workspace"
	"skillsp/resolve"
)

// Layout is where SKILL.md sits in an archive.
type Layout string

// The layouts.
const (
	InFolder Layout = "folder"
	AtRoot   Layout = "root"
)

// Order says how to pack.
type Order struct {
	Layout   Layout // "" for that of the judging runtimes
	ToClaude bool   // apply the rules of claude.ai and the Skills API
	Output   string
}

// Package is a packed skill. It may be used if nothing refuses it and its check has no error.
type Package struct {
	Data     []byte
	Files    int
	Layout   Layout
	LeftOut  []string
	Refusals []string // sentences
	Cautions []string // sentences

	Dir      string             // of the skill
	Unpacked workspace.Unpacked // as its user will have it, below the name of Dir
}

// Pack packs the skill in a folder.
func Pack(snapshot *workspace.Snapshot, dir string, order Order) (Package, error) {
	s, err := skillIn(snapshot, dir)
	if err != nil {
		return Package{}, err
	}
	b := gather(snapshot.View, s.Dir, snapshot.View.Real(order.Output))
	leftOut, outside := b.lostReferences(s)
	p := Package{Files: len(b.members), Layout: order.Layout, LeftOut: b.leftOut, Refusals: slices.Concat(b.refusals, leftOut, outside), Dir: s.Dir}
	var judges []string
	for _, v := range s.Verdicts {
		if judges = append(judges, v.Runtime.Name); !v.Runtime.Has(resolve.UnpacksAtRoot) && p.Layout == "" {
			p.Layout = InFolder
		}
	}
	switch {
	case p.Layout == "" && order.ToClaude:
		p.Layout = InFolder
	case p.Layout == "":
		p.Layout = AtRoot
	}
	if p.Layout == AtRoot && len(s.Judges(resolve.UnpacksAtRoot)) > 0 {
		p.Cautions = append(p.Cautions, "To update the description of a skill that is uploaded already, Nexent needs --layout folder.")
	}

	// The check is always of the folder, so that the skill keeps its name.
	data, size, err := archive.Write(filepath.Base(s.Dir), b.members)
	if err != nil {
		return p, err
	}
	entries, err := archive.Read(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return p, err
	}
	if order.ToClaude {
		judges = append(judges, "spec")
		p.checkUpload(s, b, size)
	}
	if p.Data, p.Unpacked = data, snapshot.Unpack(s.Path, entries, judges); p.Layout == AtRoot {
		p.Data, _, err = archive.Write("", b.members)
	}
	return p, err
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
	return nil, fmt.Errorf("it is not a folder with a %s in it", skill.FileName)
}
