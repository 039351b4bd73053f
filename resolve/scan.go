package resolve

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/parallel"
	"skillsp/internal/skill"
)

// maxScanned bounds the folders of one source that are looked into.
const maxScanned = 50_000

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
	if top {
		s.listAhead(dir, entries)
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

// listAhead has the view list a source's folders on every core, before the scan asks for them in order.
func (s *scanner) listAhead(dir string, entries []files.Entry) {
	parallel.Each(min(len(entries), maxScanned), func(i int) {
		if e := entries[i]; e.Kind == files.Folder && s.passesOver(e) == "" {
			_, _ = s.view.List(files.Child(dir, e.Name))
		}
	})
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
