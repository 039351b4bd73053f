package proof

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Confined reports whether fixes that may change meaning, applied together, leave all that they do not touch as it
// was: each other key, value, block of code and path.
func Confined(view *files.View, fixes ...change.Set) bool {
	return eachAttempt(view, fixes, (*attempt).confined)
}

func (a *attempt) confined() bool {
	if !a.apply() {
		return false
	}
	if parse := tree.ParserFor(a.extension); parse != nil {
		return a.confinedInData(parse(a.before), parse(a.after), text.Span{End: len(a.before)}, text.Span{End: len(a.after)})
	}
	if !skill.IsMarkdown(a.extension) {
		return false // a script has no reading that could show it
	}
	old := resolve.Document(a.file)
	now := old.WithText(a.after)
	if old.Front.Found != now.Front.Found || old.Front.Found && !a.keepsEnd(old, now) {
		return false
	}
	inFront := old.Front.Found && a.edits[0].Start < old.Front.End
	if inFront && !a.confinedInData(fields(old), fields(now), old.Front.Inner, now.Front.Inner) {
		return false
	}
	return a.confinedInBody(old, now)
}

// keepsEnd reports whether the frontmatter ends where its author meant it to. Prose in it raises a doubt, unless the
// edits make a value of the prose, and a field follows.
func (a *attempt) keepsEnd(old, now *skill.Document) bool {
	if old.Front.EndIsClear(a.before) {
		return now.Front.Closed
	}
	followsEdits := func(p tree.Pair) bool { return p.Key.Span.Start > a.edits[len(a.edits)-1].End }
	return now.Front.EndIsClear(a.after) && slices.ContainsFunc(old.Front.Root.Entries(), followsEdits)
}

// piece is something that a reader finds in a text.
type piece struct {
	span  text.Span
	text  string
	kind  tree.Kind
	depth int
}

// samePieces reports whether the pieces that no edit touches are read as before, and have only moved.
func (a *attempt) samePieces(old, now []piece) bool {
	untouched := func(pieces []piece, edits []text.Edit) []piece {
		return slices.DeleteFunc(pieces, func(p piece) bool {
			return slices.ContainsFunc(edits, func(e text.Edit) bool { return e.Start <= p.span.End && p.span.Start <= e.End })
		})
	}
	return slices.EqualFunc(untouched(old, a.edits), untouched(now, text.Undo(a.before, a.edits)), func(before, after piece) bool {
		before.span = before.span.After(a.edits)
		return before == after
	})
}

func (a *attempt) confinedInData(old, now tree.Document, oldPart, newPart text.Span) bool {
	unclear := func(p tree.Problem) bool { return p.Conflict || p.Limit || p.Unread }
	if old.Root == nil || now.Root == nil || slices.ContainsFunc(now.Problems, unclear) || len(now.Problems) > len(old.Problems) ||
		len(now.Root.Duplicates()) > len(old.Root.Duplicates()) {
		return false
	}
	// A new value with a # in it may be cut off there.
	oldComments := comments(a.before, old.Root, oldPart, nil)
	isNew := func(comment string) bool { return !slices.Contains(oldComments, comment) }
	return !slices.ContainsFunc(comments(a.after, now.Root, newPart, nil), isNew) &&
		a.samePieces(scalars(nil, old.Root, 0), scalars(nil, now.Root, 0))
}

// scalars appends the keys and the values at and below a node.
func scalars(found []piece, n *tree.Node, depth int) []piece {
	if n == nil || n.Span.Empty() && n.Kind < tree.List {
		return found
	}
	if n.Kind < tree.List {
		return append(found, piece{n.Span, n.Text, n.Kind, depth})
	}
	for _, item := range n.Items {
		found = scalars(found, item, depth+1)
	}
	for _, pair := range n.Pairs {
		found = scalars(scalars(found, pair.Key, depth+1), pair.Value, depth+1)
	}
	return found
}

func (a *attempt) confinedInBody(old, now *skill.Document) bool {
	// An edit to a fence is meant to change where code starts and ends.
	atFence := func(e text.Edit) bool {
		around := text.LineAt(a.before, e.Start).In(a.before) + e.New
		return strings.Contains(around, "```") || strings.Contains(around, "~~~") || strings.Contains(around, "code>")
	}
	return slices.ContainsFunc(a.edits, atFence) || sameBlocks(old, now) && a.samePieces(pathsIn(old), pathsIn(now))
}

func pathsIn(doc *skill.Document) (found []piece) {
	for _, ref := range doc.Body().References {
		found = append(found, piece{span: ref.Span, text: ref.Path})
	}
	return found
}
