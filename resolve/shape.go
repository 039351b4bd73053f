package resolve

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/skill"
	"skillsp/internal/text"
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

// maxScanned bounds the folders of one source that are looked into.
const maxScanned = 50_000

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

type scanKey struct {
	dir   string
	shape *shape
}

// candidates returns the files of a source in the order of their paths.
func (src *source) candidates(view *files.View) []candidate {
	if src.remote != nil {
		return downloaded(src.remote)
	}
	if src.guest != "" {
		if _, refused := src.refusal(view, src.guest); refused {
			return nil
		}
		return []candidate{candidateAt(src.guest)}
	}
	return memo.Of(view.Layout, scanKey{src.dir, src.shape}, func() []candidate {
		s := scanner{shape: src.shape, view: view}
		switch {
		case !view.IsFolder(src.dir):
		case s.commands:
			s.scanCommands(src.dir, "", nil)
		default:
			s.scan(src.dir, nil)
		}
		slices.SortFunc(s.found, func(a, b candidate) int { return strings.Compare(a.path, b.path) })
		return s.found
	})
}

type scanner struct {
	*shape
	view    *files.View
	scanned int
	aliases map[string]int // how often each real folder was entered through a link
	found   []candidate
}

// enters reports whether the scan goes into dir, which lies below the given real folders.
func (s *scanner) enters(dir, resolved string, above []string) bool {
	if s.scanned++; s.scanned > maxScanned || slices.Contains(above, resolved) {
		return false
	}
	if dir == resolved {
		return true
	}
	if s.aliases == nil {
		s.aliases = map[string]int{}
	}
	s.aliases[resolved]++
	return s.aliases[resolved] <= files.MaxAliases
}

// scan looks into dir, which lies below the given real folders.
func (s *scanner) scan(dir string, above []string) {
	resolved := s.view.Real(dir)
	if !s.enters(dir, resolved, above) {
		return
	}
	entries, _ := s.view.List(dir) // the walk reports a folder that cannot be read
	top := len(above) == 0
	if main, ok := s.main(entries); ok && (!top || s.root != rootIgnored) {
		stem := filepath.Base(dir)
		if top && s.realRootName {
			stem = filepath.Base(resolved)
		}
		s.found = append(s.found, candidate{path: files.Child(dir, main), stem: stem, top: top})
		if top && s.root == rootHidesTheRest || !top && !s.nested {
			return
		}
	}
	for _, e := range entries {
		switch {
		case s.passesOver(e) != "":
		case e.Kind == files.Folder && len(above) < s.depth:
			s.scan(files.Child(dir, e.Name), append(above, resolved))
		case e.Kind != files.Folder && top && s.flat && strings.HasSuffix(e.Name, ".md") && (e.Name != skill.FileName || s.root == rootIgnored):
			stem := strings.TrimSuffix(e.Name, ".md")
			if s.flatNamedByDir {
				stem = filepath.Base(dir)
			}
			s.found = append(s.found, candidate{path: files.Child(dir, e.Name), stem: stem, flat: true})
		}
	}
}

// scanCommands names each file by its path, as in ns:sub. A SKILL.md stands for
// its folder, and for the other files there.
func (s *scanner) scanCommands(dir, prefix string, above []string) {
	resolved := s.view.Real(dir)
	if !s.enters(dir, resolved, above) {
		return
	}
	entries, _ := s.view.List(dir)
	isFile := func(e files.Entry) bool { return e.Kind == files.Regular && strings.HasSuffix(e.Name, ".md") }
	main := slices.IndexFunc(entries, func(e files.Entry) bool { return isFile(e) && isMain(e.Name) })
	for i, e := range entries {
		switch path := files.Child(dir, e.Name); {
		case s.passesOver(e) != "":
		case e.Kind == files.Folder && len(above) < s.depth:
			s.scanCommands(path, prefix+e.Name+":", append(above, resolved))
		case i == main:
			s.found = append(s.found, candidate{path: path, stem: cmp.Or(strings.TrimSuffix(prefix, ":"), filepath.Base(dir)), command: true})
		case main < 0 && isFile(e):
			s.found = append(s.found, candidate{path: path, stem: prefix + strings.TrimSuffix(e.Name, ".md"), flat: true, command: true})
		}
	}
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

// refusal says why a scan of the source does not find a file that lies in it.
func (src *source) refusal(view *files.View, path string) (Note, bool) {
	note := Note{Kind: "skill-not-found", Impact: Drops, Effect: "not find this skill"}
	rel, _ := files.Below(src.dir, path)
	names := strings.Split(rel, "/")
	dir, name := files.Parent(path), names[len(names)-1]
	if src.guest == "" {
		if blocked, ok := src.blockage(view, names, note); ok {
			return blocked, true
		}
	}
	switch flat := isFlat(path); {
	case flat && (!src.shape.flat || len(names) > 1), !flat && len(names) == 1 && src.shape.root == rootIgnored:
		note.Cause, note.Advice = "a skill has to be a folder with a SKILL.md in it", "Move the file into a folder of its own."
		if to := filepath.Join(dir, candidateAt(path).stem, skill.FileName); flat && !view.Exists(to) {
			note.Advice = "Move the file to " + files.Show(dir, to) + "."
			note.Fixes = []change.Set{{Title: "Move the file to " + files.Show(dir, to), Moves: []change.Move{{From: path, To: to}}}}
		}
	case !flat && name != skill.FileName:
		note.Kind, note.Cause, note.Advice = "file-name-case", "the file is named "+name+", and only SKILL.md counts", "Rename it."
		if entries, _ := view.List(dir); !slices.ContainsFunc(entries, func(e files.Entry) bool { return e.Name == skill.FileName }) {
			note.Fixes = []change.Set{{Title: "Rename the file to SKILL.md", Moves: []change.Move{{From: path, To: files.Child(dir, skill.FileName)}}}}
		}
	case src.shape.noLinkedMain && view.Stat(path).Link:
		note.Cause, note.Advice = "SKILL.md is a symbolic link", "Link the folder instead, or copy the file."
	default:
		return Note{}, false
	}
	return note, true
}

// blockage says what stops a scan on its way down to a file.
func (src *source) blockage(view *files.View, names []string, note Note) (Note, bool) {
	dir := src.dir
	for depth, name := range names {
		entries, _ := view.List(dir)
		entry, _ := files.Find(entries, name)
		entry.Name = name
		main, isSkill := src.shape.main(entries)
		last := depth == len(names)-1
		switch why := src.shape.passesOver(entry); {
		case isSkill && depth == 0 && src.shape.root == rootHidesTheRest:
			note.Cause, note.Advice = "a SKILL.md directly in the source makes that the only skill there", "Move it into a folder of its own."
			note.Related = []Place{{Path: files.Child(dir, main), Label: "hides its neighbours"}}
		case last && depth > 0:
			return Note{}, false
		case isSkill && (depth > 0 || src.shape.depth == 0 && !last) && !src.shape.nested:
			// It may be an example that the outer skill bundles.
			note.Impact, note.Cause, note.Advice = Alters, "it lies inside the skill "+filepath.Base(dir), "To have it load, move it beside that skill."
		case why != "" && entry.Link:
			note.Evidence, note.Cause, note.Advice = Inferred, why, "Copy it, or link only the SKILL.md."
		case why != "":
			note.Impact, note.Cause = Advice, why
		case !last && depth >= src.shape.depth:
			note.Cause = "it lies more than " + text.Count(src.shape.depth, "folder") + " deep in " + filepath.Base(src.dir)
			note.Advice = "Move its folder up."
		default:
			dir = files.Child(dir, name)
			continue
		}
		return note, true
	}
	return Note{}, false
}
