package describe

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Plain writes Markdown without its marks, for an editor that cannot show it.
func Plain(markdown string) string {
	var out strings.Builder
	src := []byte(markdown)
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(src)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			switch node.Kind() {
			case ast.KindParagraph:
				out.WriteString("\n\n")
			case ast.KindListItem, ast.KindList, ast.KindFencedCodeBlock:
				out.WriteString("\n")
			}
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Text:
			out.Write(node.Value(src))
			if node.SoftLineBreak() {
				out.WriteString("\n")
			}
		case *ast.FencedCodeBlock:
			out.Write(node.Lines().Value(src))
		case *ast.ListItem:
			out.WriteString("- ")
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(out.String())
}
