// Package proof reads a file again after a fix, and says whether every value
// is still what the author wrote and nothing else moved. It knows no rule and
// no runtime, and never trusts the code that made the fix.
package proof

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Verify reports whether the fixes, applied together, keep every value as the author wrote it.
func Verify(view *files.View, fixes ...change.Set) bool {
	return eachAttempt(view, fixes, (*attempt).verify)
}

// eachAttempt reports whether the edits to each file pass a test. No fix may do more than edit one file.
func eachAttempt(view *files.View, fixes []change.Set, passes func(*attempt) bool) bool {
	byFile := map[string]*attempt{}
	for _, fix := range fixes {
		if len(fix.Creates)+len(fix.Moves) > 0 || slices.ContainsFunc(fix.Edits, func(e change.Edit) bool { return e.Path != fix.Edits[0].Path }) {
			return false
		}
		for _, e := range fix.Edits {
			path := view.Real(e.Path)
			if byFile[path] == nil {
				byFile[path] = &attempt{file: view.Read(e.Path), extension: strings.ToLower(filepath.Ext(e.Path))}
			}
			a := byFile[path]
			a.edits = append(a.edits, e.Edit)
			if !fix.KeepsValues {
				a.rewrites = append(a.rewrites, e.Edit)
			}
		}
	}
	for _, a := range byFile {
		if !passes(a) {
			return false
		}
	}
	return true
}

// attempt is the edits to one file.
type attempt struct {
	file          *files.File
	extension     string
	edits         []text.Edit // in order
	rewrites      []text.Edit // those that may change the value that contains them
	before, after string
}

type dataKey struct{}

// apply makes the edits. It reports whether they fit the file, and change it.
func (a *attempt) apply() bool {
	text.Sort(a.edits)
	text.Sort(a.rewrites)
	a.before = a.file.Text
	done := 0
	for _, e := range a.edits {
		if e.Start < done || e.End < e.Start || e.End > len(a.before) {
			return false
		}
		done = e.End
	}
	a.after = text.Apply(a.before, a.edits)
	return a.file.Err == nil && a.after != a.before && !tree.IsUTF16(a.before)
}

func (a *attempt) verify() bool {
	if !a.apply() {
		return false
	}
	parse := tree.ParserFor(a.extension)
	if parse == nil {
		return !skill.IsMarkdown(a.extension) && a.after == strings.ReplaceAll(a.before, "\r\n", "\n") || a.sameMarkdown()
	}
	old := memo.Of(&a.file.Derived, dataKey{}, func() tree.Document { return parse(a.before) })
	return a.sameData(old, parse(a.after), text.Span{End: len(a.before)}, text.Span{End: len(a.after)})
}

func (a *attempt) sameMarkdown() bool {
	if !strings.Contains(a.before, "\n") && a.after == strings.ReplaceAll(a.before, "\r", "\n") {
		return true
	}
	old := resolve.Document(a.file)
	now := old.WithText(a.after)
	if old.Front.Found != now.Front.Found || old.Front.Found && (!old.Front.EndIsClear(a.before) || !now.Front.Closed) ||
		slices.ContainsFunc(old.Front.Problems, func(p tree.Problem) bool { return p.Conflict }) {
		return false
	}
	split := slices.IndexFunc(a.edits, func(e text.Edit) bool { return e.Start >= old.Front.End && e.Start > old.Front.Closing.End })
	if split < 0 {
		split = len(a.edits)
	}
	if split > 0 && !a.sameData(fields(old), fields(now), old.Front.Inner, now.Front.Inner) {
		return false
	}
	// Text that was above the frontmatter may move below it.
	inBody := a.edits[split:]
	body := text.Apply(a.before, inBody)[old.Front.End:]
	moved, kept := strings.CutSuffix(now.BodySpan.In(a.after), body)
	return kept && lead(old) == lead(now)+strings.TrimSpace(moved) && (len(inBody) == 0 || a.sameReferences(old, now, inBody))
}

func fields(doc *skill.Document) tree.Document {
	return tree.Document{Root: doc.Front.Root, Problems: doc.Front.Problems}
}

func lead(doc *skill.Document) string {
	return strings.TrimSpace(strings.TrimPrefix(doc.Text[:doc.Front.Opening.Start], text.BOM))
}

// sameReferences reports whether each edit changes a path, code or a malformed tag, and no other path changes. A new
// path has to be parsed as one whole path.
func (a *attempt) sameReferences(oldDoc, newDoc *skill.Document, edits []text.Edit) bool {
	old, now := oldDoc.Body(), newDoc.Body()
	if !slices.ContainsFunc(edits, func(e text.Edit) bool { return !repairsTag(old, e) }) {
		return sameBlocks(oldDoc, newDoc) && len(now.MalformedTags) == len(old.MalformedTags)-len(edits)
	}
	if changesOnlyCode(oldDoc, edits) {
		samePath := func(a, b skill.Reference) bool { return a.Path == b.Path }
		return sameBlocks(oldDoc, newDoc) && slices.EqualFunc(old.References, now.References, samePath)
	}
	paths := map[text.Span]bool{}
	read := map[text.Span]bool{}
	for _, ref := range old.References {
		paths[ref.Span] = true
	}
	for _, ref := range now.References {
		read[ref.Span] = true
	}
	shift := 0
	for _, e := range a.edits {
		start := e.Start + shift
		shift += len(e.New) - (e.End - e.Start)
		if e.Start >= edits[0].Start && (!paths[e.Span] || !read[text.Span{Start: start, End: start + len(e.New)}]) {
			return false
		}
	}
	return len(old.References) == len(now.References)
}
