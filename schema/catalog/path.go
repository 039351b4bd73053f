package catalog

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// Listable reports whether a path is allowed in an entry's files.
func Listable(rel string) bool { return !slices.ContainsFunc(strings.Split(rel, "/"), unsafeSegment) }

// unsafeSegment reports whether a name is not allowed in a path. It also decodes percent escapes, as a URL parser
// will.
func unsafeSegment(name string) bool {
	decoded, err := url.PathUnescape(name)
	isEncoded := err == nil && decoded != name
	if isEncoded && (strings.ContainsAny(decoded, `/\`) || decoded == "." || decoded == "..") {
		return true
	}
	return name == "" || name == "." || name == ".." || strings.ContainsAny(name, "\\?#\x00")
}

// pathProblem says why a path stops its entry from loading. The Cause is empty if the path is valid.
func pathProblem(file *tree.Node) (p tree.Problem, inferred bool) {
	if Listable(file.Text) {
		return p, false
	}
	slashed, shown := strings.ReplaceAll(file.Text, `\`, "/"), text.Quote(file.Text)
	p.Span, p.Advice = file.Span, message.New("Put the file in the entry's folder, and write its path relative to that folder.")
	switch clean := path.Clean(slashed); {
	case strings.HasPrefix(slashed, "/") || strings.Contains(slashed, ":/"):
		p.Cause = message.New("%s is not a relative path", shown)
	case strings.HasPrefix(clean+"/", "../"):
		p.Cause = message.New("%s leaves the entry's folder", shown)
	case Listable(clean):
		p.Cause = message.New(`%s has a backslash, or a part that is empty, "." or ".."`, shown)
		p.Advice = message.New("Write %s.", text.Quote(clean))
		p.Title = message.New("Change to %s", text.Quote(clean))
		p.Repair = &text.Edit{Span: file.Span, New: tree.QuoteJSON(clean)}
		inferred = !strings.Contains("/"+slashed, "/../")
	case clean == ".":
		p.Cause, inferred = message.New("%s names no file", shown), true
	default:
		p.Cause = message.New("%s has characters with a special meaning in a URL", shown)
		p.Advice = message.New("Rename the file.")
		inferred = true
	}
	return p, inferred
}

// Add returns the edit that appends a path to the entry's files, in the layout
// of the last one. src is the text of the index.
func (e Entry) Add(src, rel string) text.Edit {
	items := e.Files.Items
	if len(items) == 0 {
		return text.Edit{Span: text.At(e.Files.Span.Start + 1), New: tree.QuoteJSON(rel)}
	}
	last, gap := items[len(items)-1].Span, " "
	if lead := src[text.LineAt(src, last.Start).Start:last.Start]; strings.TrimSpace(lead) == "" {
		gap = text.EOL(src) + lead
	}
	return text.Edit{Span: text.At(last.End), New: "," + gap + tree.QuoteJSON(rel)}
}
