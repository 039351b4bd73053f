// Package javascript splits JavaScript and TypeScript into tokens with byte spans. It has no grammar, does not know
// JSX, runs nothing, and knows nothing about skills.
package javascript

import (
	"slices"

	"skillsp/internal/text"
)

// Kind classifies a Token.
type Kind uint8

// The kinds of tokens. The template `a${x}b${y}c` is TemplateStart, x, TemplateMiddle, y and TemplateEnd.
const (
	Punctuation Kind = iota
	Name             // an identifier or a keyword
	Number
	String // also a template without substitutions
	Regexp
	TemplateStart
	TemplateMiddle
	TemplateEnd
)

// Token is a word of the source. Comments are not tokens.
type Token struct {
	Kind Kind
	// StartsLine means that a line ends between the previous token and this one.
	StartsLine bool
	// Text is the decoded value of a string or a part of a template, and otherwise the source.
	Text string
	Span text.Span
	// Length is, for an opening bracket or a TemplateStart, how many tokens later it is closed. It is 0 for any other
	// token, and if nothing closes it.
	Length int
}

// Is reports whether the token is one of the given names, keywords or punctuation marks.
func (t Token) Is(texts ...string) bool {
	return (t.Kind == Name || t.Kind == Punctuation) && slices.Contains(texts, t.Text)
}

// Tokens is a sequence of tokens.
type Tokens []Token

// At returns the token at an index, or the zero Token if there is none.
func (all Tokens) At(i int) Token {
	if i < 0 || i >= len(all) {
		return Token{}
	}
	return all[i]
}

// Has reports whether the given names and punctuation marks follow each other from an index on.
func (all Tokens) Has(i int, texts ...string) bool {
	for offset, wanted := range texts {
		if !all.At(i + offset).Is(wanted) {
			return false
		}
	}
	return true
}

// Inside returns the tokens between the opening bracket at an index and its closing bracket, or nil.
func (all Tokens) Inside(i int) Tokens {
	end := i + all.At(i).Length
	if end == i || end >= len(all) {
		return nil
	}
	return all[i+1 : end]
}

// Split divides a list, such as the arguments of a call, at the commas that are in no bracket. It leaves out empty
// items.
func (all Tokens) Split() (items []Tokens) {
	start := 0
	for i := 0; i < len(all); i += all[i].Length + 1 {
		if !all[i].Is(",") {
			continue
		}
		if i > start {
			items = append(items, all[start:i])
		}
		start = i + 1
	}
	if start < len(all) {
		items = append(items, all[start:])
	}
	return items
}
