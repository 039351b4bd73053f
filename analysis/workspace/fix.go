package workspace

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"skillsp/analysis/finding"
	"skillsp/analysis/proof"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/text"
)

// One fix may uncover or overlap another, so fixing takes rounds.
const maxFixRounds = 10

// Fixed applies every safe fix to the files that allow accepts. It returns the
// snapshot after that, and the new texts by real path.
func (s *Snapshot) Fixed(paths []string, allow func(realPath string) bool) (*Snapshot, map[string]string) {
	all := map[string]string{}
	for range maxFixRounds {
		texts := s.fixOnce(s.CheckUncapped(paths).Findings, allow)
		if len(texts) == 0 {
			break
		}
		maps.Copy(all, texts)
		s = s.WithBuffers(texts)
	}
	return s, all
}

func (s *Snapshot) fixOnce(findings []finding.Finding, allow func(string) bool) map[string]string {
	var fixes []change.Set
	for _, f := range findings {
		if fix, ok := f.SafeFix(); ok && len(fix.Edits) > 0 {
			fixes = append(fixes, fix)
		}
	}
	return s.applyTogether(fixes, allow, proof.Verify)
}

// applyTogether returns the texts after those of the fixes that do not overlap. Each fix edits one file.
func (s *Snapshot) applyTogether(fixes []change.Set, allow func(string) bool, proven func(*files.View, ...change.Set) bool) map[string]string {
	edits := map[string][]text.Edit{}
	var chosen []change.Set
	// The edits of a file are kept in order, so only the next one can be in the way.
	blocked := func(e change.Edit) bool {
		path := s.View.Real(e.Path)
		i := sort.Search(len(edits[path]), func(i int) bool { return edits[path][i].End >= e.Start })
		return !allow(path) || i < len(edits[path]) && edits[path][i].Start <= e.End
	}
	for _, fix := range fixes {
		if !slices.ContainsFunc(fix.Edits, blocked) {
			chosen = append(chosen, fix)
			for _, e := range fix.Edits {
				path := s.View.Real(e.Path)
				at := sort.Search(len(edits[path]), func(i int) bool { return edits[path][i].Start > e.Start })
				edits[path] = slices.Insert(edits[path], at, e.Edit)
			}
		}
	}
	// Each fix is proven alone. If a file's fixes are not proven together, it gets one in each round.
	byFile := map[string][]change.Set{}
	for _, fix := range chosen {
		path := s.View.Real(fix.Edits[0].Path)
		byFile[path] = append(byFile[path], fix)
	}
	texts := map[string]string{}
	for path, fixes := range byFile {
		if s.View.Read(path).Err != nil {
			continue // it has changed since it was checked
		}
		if len(fixes) > 1 && !proven(s.View, fixes...) {
			fixes = fixes[:1]
			if !proven(s.View, fixes...) {
				continue
			}
		}
		var list []text.Edit
		for _, fix := range fixes {
			for _, e := range fix.Edits {
				list = append(list, e.Edit)
			}
		}
		texts[path] = text.Apply(s.View.Read(path).Text, list)
	}
	return texts
}

// FixAll returns the edits that apply every safe fix in one file.
func (s *Snapshot) FixAll(path string) []text.Edit {
	resolved := s.View.Real(path)
	_, texts := s.Fixed([]string{path}, func(p string) bool { return p == resolved })
	after, ok := texts[resolved]
	if !ok {
		return nil
	}
	return s.EditsTo(path, after)
}

// EditsTo returns the edits, in whole lines, that give a file another text.
func (s *Snapshot) EditsTo(path, after string) []text.Edit {
	// An editor keeps the byte-order mark outside the text that it edits.
	before := s.View.Read(path).Text
	bare := strings.TrimPrefix(before, text.BOM)
	shift := len(before) - len(bare)
	var edits []text.Edit
	for _, e := range udiff.Lines(bare, strings.TrimPrefix(after, text.BOM)) {
		edits = append(edits, text.Edit{Span: text.Span{Start: e.Start + shift, End: e.End + shift}, New: e.New})
	}
	return edits
}
