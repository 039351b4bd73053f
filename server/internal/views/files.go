package views

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"skillsp/analysis/xref"
	"skillsp/internal/files"
	"skillsp/internal/glob"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/resolve"
	"skillsp/server/internal/describe"
)

// previewLines is the number of lines that a hover shows of a file or a list.
const previewLines = 12

// fileTip shows the opening lines of a file or section, and the file's cost.
func fileTip(p xref.Page, offset int) (Tip, bool) {
	ref, ok := p.ReferenceAt(offset)
	if !ok {
		return Tip{}, false
	}
	target, ok := p.Follow(ref)
	if !ok {
		return Tip{}, false
	}
	head := text.CodeSpan(files.Show(p.Owner.Dir, target.Path))
	file, refusal := readForPreview(p, target.Path)
	if !refusal.IsZero() {
		return Tip{xref.SpanWithAnchor(ref), message.New("%s is not shown: %s.", head, refusal).String()}, true
	}
	parts := []string{message.New("%s: %s if the model reads it", head, message.Count(fileTokens(file), "token")).String()}
	rest := strings.TrimPrefix(file.Text[text.LineAt(file.Text, target.Span.Start).Start:], text.BOM)
	if strings.TrimSpace(rest) != "" {
		lines := strings.SplitAfterN(rest, "\n", previewLines+1)
		// A key that is cut short would no longer be seen as one.
		opening := text.Mask(text.CodePoints.Cut(strings.Join(lines[:min(len(lines), previewLines)], ""), 4*describe.MaxPreview))
		parts = append(parts, text.CodeBlock(text.CodePoints.Cut(opening, describe.MaxPreview)))
	}
	return Tip{xref.SpanWithAnchor(ref), describe.Paragraphs(append(parts, tokensNote().String())...)}, true
}

// readForPreview returns a text file that the user may be shown, or says why not.
func readForPreview(p xref.Page, path string) (file *files.File, refusal message.Message) {
	view := p.Snapshot.View
	resolved := view.Real(path)
	inside := func(dir string) bool { return files.Within(view.Real(dir), resolved) }
	switch {
	case !inside(p.Owner.Dir) && !slices.ContainsFunc(p.Snapshot.Workspace().Dirs, inside):
		return nil, message.New("it is outside the skill and the workspace")
	case strings.HasPrefix(filepath.Base(resolved), ".env"), strings.Contains(filepath.ToSlash(resolved), "/.git/"):
		return nil, message.New("it may contain secrets")
	}
	file = view.Read(path)
	switch {
	case file.Err != nil:
		return nil, message.Of(file.Err)
	case !utf8.ValidString(file.Text) || strings.Contains(file.Text, "\x00"):
		return nil, message.New("it is not UTF-8 text")
	default:
		return file, message.Message{}
	}
}

type fileTokensKey struct{}

func fileTokens(file *files.File) int {
	return memo.Of(&file.Derived, fileTokensKey{}, func() int {
		return tokens.Count(strings.ReplaceAll(strings.TrimPrefix(file.Text, text.BOM), "\r\n", "\n"))
	})
}

// maxGlobbed bounds the files with which a hover compares a glob.
const maxGlobbed = 20_000

// globTip lists the files that a glob of paths matches.
func globTip(p xref.Page, offset int) (Tip, bool) {
	for _, v := range p.Owner.Verdicts {
		pattern, span := v.PathGlobAt(offset)
		if !p.IsSkill() || pattern == "" || !glob.IsValid(pattern) {
			continue
		}
		matches, complete := matching(p.Snapshot.View, p.Owner.Site.Launch, v.Runtime, pattern)
		code, count := text.CodeSpan(pattern), message.Count(len(matches), "file")
		head := message.New("In %s, %s matches %s", v.Runtime.Title, code, count)
		if !complete {
			head = message.New("In %s, %s matches %s among the first %s", v.Runtime.Title, code, count, message.Number(maxGlobbed))
		}
		if len(matches) == 0 {
			advice := message.New("A glob has to cover the whole path from the launch folder.")
			return Tip{span, message.Sentences(message.Sentence(head), advice).String()}, true
		}
		if len(matches) > previewLines {
			matches = append(matches[:previewLines], "…")
		}
		return Tip{span, describe.Paragraphs(message.New("%s:", head).String(), text.CodeBlock(strings.Join(matches, "\n")))}, true
	}
	return Tip{}, false
}

func matching(view *files.View, root string, r *resolve.Runtime, pattern string) (matches []string, complete bool) {
	seen := 0
	files.Walker{
		View: view,
		Way: func(string) files.Way {
			if seen > maxGlobbed {
				return files.Never
			}
			return files.Usual
		},
		Visit: func(dir string, entries []files.Entry, _ error) {
			for _, e := range entries {
				rel, _ := files.Below(root, files.Child(dir, e.Name))
				seen++
				if e.Kind == files.Regular && seen <= maxGlobbed && r.MatchesPath(pattern, rel) {
					matches = append(matches, rel)
				}
			}
		},
	}.Walk(root)
	return matches, seen <= maxGlobbed
}
