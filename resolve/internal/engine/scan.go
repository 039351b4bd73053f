package engine

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/parallel"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/skill"
)

// maxScanned is the largest number of folders that a scan of one source enters.
const maxScanned = 50_000

type scanKey struct {
	dir   string
	shape *driver.Shape
}

// candidatesOf returns the files of a source in the order of their paths.
func candidatesOf(src *driver.Source, view *files.View) []driver.Candidate {
	if src.Remote != nil {
		return downloaded(src.Remote)
	}
	if src.Inline != nil {
		return []driver.Candidate{{Path: src.Dir, Stem: src.Dir[strings.LastIndex(src.Dir, "#")+1:], Flat: true, Command: true}}
	}
	if src.Uninstalled != "" && src.Shape.Commands {
		command := candidateAt(src.Uninstalled)
		command.Command = true
		return []driver.Candidate{command}
	}
	if src.Uninstalled != "" {
		if _, refused := refusalOf(src, view, src.Uninstalled); refused {
			return nil
		}
		return []driver.Candidate{candidateAt(src.Uninstalled)}
	}
	s := scanner{Shape: src.Shape, view: view}
	return s.search(src.Dir)
}

// keptCandidatesOf is candidatesOf for a source that may be asked about many times.
func keptCandidatesOf(src *driver.Source, view *files.View) []driver.Candidate {
	if src.Remote != nil || src.Inline != nil || src.Uninstalled != "" {
		return candidatesOf(src, view)
	}
	return memo.Of(view.Layout, scanKey{src.Dir, src.Shape}, func() []driver.Candidate { return candidatesOf(src, view) })
}

// candidatesToward is like candidatesOf. It returns only one file, and enters only the folders on the way there.
func candidatesToward(src *driver.Source, view *files.View, path string) (found []driver.Candidate) {
	switch {
	case src.Remote != nil || src.Inline != nil:
	case src.Uninstalled != "":
		found = candidatesOf(src, view)
	case files.Within(src.Dir, path):
		s := scanner{Shape: src.Shape, view: view, toward: path}
		found = s.search(src.Dir)
	}
	return slices.DeleteFunc(found, func(c driver.Candidate) bool { return c.Path != path })
}

type scanner struct {
	*driver.Shape
	view    *files.View
	toward  string // if set, the only file that matters
	scanned int
	aliases map[string]int // how often each real folder was entered through a link
	found   []driver.Candidate
}

func (s *scanner) search(dir string) []driver.Candidate {
	switch {
	case (s.Commands || s.Subagents) && s.view.IsFile(dir) && strings.HasSuffix(dir, ".md"):
		c := candidateAt(dir)
		c.Command, c.Subagent = s.Commands, s.Subagents
		s.found = append(s.found, c)
	case !s.view.IsFolder(dir):
	case s.Commands && !s.Flat || s.Subagents:
		s.scanCommands(dir, "", nil)
	default:
		s.scan(dir, nil)
	}
	slices.SortFunc(s.found, func(a, b driver.Candidate) int { return strings.Compare(a.Path, b.Path) })
	return s.found
}

// onPath returns the entries of dir that may lead to a file that matters.
func (s *scanner) onPath(dir string, entries []files.Entry) []files.Entry {
	if s.toward == "" {
		return entries
	}
	rel, _ := files.Below(dir, s.toward)
	name, _, _ := strings.Cut(rel, "/")
	if e, ok := files.Find(entries, name); ok {
		return []files.Entry{e}
	}
	return nil
}

// enters reports whether the scan goes into dir, which is below the given real folders.
func (s *scanner) enters(dir, resolved string, above []string) bool {
	s.scanned++
	if s.scanned > maxScanned || slices.Contains(above, resolved) {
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

// scan looks into dir, which is below the given real folders.
func (s *scanner) scan(dir string, above []string) {
	resolved := s.view.Real(dir)
	if !s.enters(dir, resolved, above) {
		return
	}
	entries, _ := s.view.List(dir) // the walk reports a folder that cannot be read
	top := len(above) == 0
	if main, ok := mainOf(s.Shape, entries); ok && (!top || s.Root != driver.RootIgnored) {
		stem := filepath.Base(dir)
		if top && s.RealRootName {
			stem = filepath.Base(resolved)
		}
		s.found = append(s.found, driver.Candidate{Path: files.Child(dir, main), Stem: stem, Top: top, Command: s.Commands})
		if top && s.Root == driver.RootHidesTheRest || !top && !s.Nested {
			return
		}
	}
	if top && s.toward == "" {
		s.listAhead(dir, entries)
	}
	for _, e := range s.onPath(dir, entries) {
		switch {
		case passesOver(s.Shape, e):
		case e.Kind == files.Folder && len(above) < s.Depth:
			s.scan(files.Child(dir, e.Name), append(above, resolved))
		case top && s.isFlatSkill(e):
			stem := strings.TrimSuffix(e.Name, ".md")
			if s.FlatNamedByDir {
				stem = filepath.Base(dir)
			}
			s.found = append(s.found, driver.Candidate{Path: files.Child(dir, e.Name), Stem: stem, Flat: true, Command: s.Commands})
		}
	}
}

// isFlatSkill reports whether an entry directly in the source is a skill without a folder.
func (s *scanner) isFlatSkill(e files.Entry) bool {
	isMarkdown := e.Kind != files.Folder && strings.HasSuffix(e.Name, ".md")
	return s.Flat && isMarkdown && (e.Name != skill.FileName || s.Root == driver.RootIgnored)
}

// listAhead lists a source's folders in parallel, so that the view has them cached when the scan asks for
// them in order.
func (s *scanner) listAhead(dir string, entries []files.Entry) {
	parallel.Each(min(len(entries), maxScanned), func(i int) {
		if e := entries[i]; e.Kind == files.Folder && !passesOver(s.Shape, e) {
			_, _ = s.view.List(files.Child(dir, e.Name))
		}
	})
}

// scanCommands names each file by its path, as in ns:sub. Among commands, a SKILL.md represents
// its folder, and for the other files there.
func (s *scanner) scanCommands(dir, prefix string, above []string) {
	resolved := s.view.Real(dir)
	if !s.enters(dir, resolved, above) {
		return
	}
	entries, _ := s.view.List(dir)
	isFile := func(e files.Entry) bool { return e.Kind == files.Regular && strings.HasSuffix(e.Name, ".md") }
	main := slices.IndexFunc(entries, func(e files.Entry) bool { return s.Commands && isFile(e) && isMain(e.Name) })
	for _, e := range s.onPath(dir, entries) {
		path := files.Child(dir, e.Name)
		switch {
		case passesOver(s.Shape, e):
		case e.Kind == files.Folder && len(above) < s.Depth && (main < 0 || !s.StopsAtMain):
			s.scanCommands(path, prefix+e.Name+":", append(above, resolved))
		case main >= 0 && e == entries[main]:
			stem := cmp.Or(strings.TrimSuffix(prefix, ":"), filepath.Base(dir))
			s.found = append(s.found, driver.Candidate{Path: path, Stem: stem, Command: true})
		case main < 0 && isFile(e):
			stem := prefix + strings.TrimSuffix(e.Name, ".md")
			s.found = append(s.found, driver.Candidate{Path: path, Stem: stem, Flat: true, Command: s.Commands, Subagent: s.Subagents})
		}
	}
}
