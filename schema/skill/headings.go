package skill

import (
	"html"
	"regexp"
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
	htmlTag     = regexp.MustCompile(`</?[A-Za-z][A-Za-z0-9-]*(\s[^<>]*)?/?>|<!--.*?-->`)
	underscores = memo.Regexp(`(^|[^\pL\pN_\\])_+([^_\s](?:.*?[^_\s])?)_+($|[^\pL\pN_])`)
)

func (md *markdown) heading(node *ast.Heading) {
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

// headingList is the headings of a body. It is read on first use, as few skills link to one.
type headingList struct {
	headings []Heading
	anchors  []Anchor // written as {#id}
}

func (md *markdown) outline() headingList {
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

func (b *Body) readOutline() headingList {
	md := readers.Get().(*markdown)
	defer readers.Put(md)
	md.read(grammar, b.src, b.within, true)
	return md.outline()
}

// Headings returns the headings in order.
func (b *Body) Headings() []Heading { return b.outline.Get(b.readOutline).headings }

// Anchors returns those that the author named: {#id}, or an HTML id or name.
func (b *Body) Anchors() []Anchor {
	return slices.Concat(b.outline.Get(b.readOutline).anchors, b.named)
}

// shown returns the text that a page shows for inline content.
func (md *markdown) shown(parent ast.Node) string {
	var out, run strings.Builder
	flush := func() {
		plain := run.String()
		if strings.ContainsAny(plain, "<_") {
			plain = underscores().ReplaceAllString(htmlTag.ReplaceAllString(plain, ""), "$1$2$3")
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
func (b *Body) Section(anchor string) (text.Span, bool) {
	span, ok := b.sections.Get(b.indexSections)[folded(strings.TrimPrefix(anchor, "user-content-"))]
	return span, ok
}

func folded(anchor string) string { return strings.ToLower(strings.ReplaceAll(anchor, "\uFE0F", "")) }

func (b *Body) indexSections() map[string]text.Span {
	sections := make(map[string]text.Span, len(b.Headings()))
	for _, a := range slices.Backward(b.Anchors()) {
		sections[folded(a.Name)] = a.Span
	}
	for _, h := range slices.Backward(b.Headings()) {
		sections[folded(h.Anchor)] = h.Span
	}
	return sections
}

// Extent returns the section that the heading with an index opens: from the
// start of its line to the end of the last line of text.
func (d *Document) Extent(heading int) text.Span {
	all := d.Body().Headings()
	span := text.Span{Start: max(d.BodySpan.Start, text.LineAt(d.Text, all[heading].Span.Start).Start), End: len(d.Text)}
	for _, next := range all[heading+1:] {
		if next.Level <= all[heading].Level {
			span.End = text.LineAt(d.Text, next.Span.Start).Start
			break
		}
	}
	span.End = text.LineAt(d.Text, span.Start+len(strings.TrimRight(d.Text[span.Start:max(span.Start, span.End)], " \t\r\n"))).End
	return span
}
