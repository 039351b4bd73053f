package frontmatter

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema/rule"
)

// value finds defects in a top-level value that is valid YAML.
func (d *defects) value(pair tree.Pair) {
	src, v := d.doc.Text, pair.Value
	written := v.Span.In(src)
	if v.Salvaged || v.Span.Empty() || v.Style == tree.Block || v.Kind >= tree.List && v.Style == tree.Plain {
		return
	}
	rest := text.Span{Start: v.Span.End, End: max(v.Span.End, text.LineAt(src, v.Span.End).End)}
	comment := strings.TrimSpace(rest.In(src))
	rest.End = rest.Start + len(strings.TrimRight(rest.In(src), " \t"))
	plainText := v.Style == tree.Plain && v.Kind == tree.String
	if d.windowsPaths(pair) {
		return
	}
	switch {
	case plainText && strings.HasPrefix(comment, "#") && partOfSentence(written, comment):
		whole := text.Span{Start: v.Span.Start, End: rest.End}
		d.mean(pair, v.Text+rest.In(src))
		d.add(defect{
			rule: rule.TextLost, span: text.Span{Start: rest.End - len(comment), End: rest.End},
			cause: message.New(`in YAML " #" starts a comment`), advice: message.New("Put the value in quotes to keep the rest."),
			repair: replace(whole, tree.QuoteYAML(whole.In(src))), title: message.New("Quote the value"),
		})
	case strings.HasPrefix(comment, "#"):
		line := text.Span{Start: pair.Key.Span.Start, End: rest.End}
		d.add(defect{
			rule: rule.YAMLMisread, span: text.Span{Start: rest.End - len(comment), End: rest.End},
			cause: message.New("the comment is read as part of the value"), advice: message.New("Move it to a line of its own."),
			repair: replace(line, comment+text.EOL(src)+src[line.Start:v.Span.End]), title: message.New("Move the comment above the field"),
			safe: v.Style != tree.Plain || tree.IsComment(written, comment),
		})
	case plainText && strings.ContainsAny(written, "\n\\"):
		cause := message.New("the value continues over more than one line without quotes")
		if !strings.Contains(written, "\n") {
			cause = message.New("the backslash is read as an escape")
		}
		d.add(defect{
			rule: rule.YAMLMisread, span: v.Span, cause: cause, advice: message.New("Put the value in quotes."),
			repair: replace(v.Span, tree.QuoteYAML(written)), title: message.New("Quote the value"), safe: true,
		})
	case v.Style == tree.Flow:
		d.add(defect{
			rule: rule.YAMLMisread, span: v.Span, taught: true,
			cause: message.New("brackets on one line are read as text"), advice: message.New("Write one item per line."),
			repair: replace(text.Span{Start: pair.Key.Span.End, End: v.Span.End}, ":"+d.unfolded(v)), title: message.New("Write one item per line"),
			safe: len(v.Items)+len(v.Pairs) > 0 && !strings.Contains(written, "#"),
		})
	}
}

var (
	// A: and B: are more often the labels of a list than drive letters.
	windowsPath = memo.Regexp(`(?:^"|[\s('=` + "`" + `]|[^\x00-\x7f])[C-Zc-z]:(?:\\(?:Program Files(?: \(x86\))?|[\pL\pN_][\pL\pN_.-]*))+`)
	// As in "Plan C:\nWait" and "Q:\n1. Why".
	labelledLine = memo.Regexp(`^[^\\]*\\n([^a-z]|$)`)
)

// windowsPaths finds paths in double quotes whose backslashes all happen to be
// valid escapes, and reports whether there are any.
func (d *defects) windowsPaths(pair tree.Pair) bool {
	v := pair.Value
	written := v.Span.In(d.doc.Text)
	if written[0] != '"' || !strings.Contains(written, `:\`) {
		return false
	}
	// An author who writes escapes elsewhere in the value may mean these too.
	deliberate := strings.Contains(windowsPath().ReplaceAllString(written, ""), `\`)
	repaired := windowsPath().ReplaceAllStringFunc(written, func(path string) string {
		if labelledLine().MatchString(path) || deliberate && strings.Count(path, `\`) == 1 && strings.Contains(path, `\n`) {
			return path
		}
		return strings.ReplaceAll(path, `\`, `\\`)
	})
	meant, ok := tree.StrictYAML(repaired)
	if !ok || repaired == written {
		return false
	}
	d.mean(pair, meant.Text)
	d.add(defect{
		rule: rule.YAMLMisread, span: v.Span,
		cause:  message.New("in double quotes each backslash of a Windows path starts an escape"),
		advice: message.New("Double each backslash."),
		repair: replace(v.Span, repaired), title: message.New("Double the path's backslashes"), rewrites: true,
		safe: !deliberate && !strings.Contains(written, `.\`),
	})
	return true
}

// partOfSentence reports whether a comment is really the rest of the value, as in "fix #12 now" and "the # sign is…".
func partOfSentence(value, comment string) bool {
	glued := len(comment) > 1 && comment[1] != ' ' && comment[1] != '#'
	open := text.IsPhrase(value) && !text.EndsInAny(value, ".!?。！？")
	unfinished := open && text.EndsInAny(comment, ".。")
	if strings.IndexFunc(comment, text.IsUnspaced) == len("#") { // a Chinese comment often has no space after its #
		return unfinished || open && strings.ContainsAny(comment, " ，")
	}
	return glued && (text.IsPhrase(value) || strings.Contains(comment, " ")) || unfinished
}

// mean records that the author meant a different text from the one that YAML gives.
func (d *defects) mean(pair tree.Pair, meant string) {
	root, value := *d.meant, *pair.Value
	value.Text = meant
	root.Pairs = slices.Clone(root.Pairs)
	root.Pairs[slices.Index(root.Pairs, pair)].Value = &value
	d.meant = &root
}

// unfolded writes a bracketed list or map with one item per line.
func (d *defects) unfolded(v *tree.Node) string {
	var out strings.Builder
	src, eol := d.doc.Text, text.EOL(d.doc.Text)
	for _, item := range v.Items {
		out.WriteString(eol + "  - " + item.Span.In(src))
	}
	for _, pair := range v.Pairs {
		out.WriteString(eol + "  " + pair.Key.Span.In(src) + ": " + pair.Value.Span.In(src))
	}
	return out.String()
}
