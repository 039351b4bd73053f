package navigate

import (
	"context"
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// maxSymbols bounds the answer to a short query in a large workspace.
const maxSymbols = 500

// Search returns the skills of the workspace, then their parameters and headings, whose names contain the
// query. Detail says where each belongs. If ctx ends, some are missing.
func Search(ctx context.Context, snapshot *workspace.Snapshot, query string) []Symbol {
	var all []xref.File
	for _, path := range snapshot.Workspace().SkillPaths() {
		all = append(all, xref.File{Path: path, Skill: path})
	}
	query = strings.ToLower(query)
	found := xref.Gather(ctx, snapshot, all, func(xref.File) bool { return true }, func(own *workspace.Snapshot, f xref.File) []Symbol {
		return slices.DeleteFunc(symbolsOf(f.Page(own)), func(s Symbol) bool { return !strings.Contains(strings.ToLower(s.Name), query) })
	})
	var skills, parts []Symbol
	for _, s := range found {
		if s.Kind == SkillKind {
			skills = append(skills, s)
		} else if len(parts) < maxSymbols {
			parts = append(parts, s)
		}
	}
	found = slices.Concat(skills, parts)
	return found[:min(len(found), maxSymbols)]
}

// symbolsOf returns a skill, and then its parameters and headings.
func symbolsOf(p xref.Page) []Symbol {
	s, own := p.Owner, skillSymbol(p)
	own.Detail = text.Printable(s.Site.Show(xref.NamedPath(s)))
	var parts []Symbol
	if declared, values, ok := analysis.ParameterFiles(s); ok {
		parts = parameterSymbols(xref.Parameters{Owner: s, Declared: declared, Values: values})
	}
	for _, h := range headingsOf(s) {
		parts = append(parts, symbol(s.Path, HeadingKind, h.title, "", h.span, h.span))
	}
	for i := range parts {
		parts[i].Detail = own.Name
	}
	return append([]Symbol{own}, parts...)
}

type heading struct {
	title string
	span  text.Span
}

// headingsOf keeps a summary, because an editor sends a query for each key that is typed.
func headingsOf(s *resolve.Skill) (headings []heading) {
	summaries, isAny := &s.File.Version().Summaries, func([]heading) bool { return true }
	if known, ok := memo.Find(summaries, isAny); ok {
		return known
	}
	for _, h := range s.Doc.Body().Headings() {
		headings = append(headings, heading{strings.Clone(h.Title), h.Span})
	}
	return memo.Keep(summaries, isAny, headings)
}
