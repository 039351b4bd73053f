package ide

import (
	"path/filepath"
	"strings"

	"skillsp/analysis/workspace"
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

// Refactorings returns those that apply on the line of an offset.
func Refactorings(snapshot *workspace.Snapshot, path string, offset int) []Refactoring {
	for f := range featuresIn(snapshot, path) {
		if f.refactorings != nil {
			return f.refactorings(snapshot, path, text.LineAt(snapshot.View.Read(path).Text, offset))
		}
	}
	return nil
}

func skillRefactorings(snapshot *workspace.Snapshot, path string, line text.Span) (found []Refactoring) {
	if p, ok := pageAt(snapshot, path); ok {
		if set, ok := p.extractSection(line); ok {
			found = append(found, Refactoring{set, true})
		}
		if set, ok := p.intoFolder(line); ok {
			found = append(found, Refactoring{set, false})
		}
	}
	return found
}

func parameterRefactorings(snapshot *workspace.Snapshot, path string, line text.Span) (found []Refactoring) {
	if ps, ok := parametersAround(snapshot, path); ok && path == ps.values.Path {
		if set, ok := ps.declare(line); ok {
			found = append(found, Refactoring{set, false})
		}
	}
	return found
}

// intoFolder gives a flat skill a folder of its own.
func (p page) intoFolder(line text.Span) (change.Set, bool) {
	s := p.owner
	to := filepath.Join(s.Dir, stem(s), skill.FileName)
	if !s.Flat || !p.doc.Front.Found || line.Start >= p.doc.Front.End || p.snapshot.View.Exists(to) || p.snapshot.View.Stat(s.Path).Link {
		return change.Set{}, false
	}
	moves := []change.Move{{From: s.Path, To: to}}
	return change.Set{Title: message.New("Turn into a folder: %s", text.Printable(files.Show(s.Dir, to))), Edits: movedPaths(p.snapshot, moves), Moves: moves}, true
}

// declare adds the key on a line of config.yaml to schema.yaml.
func (ps parameters) declare(line text.Span) (change.Set, bool) {
	for _, pair := range ps.values.Root.Entries() {
		name, root, src := pair.Key.Text, ps.declared.Root, ps.declared.Text
		if !line.Touches(pair.Key.Span.Start) || name == tree.MergeKey || root.Merged(name) != nil {
			continue
		}
		title, kind := "Declare "+text.Printable(text.Excerpt(name))+" in schema.yaml", schema.TypeOf(pair.Value)
		indent, eol := "  ", text.EOL(src+ps.values.Text)
		if all := ps.all(); len(all) > 0 && all[0].Node.Style == tree.Plain && len(all[0].Node.Pairs) > 0 {
			first := all[0].Node.Pairs[0].Key.Span.Start
			indent = strings.Repeat(" ", first-text.LineAt(src, first).Start)
		}
		entry := tree.ScalarYAML(name) + ":" + eol + indent + "type: " + kind
		switch file := ps.owner.Site.View.Read(ps.declared.Path); {
		case !ps.owner.Site.View.Exists(ps.declared.Path):
			return change.Set{Title: message.TODO(title), Creates: []change.Create{{Path: ps.declared.Path, Text: entry + eol}}}, true
		case file.Err != nil || len(ps.declared.Problems) > 0 || root != nil && !root.Is(tree.Map):
		case root != nil && root.Style == tree.Flow:
			if entry = tree.QuoteJSON(name) + `: {"type": "` + kind + `"}`; len(root.Pairs) > 0 {
				entry += ", "
			}
			return change.Guess(message.TODO(title), ps.declared.Path, text.Edit{Span: text.At(root.Span.Start + 1), New: entry}), true
		case strings.TrimPrefix(src, text.BOM) == "" || strings.HasSuffix(src, "\n"):
			return change.Guess(message.TODO(title), ps.declared.Path, text.Edit{Span: text.At(len(src)), New: entry + eol}), true
		default:
			return change.Guess(message.TODO(title), ps.declared.Path, text.Edit{Span: text.At(len(src)), New: eol + entry}), true
		}
	}
	return change.Set{}, false
}
