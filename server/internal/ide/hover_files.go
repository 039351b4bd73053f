package ide

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"skillsp/internal/files"
	"skillsp/internal/glob"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/tokens"
)

// How much of a file or a list a hover shows.
const (
	previewLines   = 12
	longestPreview = 1200
)

// fileTip shows the opening lines of a file or section, and the file's cost.
func fileTip(p page, offset int) (Tip, bool) {
	ref, ok := p.referenceAt(offset)
	if !ok {
		return Tip{}, false
	}
	target, ok := p.follow(ref)
	if !ok {
		return Tip{}, false
	}
	head := code(files.Show(p.owner.Dir, target.Path))
	file, refusal := p.readForPreview(target.Path)
	if refusal != "" {
		return Tip{spanWithAnchor(ref), head + " is not shown: " + refusal + "."}, true
	}
	parts := []string{head + ": " + text.Count(fileTokens(file), "token") + " if the model reads it"}
	if rest := strings.TrimPrefix(file.Text[text.LineAt(file.Text, target.Span.Start).Start:], text.BOM); strings.TrimSpace(rest) != "" {
		lines := strings.SplitAfterN(rest, "\n", previewLines+1)
		// A key that is cut short would no longer be seen as one.
		opening := text.Mask(text.CodePoints.Cut(strings.Join(lines[:min(len(lines), previewLines)], ""), 4*longestPreview))
		parts = append(parts, fenced(text.CodePoints.Cut(opening, longestPreview)))
	}
	return Tip{spanWithAnchor(ref), paragraphs(append(parts, "Tokens are "+tokens.Caveat.TODO()+".")...)}, true
}

// readForPreview returns a text file that the user may be shown, or says why not.
func (p page) readForPreview(path string) (file *files.File, refusal string) {
	view := p.snapshot.View
	resolved := view.Real(path)
	inside := func(dir string) bool { return files.Within(view.Real(dir), resolved) }
	switch {
	case !inside(p.owner.Dir) && !slices.ContainsFunc(p.snapshot.Workspace().Dirs, inside):
		return nil, "it lies outside the skill and the workspace"
	case strings.HasPrefix(filepath.Base(resolved), ".env"), strings.Contains(filepath.ToSlash(resolved), "/.git/"):
		return nil, "it may hold secrets"
	}
	switch file = view.Read(path); {
	case file.Err != nil:
		return nil, file.Err.Error()
	case !utf8.ValidString(file.Text) || strings.Contains(file.Text, "\x00"):
		return nil, "it is not UTF-8 text"
	default:
		return file, ""
	}
}

type fileTokensKey struct{}

func fileTokens(file *files.File) int {
	return memo.Of(&file.Derived, fileTokensKey{}, func() int {
		return tokens.Count(strings.ReplaceAll(strings.TrimPrefix(file.Text, text.BOM), "\r\n", "\n"))
	})
}

// mostGlobbed bounds the files with which a hover compares a glob.
const mostGlobbed = 20_000

// globTip lists the files that a glob of paths matches.
func globTip(p page, offset int) (Tip, bool) {
	for _, v := range p.owner.Verdicts {
		pattern, span := v.GateAt(offset)
		if !p.isSkill() || pattern == "" || glob.Check(pattern) != nil {
			continue
		}
		matches, complete := matching(p.snapshot.View, p.owner.Site.Launch, pattern)
		head := "In " + v.Runtime.Title + ", " + code(pattern) + " matches " + text.Count(len(matches), "file")
		if !complete {
			head += " among the first " + text.Number(mostGlobbed)
		}
		if len(matches) == 0 {
			return Tip{span, head + ". A glob has to cover the whole path from the launch folder."}, true
		}
		if len(matches) > previewLines {
			matches = append(matches[:previewLines], "…")
		}
		return Tip{span, paragraphs(head+":", fenced(strings.Join(matches, "\n")))}, true
	}
	return Tip{}, false
}

func matching(view *files.View, root, pattern string) (matches []string, complete bool) {
	seen := 0
	files.Walker{
		View: view,
		Way: func(string) files.Way {
			if seen > mostGlobbed {
				return files.Never
			}
			return files.Usual
		},
		Visit: func(dir string, entries []files.Entry, _ error) {
			for _, e := range entries {
				rel, _ := files.Below(root, files.Child(dir, e.Name))
				if seen++; e.Kind == files.Regular && seen <= mostGlobbed && glob.Match(pattern, rel) {
					matches = append(matches, rel)
				}
			}
		},
	}.Walk(root)
	return matches, seen <= mostGlobbed
}
