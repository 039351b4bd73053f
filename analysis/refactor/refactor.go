// Package refactor computes the edits that rename a skill or a parameter, keep
// references valid when files move, and restructure a skill. It writes no file,
// and knows nothing about editors or the command line.
package refactor

import (
	"context"
	"path/filepath"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// Refactoring is a change that no finding calls for.
type Refactoring struct {
	change.Set
	Extracts bool // it takes a part out of the file
}

// Refactorings returns those that apply on the line of an offset. If ctx ends, it returns none.
func Refactorings(ctx context.Context, snapshot *workspace.Snapshot, path string, offset int) []Refactoring {
	line := func() text.Span { return text.LineAt(snapshot.View.Read(path).Text, offset) }
	switch xref.FirstContent(snapshot, path, xref.SkillFields, xref.ParameterNames) {
	case xref.SkillFields:
		return skillRefactorings(ctx, snapshot, path, line())
	case xref.ParameterNames:
		return parameterRefactorings(snapshot, path, line())
	default:
		return nil
	}
}

func skillRefactorings(ctx context.Context, snapshot *workspace.Snapshot, path string, line text.Span) (found []Refactoring) {
	if p, ok := xref.PageAt(snapshot, path); ok {
		if set, ok := extractSection(ctx, p, line); ok {
			found = append(found, Refactoring{set, true})
		}
		if set, ok := intoFolder(ctx, p, line); ok {
			found = append(found, Refactoring{set, false})
		}
	}
	if ctx.Err() != nil {
		return nil // they may lack edits
	}
	return found
}

func parameterRefactorings(snapshot *workspace.Snapshot, path string, line text.Span) (found []Refactoring) {
	if ps, ok := xref.ParametersAround(snapshot, path); ok && path == ps.Values.Path {
		if set, ok := declare(ps, line); ok {
			found = append(found, Refactoring{set, false})
		}
	}
	return found
}

// intoFolder gives a flat skill a folder of its own.
func intoFolder(ctx context.Context, p xref.Page, line text.Span) (change.Set, bool) {
	s := p.Owner
	to := filepath.Join(s.Dir, xref.BaseName(s), skill.FileName)
	if !s.Flat || !p.Doc.Front.Found || line.Start >= p.Doc.Front.End || p.Snapshot.View.Exists(to) || p.Snapshot.View.Stat(s.Path).Link {
		return change.Set{}, false
	}
	moves := []change.Move{{From: s.Path, To: to}}
	title := message.New("Turn into a folder: %s", text.Printable(files.Show(s.Dir, to)))
	return change.Set{Title: title, Edits: movedPaths(ctx, p.Snapshot, moves), Moves: moves}, true
}

// declare adds the key on a line of config.yaml to schema.yaml.
func declare(ps xref.Parameters, line text.Span) (change.Set, bool) {
	for _, pair := range ps.Values.Root.Entries() {
		name := pair.Key.Text
		root := ps.Declared.Root
		src := ps.Declared.Text
		if !line.Touches(pair.Key.Span.Start) || name == tree.MergeKey || root.Merged(name) != nil {
			continue
		}
		title := message.New("Declare %s in schema.yaml", text.Printable(text.Excerpt(name)))
		kind := schema.TypeOf(pair.Value)
		indent, eol := "  ", text.EOL(src+ps.Values.Text)
		if all := ps.All(); len(all) > 0 && all[0].Node.Style == tree.Plain && len(all[0].Node.Pairs) > 0 {
			first := all[0].Node.Pairs[0].Key.Span.Start
			indent = strings.Repeat(" ", first-text.LineAt(src, first).Start)
		}
		entry := tree.ScalarYAML(name) + ":" + eol + indent + "type: " + kind
		file := ps.Owner.Site.View.Read(ps.Declared.Path)
		switch {
		case !ps.Owner.Site.View.Exists(ps.Declared.Path):
			return change.Set{Title: title, Creates: []change.Create{{Path: ps.Declared.Path, Text: entry + eol}}}, true
		case file.Err != nil || len(ps.Declared.Problems) > 0 || root != nil && !root.Is(tree.Map):
		case root != nil && root.Style == tree.Flow:
			entry = tree.QuoteJSON(name) + `: {"type": "` + kind + `"}`
			if len(root.Pairs) > 0 {
				entry += ", "
			}
			return change.Guess(title, ps.Declared.Path, text.Edit{Span: text.At(root.Span.Start + 1), New: entry}), true
		case strings.TrimPrefix(src, text.BOM) == "" || strings.HasSuffix(src, "\n"):
			return change.Guess(title, ps.Declared.Path, text.Edit{Span: text.At(len(src)), New: entry + eol}), true
		default:
			return change.Guess(title, ps.Declared.Path, text.Edit{Span: text.At(len(src)), New: eol + entry}), true
		}
	}
	return change.Set{}, false
}
