// Package quoting writes a path as its place in a file needs it, layer by
// layer: a word of a command, in a string of JSON, in a fence of Markdown. It
// does not know which paths there are, or what they lead to.
package quoting

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Edits takes the edits that put bare paths into a file, and returns them with
// quotes and escapes. It also returns the places that cannot contain their path.
func Edits(path string, content *files.File, bare []text.Edit) (edits []text.Edit, unquotable []text.Span) {
	f := file{name: filepath.Base(path), content: content, src: content.Text, parsed: map[int]*tree.Node{}}
	inPlain := map[text.Span][]text.Edit{}
	for _, edit := range bare {
		value := f.valueAt(edit.Span)
		s, ok := spelling{new: edit.New}, true
		if !isPlain(edit.New) {
			s, ok = f.spell(edit.Span, value, edit.New)
		}
		written := text.Edit{Span: text.Span{Start: edit.Start - len(s.old), End: edit.End}, New: s.new}
		switch {
		case !ok || !strings.HasSuffix(f.src[:edit.Start], s.old):
			unquotable = append(unquotable, edit.Span)
		case value != nil && value.style == plainYAML:
			inPlain[value.span] = append(inPlain[value.span], written)
		default:
			edits = append(edits, written)
		}
	}
	for value, within := range inPlain {
		edits = append(edits, keepingYAML(f.src, value, within)...)
	}
	text.Sort(edits)
	return edits, unquotable
}

// isPlain reports whether a path means itself in every syntax.
func isPlain(path string) bool {
	return !strings.HasPrefix(path, "-") && !strings.ContainsFunc(path, IsSpecial)
}

// IsSpecial reports whether some place needs quotes or an escape for a character of a path.
func IsSpecial(r rune) bool {
	return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("_./-", r)
}

// place is the text on both sides of a path, on its line, as one layer reads it.
type place struct{ before, after string }

func placeIn(src string, within, path text.Span) place {
	line := text.LineAt(src, path.Start)
	start, end := min(max(line.Start, within.Start), path.Start), max(min(line.End, within.End), path.End)
	return place{src[start:path.Start], src[path.End:end]}
}

// spelling is what takes the place of a path and of old, the text right before it.
type spelling struct{ old, new string }

// escaped returns the spelling for the next layer out.
func (s spelling) escaped(escapes *strings.Replacer) spelling {
	return spelling{escapes.Replace(s.old), escapes.Replace(s.new)}
}

type file struct {
	name, src string
	content   *files.File
	parsed    map[int]*tree.Node // the data in the file, by where it starts
}

func (f file) spell(span text.Span, v *value, path string) (spelling, bool) {
	at := placeIn(f.src, text.Span{End: len(f.src)}, span)
	switch {
	case strings.ContainsFunc(path, unicode.IsControl):
		return spelling{}, false
	case v != nil:
		return v.spell(f.src, span, path)
	case filepath.Ext(f.name) == ".sh":
		return inShell(at, path), true
	case !skill.IsMarkdown(f.name):
		return inProgram(at, path)
	}
	fence, fenced := resolve.Document(f.content).Body().FenceAt(span.Start)
	language := strings.ToLower(fence.Language)
	switch {
	case !fenced, language == "md", language == "markdown":
		return inMarkdown(at, path)
	case slices.Contains([]string{"powershell", "pwsh", "ps1"}, language):
		return inPowerShell(at, path)
	case slices.Contains(shellLanguages, language):
		return inShell(at, path), true
	default:
		return inProgram(at, path)
	}
}

// shellLanguages are the languages of the fences that contain commands. In a list of files, quotes do no harm.
var shellLanguages = []string{
	"", "!", "sh", "bash", "zsh", "ksh", "fish", "shell", "shellscript", "console", "terminal", "shell-session", "sh-session",
	"cmd", "bat", "batch", "text", "txt", "plaintext",
}
