package proof

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// sameData compares the YAML, JSON or TOML in a part of the file before and after.
func (a *attempt) sameData(old, now tree.Document, oldPart, newPart text.Span) bool {
	for _, p := range old.Problems {
		touched := slices.ContainsFunc(a.edits, func(e text.Edit) bool { return e.Overlaps(p.Span) })
		if p.Conflict || p.Limit || p.Unread || old.Root == nil || touched && (p.Repair == nil || p.Guess) {
			return false
		}
	}
	if slices.ContainsFunc(now.Problems, func(p tree.Problem) bool { return p.Unread || len(old.Problems) == 0 }) ||
		len(now.Root.Duplicates()) > len(old.Root.Duplicates()) {
		return false
	}
	return a.same(old.Root, now.Root) && slices.Equal(a.keptComments(old.Root, oldPart), comments(a.after, now.Root, newPart, nil))
}

func (a *attempt) same(old, now *tree.Node) bool {
	switch {
	case old == nil || now == nil:
		return old == now
	case old.Salvaged && !now.Salvaged && now.Kind == tree.List && now.Style == tree.Plain:
		return equal(old, now) && old.Span.In(a.before) == now.Span.In(a.after) // it has only moved
	case old.Salvaged && !now.Salvaged:
		return equal(old, now) && bare(old.Span.In(a.before)) == bare(content(now))
	case old.Kind == tree.List && now.Kind == tree.List:
		items := slices.DeleteFunc(slices.Clone(now.Items), func(n *tree.Node) bool { return len(now.Items) > len(old.Items) && a.inserted(n.Span) })
		return slices.EqualFunc(old.Items, items, a.same)
	case old.Kind == tree.Map && now.Kind == tree.Map:
		kept := slices.DeleteFunc(slices.Clone(old.Pairs), func(p tree.Pair) bool { return len(now.Pairs) < len(old.Pairs) && a.redundant(old, p) })
		pairs := slices.DeleteFunc(slices.Clone(now.Pairs), func(p tree.Pair) bool { return len(now.Pairs) > len(old.Pairs) && a.inserted(p.Span()) })
		return slices.EqualFunc(kept, pairs, func(p, q tree.Pair) bool { return a.same(p.Key, q.Key) && a.same(p.Value, q.Value) })
	default:
		return equal(old, now) || a.rewritten(old, now)
	}
}

func equal(a, b *tree.Node) bool {
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, equal) &&
		slices.EqualFunc(a.Pairs, b.Pairs, func(p, q tree.Pair) bool { return equal(p.Key, q.Key) && equal(p.Value, q.Value) })
}

var punctuation = memo.Regexp(`\\*["']|[\s,;，]|\\$`)

// bare returns a text without the characters that a repair of its quotes may add or remove.
func bare(s string) string { return punctuation().ReplaceAllString(s, "") }

func content(n *tree.Node) string {
	parts := []string{n.Text}
	for _, item := range n.Items {
		parts = append(parts, item.Text)
	}
	return strings.Join(parts, "")
}

// rewritten reports whether a fix intends to change this one value, and the text that it wrote is parsed as the
// whole value.
func (a *attempt) rewritten(old, now *tree.Node) bool {
	written := old.Span.In(a.before)
	header, _, _ := strings.Cut(written, "\n")
	if old.Salvaged || now.Salvaged || now.Kind >= tree.List || strings.HasPrefix(written, "*") || old.Style == tree.Block && strings.Contains(header, "#") {
		return false
	}
	return slices.ContainsFunc(a.rewrites, func(e text.Edit) bool {
		if written == "" {
			return text.LineAt(a.before, old.Span.Start).Touches(e.Start) && strings.TrimLeft(e.New, ": ") == now.Span.In(a.after)
		}
		return old.Span.Start <= e.Start && e.End <= old.Span.End && old.Span.After(a.edits) == now.Span
	})
}

// inserted reports whether a span of the new text is all new.
func (a *attempt) inserted(span text.Span) bool {
	shift := 0
	for _, e := range a.edits {
		start := e.Start + shift
		if e.Empty() && start <= span.Start && span.End <= start+len(e.New) {
			return slices.Contains(a.rewrites, e)
		}
		shift += len(e.New) - (e.End - e.Start)
	}
	return false
}

// redundant reports whether an edit removes a pair that a later one repeats.
func (a *attempt) redundant(parent *tree.Node, pair tree.Pair) bool {
	last := parent.Get(pair.Key.Text)
	return last != pair.Value && equal(last, pair.Value) &&
		slices.ContainsFunc(a.edits, func(e text.Edit) bool { return e.New == "" && e.Overlaps(pair.Key.Span) })
}

// keptComments returns the old comments, except one that a fix intends to turn into a value, such as #ff0000.
func (a *attempt) keptComments(root *tree.Node, part text.Span) []string {
	return comments(a.before, root, part, a.rewrites)
}

var comment = memo.Regexp(`#[^\r\n]*[^\s]`)

// comments returns, sorted, the comments that are between the scalars and are not replaced.
func comments(src string, root *tree.Node, part text.Span, replaced []text.Edit) []string {
	between := []byte(src[:part.End])
	for n := range root.All() {
		if n.Kind < tree.List {
			clear(between[n.Span.Start:n.Span.End])
		}
	}
	var found []string
	for _, at := range comment().FindAllIndex(between[part.Start:], -1) {
		span := text.Span{Start: part.Start + at[0], End: part.Start + at[1]}
		if !slices.ContainsFunc(replaced, func(e text.Edit) bool { return e.Span == span }) {
			found = append(found, span.In(src))
		}
	}
	slices.Sort(found)
	return found
}
