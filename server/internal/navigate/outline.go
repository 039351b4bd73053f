package navigate

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Kind says what a symbol stands for.
type Kind int

// The kinds of symbol.
const (
	KeyKind Kind = iota
	HeadingKind
	SkillKind
	VariableKind
)

// Symbol is a named part of a file.
type Symbol struct {
	paths.Target // the name
	Name, Detail string
	Kind         Kind
	Extent       text.Span
	Children     []Symbol
}

func symbol(path string, kind Kind, name, detail string, at, extent text.Span) Symbol {
	extent = text.Span{Start: min(extent.Start, at.Start), End: max(extent.End, at.End)}
	// An editor refuses a symbol without a name.
	name = cmp.Or(strings.TrimSpace(text.Printable(text.Excerpt(name))), message.New("(empty)").String())
	return Symbol{paths.Target{Path: path, Span: at}, name, text.Printable(text.Excerpt(detail)), kind, extent, nil}
}

// Outline returns a page's fields and sections, or the parameters of schema.yaml.
func Outline(snapshot *workspace.Snapshot, path string) []Symbol {
	switch xref.FirstContent(snapshot, path, xref.PageText, xref.ParameterNames) {
	case xref.PageText:
		return pageOutline(snapshot, path)
	case xref.ParameterNames:
		return parameterOutline(snapshot, path)
	default:
		return nil
	}
}

func parameterOutline(snapshot *workspace.Snapshot, path string) []Symbol {
	if ps, ok := xref.ParametersAround(snapshot, path); ok && path == ps.Declared.Path {
		return parameterSymbols(ps)
	}
	return nil
}

func pageOutline(snapshot *workspace.Snapshot, path string) (symbols []Symbol) {
	p, ok := xref.PageAt(snapshot, path)
	if !ok {
		return nil
	}
	if front := p.Doc.Front; p.IsSkill() && front.Found {
		own := skillSymbol(p)
		for _, pair := range front.Root.Entries() {
			if own.Extent.Touches(pair.Key.Span.Start) {
				own.Children = append(own.Children, symbol(path, KeyKind, pair.Key.Text, pair.Value.Text, pair.Key.Span, pair.Span()))
			}
		}
		symbols = append(symbols, own)
	}
	next := 0
	return append(symbols, sections(p, &next, 0)...)
}

func skillSymbol(p xref.Page) Symbol {
	id, front := xref.BaseName(p.Owner), p.Doc.Front
	if len(p.Owner.Verdicts) > 0 {
		id = p.Owner.Verdicts[0].ID
	}
	extent := text.Span{Start: front.Opening.Start, End: max(front.Closing.End, front.Inner.End)}
	return symbol(p.Path, SkillKind, id, message.New("skill").String(), p.Doc.ValueSpan("name"), extent)
}

// sections takes the headings from the next one on that are deeper than a level.
func sections(p xref.Page, next *int, level int) (symbols []Symbol) {
	for headings := p.Doc.Body().Headings(); *next < len(headings) && headings[*next].Level > level; {
		h := headings[*next]
		section := symbol(p.Path, HeadingKind, h.Title, "", h.Span, p.Doc.Extent(*next))
		*next++
		section.Children = sections(p, next, h.Level)
		symbols = append(symbols, section)
	}
	return symbols
}

func parameterSymbols(ps xref.Parameters) (symbols []Symbol) {
	for _, p := range ps.All() {
		symbols = append(symbols, symbol(ps.Declared.Path, VariableKind, p.Name, p.Type, p.Span, p.Node.Span))
	}
	return symbols
}

// Folds returns the frontmatter, the sections and the fenced blocks of a page.
func Folds(snapshot *workspace.Snapshot, path string) (spans []text.Span) {
	p, ok := xref.PageAt(snapshot, path)
	if !ok {
		return nil
	}
	if front := p.Doc.Front; front.Closed {
		spans = append(spans, text.Span{Start: front.Opening.Start, End: front.Closing.End})
	}
	for i := range p.Doc.Body().Headings() {
		spans = append(spans, p.Doc.Extent(i))
	}
	for _, fence := range p.Doc.Body().Fences {
		spans = append(spans, fence.Span)
	}
	slices.SortFunc(spans, func(a, b text.Span) int { return a.Start - b.Start })
	return spans
}
