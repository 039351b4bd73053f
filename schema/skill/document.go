// Package skill parses a SKILL.md into frontmatter and references, with byte
// spans. Parsing never fails: it returns what the author evidently meant, plus
// problems. It reads the syntax of every runtime, such as tags, helper calls
// and variables, in every file. It does not know which runtime judges a file,
// and never looks at another file.
package skill

import (
	"sync/atomic"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// FileName is the name of the file that makes a folder a skill.
const FileName = "SKILL.md"

// Document is a parsed skill, or a Markdown file that a skill bundles.
type Document struct {
	Text     string
	Front    Frontmatter
	BodySpan text.Span // all that follows the frontmatter

	body atomic.Pointer[memo.Cell[*Body]]
}

// Body parses the Markdown on first use: deciding who shadows whom needs only
// the frontmatter.
func (d *Document) Body() *Body {
	return d.body.Load().Get(func() *Body { return parseBody(d.Text, d.BodySpan) })
}

// ReleaseBody frees the parse of the Markdown, until it is asked for again.
func (d *Document) ReleaseBody() { d.body.Store(new(memo.Cell[*Body])) }

// Parse reads a document.
func Parse(src string) *Document {
	doc := &Document{Text: src, Front: parseFrontmatter(src)}
	doc.BodySpan = text.Span{Start: doc.Front.End, End: len(src)}
	doc.ReleaseBody()
	return doc
}

type documentKey struct{}

// Of returns the parse of a file, which all its readers share.
func Of(file *files.File) *Document {
	return memo.Of(&file.Derived, documentKey{}, func() *Document { return Parse(file.Text) })
}
