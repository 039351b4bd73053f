package markdown

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// What a heading holds in the source but not on the page.
var (
	htmlTag     = memo.Regexp(`</?[A-Za-z][A-Za-z0-9-]*(\s[^<>]*)?/?>|<!--.*?-->`)
	underscores = memo.Regexp(`(^|[^\pL\pN_\\])_+([^_\s](?:.*?[^_\s])?)_+($|[^\pL\pN_])`)
)

func (md *textReader) heading(node *ast.Heading) {
	span := md.extent(node)
	if span.Empty() {
		return
	}
	written := span.In(md.src)
	if at := strings.LastIndex(written, "{#"); at >= 0 && strings.HasSuffix(written, "}") {
		md.anchors = append(md.anchors, Anchor{written[at+2 : len(written)-1], span})
	}
	title := written
	if strings.ContainsAny(written, "`[<&\\_\n") {
		title = md.shown(node)
	}
	span.Start = min(span.Start, md.base+node.Pos())
	if node.Lines().At(0).Start < node.Pos() { // an underlined heading
		span.Start = md.extent(node).Start
	}
	md.headings = append(md.headings, Heading{Level: node.Level, Title: title, Span: span})
}

// headingList is the headings of a text. It is read on first use, as few texts link to one.
type headingList struct {
	headings []Heading
	anchors  []Anchor // written as {#id}
}

func (md *textReader) outline() headingList {
	headings := slices.Clone(md.headings)
	repeats := map[string]int{} // how often each anchor was met again
	for i, h := range headings {
		base := slug(h.Title)
		anchor := base
		for _, taken := repeats[anchor]; taken; _, taken = repeats[anchor] {
			repeats[base]++
			anchor = base + "-" + strconv.Itoa(repeats[base])
		}
		repeats[anchor] = 0
		headings[i].Title, headings[i].Anchor = strings.Join(strings.Fields(h.Title), " "), anchor
	}
	return headingList{headings, md.anchors}
}

func (t *Text) readOutline() headingList {
	md := readers.Get().(*textReader)
	defer readers.Put(md)
	md.read(grammar, t.src, t.within, true)
	return md.outline()
}

// Headings returns the headings in order.
func (t *Text) Headings() []Heading { return t.outline.Get(t.readOutline).headings }

// AddAnchor records an HTML id or name. Only the function that scans the text may call it.
func (t *Text) AddAnchor(a Anchor) { t.htmlAnchors = append(t.htmlAnchors, a) }

// Anchors returns those that the author named: {#id}, or an HTML id or name.
func (t *Text) Anchors() []Anchor {
	return slices.Concat(t.outline.Get(t.readOutline).anchors, t.htmlAnchors)
}

// shown returns the text that a page shows for inline content.
func (md *textReader) shown(parent ast.Node) string {
	var out, run strings.Builder
	flush := func() {
		plain := run.String()
		if strings.ContainsAny(plain, "<_") {
			plain = underscores().ReplaceAllString(htmlTag().ReplaceAllString(plain, ""), "$1$2$3")
		}
		out.WriteString(html.UnescapeString(string(util.UnescapePunctuations([]byte(plain)))))
		run.Reset()
	}
	_ = ast.Walk(parent, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		piece, isText := node.(*ast.Text)
		switch {
		case node.Kind() == ast.KindImage:
			return ast.WalkSkipChildren, nil
		case !isText || !entering:
		case piece.IsRaw():
			flush()
			out.Write(piece.Value(md.source))
		default:
			run.Write(piece.Value(md.source))
			if piece.SoftLineBreak() {
				run.WriteByte('\n')
			}
		}
		return ast.WalkContinue, nil
	})
	flush()
	return out.String()
}

// slug derives an anchor as GitHub does.
func slug(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII && unicode.In(r, unicode.M, unicode.Nl):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

// Section returns the heading or named place to which an anchor leads. Letter
// case does not count, nor does the invisible selector that an emoji leaves.
func (t *Text) Section(anchor string) (text.Span, bool) {
	span, ok := t.sections.Get(t.indexSections)[folded(strings.TrimPrefix(anchor, "user-content-"))]
	return span, ok
}

func folded(anchor string) string { return strings.ToLower(strings.ReplaceAll(anchor, "\uFE0F", "")) }

func (t *Text) indexSections() map[string]text.Span {
	sections := make(map[string]text.Span, len(t.Headings()))
	for _, a := range slices.Backward(t.Anchors()) {
		sections[folded(a.Name)] = a.Span
	}
	for _, h := range slices.Backward(t.Headings()) {
		sections[folded(h.Anchor)] = h.Span
	}
	return sections
}
