package policy

import (
	"slices"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/internal/validation"
	"skillsp/schema/rule"
)

func (c *checker) checkSchema(hasReader bool) {
	against := c.SchemaOf(c.Policy)
	if against == nil || !c.hasData {
		return
	}
	problems := c.data.Problems
	if problem, ok := c.syntaxProblem(); ok && !hasReader {
		c.cannotCheck(rule.PolicySchema, problem)
		return
	}
	if len(problems) > 0 && c.data.Root == nil {
		return
	}
	name, root := message.New("the file"), c.data.Root
	if c.markdown != nil {
		name = message.New("the frontmatter")
	}
	if root == nil || root.Is(tree.Null) {
		root = tree.MapOf(nil)
	}
	faults, err := against.Validate(root, name, theProject)
	if err != nil {
		c.cannotCheck(rule.PolicySchema, tree.Problem{Span: c.anchor, Cause: message.Of(err)})
	}
	hasUnreadLine := slices.ContainsFunc(problems, func(p tree.Problem) bool { return p.Unread })
	for _, fault := range faults {
		if !fault.Missing || !hasUnreadLine {
			c.reportFault(fault)
		}
	}
}

func (c *content) syntaxProblem() (tree.Problem, bool) {
	switch {
	case c.markdown != nil && c.markdown.Front.Found && !c.markdown.Front.Closed:
		return tree.Problem{Span: c.anchor, Cause: message.New("its frontmatter never closes"), Advice: message.New("End it with a line of ---.")}, true
	case len(c.data.Problems) > 0:
		return c.data.Problems[0], true
	default:
		return tree.Problem{}, false
	}
}

func (c *checker) reportFault(fault validation.Fault) {
	span := fault.Span
	if span.Empty() {
		span = c.anchor
	}
	var help message.Message
	if description := own(fault.Help); !description.IsZero() {
		help = message.New(`The schema says: "%s"`, description)
	}
	reported := c.report(rule.PolicySchema, span, message.Sentence(fault.Problem), fault.Advice, help)
	if fault.Meant != "" {
		written := tree.ScalarYAML(fault.Meant)
		isQuoted := slices.Contains([]byte(`"'`), c.src[span.Start])
		if isQuoted || fault.Meant == span.In(c.src) {
			written = tree.QuoteJSON(fault.Meant) // which YAML and TOML read too
		}
		reported.Fixes = []change.Set{change.Guess(message.New("Change to %s", text.Excerpt(written)), c.path, text.Edit{Span: span, New: written})}
	}
}
