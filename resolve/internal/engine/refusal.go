package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// refusalOf says why a scan of the source does not find a file that is in it.
func refusalOf(src *driver.Source, view *files.View, path string) (driver.Note, bool) {
	note := driver.Note{Rule: rule.SkillNotFound, Impact: driver.Drops, Effect: message.New("not find this skill")}
	rel, _ := files.Below(src.Dir, path)
	names := strings.Split(rel, "/")
	dir, name := files.Parent(path), names[len(names)-1]
	if src.Uninstalled == "" {
		if blocked, ok := obstacleTo(src, view, names, note); ok {
			return blocked, true
		}
	}
	flat := isFlat(path)
	isUnwantedFlat := flat && (!src.Shape.Flat || len(names) > 1)
	isAtRoot := !flat && len(names) == 1
	isIgnoredRoot := isAtRoot && src.Shape.Root == driver.RootIgnored
	renameHidesOthers := isAtRoot && name != skill.FileName && len(hiddenByRoot(src, view, path)) > 0
	switch {
	case isUnwantedFlat || isIgnoredRoot || renameHidesOthers:
		note.Cause = message.New("a skill has to be a folder with a SKILL.md in it")
		note.Advice = message.New("Move the file into a folder of its own.")
		to := filepath.Join(dir, candidateAt(path).Stem, skill.FileName)
		wouldBeHidden := src.Shape.Root == driver.RootHidesTheRest && view.IsFile(files.Child(src.Dir, skill.FileName))
		if flat && !view.Exists(to) && !wouldBeHidden {
			target := message.Path{Full: to, Shown: files.Show(dir, to)}
			note.Advice = message.New("Move the file to %s.", target)
			note.Fixes = []change.Set{{Title: message.New("Move the file to %s", target), Moves: []change.Move{{From: path, To: to}}}}
		}
	case !flat && name != skill.FileName:
		note.Rule = rule.FileNameCase
		note.Cause = message.New("the file is named %s, and only SKILL.md counts", name)
		note.Advice = message.New("Rename it.")
		entries, _ := view.List(dir)
		if !slices.ContainsFunc(entries, func(e files.Entry) bool { return e.Name == skill.FileName }) {
			move := change.Move{From: path, To: files.Child(dir, skill.FileName)}
			note.Fixes = []change.Set{{Title: message.New("Rename the file to SKILL.md"), Moves: []change.Move{move}}}
		} else {
			note.Impact = driver.Advice
			note.Effect = message.New("load the SKILL.md next to this file instead")
			note.Advice = message.New("Merge the two files: a macOS or Windows disk can store only one of them.")
		}
	case src.Shape.NoLinkedMain && view.Stat(path).Link:
		note.Cause = message.New("SKILL.md is a symbolic link")
		note.Advice = message.New("Link the folder instead, or copy the file.")
	default:
		return driver.Note{}, false
	}
	return note, true
}

// obstacleTo says what stops a scan on its way down to a file.
func obstacleTo(src *driver.Source, view *files.View, names []string, note driver.Note) (driver.Note, bool) {
	dir := src.Dir
	for depth, name := range names {
		entries, _ := view.List(dir)
		entry, _ := files.Find(entries, name)
		entry.Name = name
		main, isSkill := mainOf(src.Shape, entries)
		last := depth == len(names)-1
		passedOver := passesOver(src.Shape, entry)
		switch {
		case last && isFlat(name) && !src.Shape.Flat && isSkill:
			return driver.Note{}, false // it would not load without that SKILL.md either
		case isSkill && depth == 0 && src.Shape.Root == driver.RootHidesTheRest:
			note.Cause = message.New("a SKILL.md directly in the source makes that the only skill there")
			note.Advice = message.New("Move that file into a folder of its own.")
			note.Related = []driver.Place{{Path: files.Child(dir, main), Label: message.New("hides the skills next to it")}}
		case last && depth > 0:
			return driver.Note{}, false
		case isSkill && (depth > 0 || src.Shape.Depth == 0 && !last) && !src.Shape.Nested:
			// Further down it is an example, a template or a part of the outer skill.
			note.Impact = driver.Advice
			note.Cause = message.New("it is inside the skill %s", filepath.Base(dir))
			note.Advice = message.New("To make it load, move it next to that skill.")
			if depth == 0 {
				note.Advice = message.New("To make it load, list its folder under skills too.")
			}
			isDirectlyInside := depth == len(names)-2
			if isDirectlyInside {
				note.Impact = driver.Alters
			}
			if givesPath(view, files.Child(dir, main), filepath.Join(src.Dir, filepath.Join(names...))) {
				note.Impact = driver.Remark
				note.Advice = message.New("That skill refers the model to this file, so it does not need to load by itself.")
			}
		case passedOver && entry.Link && src.Shape.NoLinkedMain:
			note.Cause = whyPassedOver(src.Shape, entry)
			note.Advice = message.New("Replace the link with a copy.")
		case passedOver && entry.Link:
			note.Evidence = driver.Inferred
			note.Cause = whyPassedOver(src.Shape, entry)
			note.Advice = message.New("Copy it, or link only the SKILL.md.")
		case passedOver:
			note.Impact = driver.Advice
			note.Cause = whyPassedOver(src.Shape, entry)
		case !last && depth >= src.Shape.Depth:
			note.Cause = message.New("it is more than %s deep in %s", message.Count(src.Shape.Depth, "folder"), filepath.Base(src.Dir))
			note.Advice = message.New("Move its folder up.")
			if src.Picked {
				note.Impact = driver.Advice
				note.Advice = message.New("The plugin lists other skills under skills; add this one if it should load.")
			}
		default:
			dir = files.Child(dir, name)
			continue
		}
		return note, true
	}
	return driver.Note{}, false
}
