// Package skill parses a SKILL.md into frontmatter and references, with byte
// spans. Parsing never fails: it returns what the author evidently meant, plus
// problems. It reads the syntax of every runtime, such as tags, helper calls
// and variables, in every file. It does not know which runtime judges a file,
// and never looks at another file.
package skill

import (
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema"
)

// FileName is the name of the file that makes a folder a skill.
const FileName = "SKILL.md"

// Document is a parsed skill, or a Markdown file that a skill bundles.
type Document struct {
	Text     string
	Front    Frontmatter
	BodySpan text.Span // all that follows the frontmatter

	Vocabulary *schema.Vocabulary // the one with which it was parsed

	body       memo.Cell[*Body]
	codeBlocks memo.Cell[[]CodeBlock]
}

// Body parses the Markdown on first use, because finding shadowed skills needs only the frontmatter.
func (d *Document) Body() *Body {
	return d.body.Get(func() *Body { return parseBody(d.Text, d.BodySpan, d.Vocabulary) })
}

// Parse reads a document. The vocabulary helps to decide what the author meant by a key or a variable.
func Parse(src string, vocabulary *schema.Vocabulary) *Document {
	doc := &Document{Text: src, Front: parseFrontmatter(src, vocabulary), Vocabulary: vocabulary}
	doc.BodySpan = text.Span{Start: doc.Front.End, End: len(src)}
	return doc
}

// WithText parses another text, such as an edited one, in the same way.
func (d *Document) WithText(src string) *Document { return Parse(src, d.Vocabulary) }

type documentKey struct{ vocabulary *schema.Vocabulary }

// Of returns the parse of a file, which all its readers share.
func Of(file *files.File, vocabulary *schema.Vocabulary) *Document {
	return memo.Of(&file.Derived, documentKey{vocabulary}, func() *Document { return Parse(file.Text, vocabulary) })
}
