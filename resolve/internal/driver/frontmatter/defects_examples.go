package frontmatter

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

var (
	exampleOpening = memo.Regexp(`<examples?>`)
	unindentedLine = memo.Regexp(`\n\S`)
	exampleClosing = memo.Regexp(`</examples?>`)
)

// commonKeys are the fields that often follow a description with examples.
var commonKeys = []string{"name", "tools", "model", "skills", "color", "allowed-tools", "hooks", "when_to_use"}

// examples finds a description whose <example> parts continue in unindented lines.
// They are one defect, however many YAML errors they cause.
func (d *defects) examples() {
	src, front := d.doc.Text, d.doc.Front
	pair, ok := front.Root.Pair("description")
	if !ok || len(front.Problems) == 0 {
		return
	}
	start := pair.Key.Span.End + strings.IndexByte(src[pair.Key.Span.End:], ':') + 1
	rest := src[start:max(start, front.Inner.End)]
	opening, closings := exampleOpening().FindStringIndex(rest), exampleClosing().FindAllStringIndex(rest, -1)
	if opening == nil || closings == nil || closings[len(closings)-1][0] < opening[0] {
		return
	}
	whole := text.Span{Start: start, End: text.LineAt(src, start+closings[len(closings)-1][0]).End}
	from := start + max(opening[0]-1, 0)
	runOn := unindentedLine().FindStringIndex(src[from:whole.End])
	if runOn == nil {
		return
	}
	line := text.LineAt(src, from+runOn[0]+1)
	above := src[start:line.Start]
	inExample := len(exampleOpening().FindAllString(above, -1)) > len(exampleClosing().FindAllString(above, -1))
	if !inExample && !strings.HasPrefix(line.In(src), "<example") {
		return // the description has ended, and a later field has examples too
	}
	written := strings.TrimSpace(whole.In(src))
	// The repair would turn a real field among these lines into text.
	swallows := func(p tree.Pair) bool {
		return whole.Overlaps(p.Key.Span) && slices.Contains(commonKeys, p.Key.Text)
	}
	if strings.ContainsAny(written[:1], `"'`) || slices.ContainsFunc(front.Root.Pairs, swallows) {
		return
	}
	if pair.Value.Style == tree.Block {
		_, written, _ = strings.Cut(written, "\n")
	}
	block, eol := " |-", text.EOL(src)
	for line := range strings.Lines(strings.TrimSpace(written)) {
		block += eol
		if strings.TrimSpace(line) != "" {
			block += "  " + strings.TrimRight(line, "\r\n")
		}
	}
	d.mean(pair, written)
	d.add(defect{
		rule: rule.YAMLSyntax, span: line, masks: true,
		cause:  message.New("the description continues on lines that are not indented"),
		advice: message.New("Write description: | and indent its text below."),
		repair: replace(whole, block), title: message.New("Write the description as a block"),
		otherwise: message.New("read only a part of the description"), otherwiseImpact: driver.Alters,
	})
	d.prose = []text.Span{whole}
}
