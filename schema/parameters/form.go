package parameters

import (
	"strconv"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
)

// Input is a parameter as the user's form gets it, which may differ from what is written.
type Input struct {
	Name, Type string
	Required   bool
}

// Inputs returns the form that a config/schema.yaml gives.
func Inputs(file *files.File) []Input {
	var inputs []Input
	for _, p := range schema.Parameters(Of(file).Root) {
		input := Input{Name: p.Name, Type: "string", Required: IsTruthy(p.Get("required"), tree.Core)}
		if written := p.Get("type"); written != nil {
			input.Type = written.Text
		}
		for _, c := range Comments(file.Text, p) {
			switch c.Pair.Key.Text {
			case "type":
				input.Type += " # " + strings.TrimSpace(strings.TrimLeft(c.Span.In(file.Text), "#"))
			case "required":
				input.Required = true
			}
		}
		inputs = append(inputs, input)
	}
	return inputs
}

// IsTruthy reports whether Python treats a value as true. Any non-empty string is true.
func IsTruthy(value *tree.Node, dialect tree.Dialect) bool {
	if value == nil {
		return false
	}
	switch value.KindIn(dialect) {
	case tree.Null:
		return false
	case tree.Bool:
		on, _ := value.Switch()
		return on
	case tree.Number:
		number, err := strconv.ParseFloat(value.Text, 64)
		return err != nil || number != 0
	default:
		return len(value.Text)+len(value.Items)+len(value.Pairs) > 0
	}
}

// Comment is a YAML comment that the upload merges into the value of a parameter's key.
type Comment struct {
	Pair  tree.Pair
	Span  text.Span
	Whole text.Span // with the white space that goes with it
}

// Comments returns the comments on the same line as a parameter's keys, or directly above them.
func Comments(src string, p schema.Parameter) []Comment {
	var found []Comment
	after := p.Span.End
	for _, pair := range p.Node.Pairs {
		if p.Node.Style == tree.Flow || pair.Key.Span.Start < after { // the keys of an alias are elsewhere in the file
			break
		}
		if comment, whole := commentOn(src, pair, after); !comment.Empty() {
			found = append(found, Comment{pair, comment, whole})
		}
		after = pair.Span().End
	}
	return found
}

// commentOn finds the comment on the same line as a pair. If there is none, it looks at the line above, unless
// that line starts before the offset after. The second span includes the white space around the comment.
func commentOn(src string, pair tree.Pair, after int) (comment, whole text.Span) {
	end := pair.Span().End
	whole = text.Span{Start: end, End: max(end, text.LineAt(src, end).End)}
	if rest := strings.TrimLeft(whole.In(src), " \t"); strings.HasPrefix(rest, "#") {
		return text.Span{Start: whole.End - len(rest), End: whole.End}, whole
	}
	line := text.LineAt(src, pair.Key.Span.Start)
	above := text.LineAt(src, max(line.Start-1, 0))
	rest := strings.TrimLeft(above.In(src), " \t")
	if above.Start >= after && strings.HasPrefix(rest, "#") {
		return text.Span{Start: above.End - len(rest), End: above.End}, text.Span{Start: above.Start, End: line.Start}
	}
	return text.Span{}, text.Span{}
}
