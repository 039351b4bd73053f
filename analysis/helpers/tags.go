package helpers

import (
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// malformedTag reports a <reference> or a <use_script>. No code parses them, so the effect depends on the model.
func (p *page) malformedTag(tag skill.MalformedTag) {
	written := text.Excerpt(tag.Span.In(p.doc.Text))
	var problem message.Message
	fix := change.Sure(message.New("Correct the tag"), p.path, tag.Repair)
	switch tag.Fault {
	case skill.WrongName:
		problem = message.New("<%s> is not a tag. Did you mean <%s>?", written, tag.Name)
	case skill.WrongAttribute:
		problem = message.New("<%s> has no attribute %s.", tag.Name, written)
	case skill.NoAttribute:
		problem = message.New("This <%s> has no path attribute.", tag.Name)
	case skill.CurlyQuotes:
		problem = message.New("The path %s needs straight quotes in place of the curly ones.", written)
	case skill.UnclosedQuote:
		problem = message.New("The quote before this path is never closed.")
		// Without the tag's end, the path may have taken in the rest of a sentence.
		fix.Safe = !strings.Contains(written, " ")
	case skill.UnclosedTag:
		problem = message.New(`This <%s> never ends with "/>".`, tag.Name)
	}
	effect := message.New(`%s tells its model to follow only <%s path="…" />.`, p.runtime, tag.Name)
	p.add(rule.TagMalformed, tag.Span, message.Sentences(problem, effect), fix)
}

// unclosedBlocks reports each <code> that has no </code>.
func (p *page) unclosedBlocks(blocks []skill.CodeBlock) {
	src := p.doc.Text
	for i := 0; i < len(blocks); i++ {
		opening := blocks[i].Opening
		if blocks[i].Closed {
			continue
		}
		msg := message.New("This <code> is never closed, and %s runs only what is between <code> and </code>. Add </code> after the code.", p.runtime)
		end := paragraphEnd(src, opening.End)
		edit := text.Edit{Span: text.At(end), New: text.EOL(src) + margin(src, opening.Start) + "</code>"}
		if i+1 < len(blocks) && p.lacksSlash(blocks[i+1]) {
			i++
			msg = message.New("This <code> is never closed, because the tag after the code lacks its slash. Write </code> there.")
			edit = text.Edit{Span: blocks[i].Opening, New: "</code>"}
		}
		p.add(rule.TagMalformed, opening, msg, change.Guess(message.New("Close the block"), p.path, edit))
	}
}

// lacksSlash reports whether an opening tag has no code below it, so that it is meant to close a block.
func (p *page) lacksSlash(block skill.CodeBlock) bool {
	return !block.Closed && paragraphEnd(p.doc.Text, block.Opening.End) == block.Opening.End
}

// paragraphEnd returns the end of the last text before the next empty line.
func paragraphEnd(src string, from int) int {
	end := from
	for at := from; at < len(src); at = text.NextLine(src, at) {
		rest := strings.TrimRight(src[at:text.LineAt(src, at).End], " \t\r")
		if strings.Trim(rest, "> \t") != "" {
			end = at + len(rest)
		} else if at > from {
			break
		}
	}
	return end
}

// margin returns the blanks and quote marks that start the line of an offset.
func margin(src string, at int) string {
	line := text.LineAt(src, at).In(src)
	return line[:len(line)-len(strings.TrimLeft(line, "> \t"))]
}
