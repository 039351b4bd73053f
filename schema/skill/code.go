package skill

import (
	"sort"
	"strings"

	"skillsp/internal/markdown"
	"skillsp/internal/text"
)

// CodeBlock is a <code> that holds an example, and not a word of a sentence.
type CodeBlock struct {
	Opening text.Span
	Inner   text.Span // empty if it is not closed
	Closed  bool
}

// CodeBlocks returns the <code> blocks outside fences, in order.
func (d *Document) CodeBlocks() []CodeBlock { return d.codeBlocks.Get(d.findCodeBlocks) }

// BlockAt returns the fence that holds an offset, or the <code> block as if it were one.
func (d *Document) BlockAt(offset int) (markdown.Fence, bool) {
	if fence, ok := d.Body().FenceAt(offset); ok {
		return fence, true
	}
	blocks := d.CodeBlocks()
	i := sort.Search(len(blocks), func(i int) bool { return blocks[i].Inner.End >= offset })
	if i == len(blocks) || !blocks[i].Inner.Touches(offset) {
		return markdown.Fence{}, false
	}
	whole := text.Span{Start: blocks[i].Opening.Start, End: blocks[i].Inner.End}
	return markdown.Fence{Opening: blocks[i].Opening, Span: whole, Closed: blocks[i].Closed}, true
}

func (d *Document) findCodeBlocks() (blocks []CodeBlock) {
	src := d.Text[:d.Body().Parsed.End]
	done := 0
	for _, tag := range d.Body().Tags {
		if tag.Span.Start < done || tag.Span.In(src) != "<code>" {
			continue
		}
		block := CodeBlock{Opening: tag.Span, Inner: text.At(tag.Span.End)}
		if length, closed := codeLength(src[tag.Span.End:]); closed {
			block.Inner.End += length
			block.Closed = true
		}
		done = block.Inner.End
		if isExample(src, block) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// codeLength returns the length of the text before </code>, unless another <code> opens first.
func codeLength(rest string) (length int, closed bool) {
	for at := 0; ; at += len("code>") {
		n := strings.Index(rest[at:], "code>")
		if n < 0 {
			return 0, false
		}
		at += n
		before := rest[:at]
		isQuoted := strings.HasSuffix(before, `"<`) || strings.HasSuffix(before, "'<") || strings.HasSuffix(before, "`<")
		switch {
		case strings.HasSuffix(before, "</"):
			return at - len("</"), true
		case strings.HasSuffix(before, "<") && !isQuoted:
			return 0, false
		}
	}
}

func isExample(src string, block CodeBlock) bool {
	before := strings.TrimRight(src[:block.Opening.Start], " \t")
	startsLine := strings.TrimRight(before, "> \t") == "" || text.EndsInAny(strings.TrimRight(before, "> \t"), "\n"+text.BOM)
	inner := block.Inner.In(src)
	switch {
	case strings.HasSuffix(strings.TrimSpace(before), "<pre>"):
		return false
	case endsLine(src, block.Opening.End):
		return startsLine || block.Closed || text.EndsInAny(before, ":：")
	case !block.Closed:
		return startsLine && !isBlank(src[block.Opening.End])
	default:
		isStatement := strings.ContainsAny(inner, "(（ \n") && !strings.HasPrefix(inner, "-")
		return startsLine && isStatement && endsLine(src, block.Inner.End+len("</code>"))
	}
}

// endsLine reports whether only blanks follow an offset on its line.
func endsLine(src string, at int) bool {
	at = skip(src, at, isBlank)
	return at == len(src) || src[at] == '\n' || src[at] == '\r'
}
