package installer

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// header is what an installer takes from the text of a SKILL.md.
type header struct {
	program  string
	name     string
	internal bool
	dropped  message.Message
	span     text.Span
}

// readHeader returns what a program's parser makes of a file. The result outlasts the text.
func readHeader(v *files.View, path, program string, parse func(*skill.Document) header) header {
	return files.Summary(v, path, func(h header) bool { return h.program == program }, func(file *files.File) header {
		if file.Err != nil {
			return header{program: program, dropped: message.Of(file.Err)}
		}
		doc := skill.Parse(file.Text, &schema.Vocabulary{})
		h := parse(doc)
		if h.dropped.IsZero() {
			h.span = doc.ValueSpan("name")
		}
		h.program, h.name, h.dropped = program, strings.Clone(h.name), message.Map(h.dropped, strings.Clone)
		return h
	})
}

// noFrontmatter explains why a program sees no frontmatter.
func noFrontmatter(doc *skill.Document) header {
	front := doc.Front
	h := header{span: doc.Anchor()}
	switch opening := front.Opening.In(doc.Text); {
	case tree.IsUTF16(doc.Text):
		problem, _ := tree.NotUTF8(doc.Text)
		h.dropped = problem.Cause
	case !front.Found:
		h.dropped = frontmatter.NoFrontmatterCause
	case !strings.Contains(doc.Text, "\n"):
		h.dropped = frontmatter.CarriageReturnCause
	case strings.TrimPrefix(doc.Text[:front.Opening.Start], text.BOM) != "":
		h.dropped = frontmatter.LateOpeningCause
	case opening != "---":
		h.dropped = frontmatter.FenceCause(opening)
	case !front.Closed:
		h.dropped = frontmatter.UnclosedCause
	case front.Closing.In(doc.Text) != "---":
		h.dropped, h.span = frontmatter.FenceCause(front.Closing.In(doc.Text)), front.Closing
	default:
		h.dropped = message.New("its frontmatter is empty")
	}
	return h
}

var unindentedLine = memo.Regexp(`\n[^ \r\n\]}]`)

// invalidYAML explains why a program's parser refuses the frontmatter.
func invalidYAML(doc *skill.Document) header {
	front := doc.Front
	repeated := front.Root.Duplicates()
	unindented := slices.IndexFunc(front.Root.Entries(), func(p tree.Pair) bool {
		isEnclosed := p.Value.Style == tree.Quoted || p.Value.Style == tree.Flow
		return isEnclosed && unindentedLine().MatchString(p.Value.Span.In(doc.Text))
	})
	switch {
	case len(front.Problems) > 0:
		return header{dropped: message.New("its frontmatter is not valid YAML: %s", front.Problems[0].Cause), span: front.Problems[0].Span}
	case len(repeated) > 0:
		key := repeated[0].Key
		return header{dropped: message.New("its frontmatter has the key %s twice", text.Quote(key.Text)), span: key.Span}
	case unindented >= 0:
		pair := front.Root.Pairs[unindented]
		return header{dropped: message.New("the value of %s continues on a line that is not indented with a space", text.Quote(pair.Key.Text)), span: pair.Key.Span}
	case front.Found && (!front.Closed || front.Opening.In(doc.Text) != "---" || front.Closing.In(doc.Text) != "---"):
		return noFrontmatter(doc)
	default:
		return header{dropped: message.New("its frontmatter is not valid YAML"), span: doc.Anchor()}
	}
}

// missing explains that a program finds no value for a key.
func missing(doc *skill.Document, key string) header {
	switch {
	case len(doc.Front.Problems) > 0:
		return invalidYAML(doc)
	case doc.Front.Root.Get(key) == nil:
		return header{dropped: message.New("it has no %s", key), span: doc.Anchor()}
	default:
		return header{dropped: message.New("its %s is empty", key), span: doc.ValueSpan(key)}
	}
}

// wrongKind explains that a program refuses the type of a value.
func wrongKind(doc *skill.Document, key string, is, want tree.Kind) header {
	return header{dropped: message.New("its %s is %s, not %s", key, is.Message(), want.Message()), span: doc.ValueSpan(key)}
}
