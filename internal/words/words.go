// Package words turns prose into the terms by which two texts are compared.
// It stems English, splits identifiers, and reads Chinese and Japanese in pairs
// of characters, which needs no dictionary. It knows nothing about skills.
package words

import (
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	segments "github.com/clipperhouse/uax29/v2/words"
	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"
)

// Term is a word that carries meaning.
type Term struct {
	Stem    string // in lower case, and the same for all forms of the word
	Word    string // as written
	Part    bool   // it is a piece of the identifier before it, as Client is of HttpClient
	Negated bool   // it is in a clause such as "not for X"
}

// Terms returns the terms of a text in their order, without stop words.
func Terms(text string) []Term { return new(Reader).Terms(text) }

// Reader is faster than Terms for many texts, as it stems each word once. The
// zero value is ready. It is safe for concurrent use.
type Reader struct {
	known sync.Map // the terms, by text without spaces
	size  atomic.Int64
}

// Limits on what a Reader keeps. Common words come early, and numbers and long texts seldom repeat.
const (
	maxKnown       = 10_000
	maxKnownLength = 32
)

// Terms returns the terms of a text in their order, without stop words.
func (r *Reader) Terms(text string) []Term {
	text = unwrap(norm.NFKC.String(text))
	terms := make([]Term, 0, len(text)/6)
	for clause, negated := range clauses(text) {
		first := len(terms)
		terms = r.appendTerms(terms, clause)
		for i := first; negated && i < len(terms); i++ {
			terms[i].Negated = true
		}
	}
	return terms
}

func (r *Reader) appendTerms(terms []Term, text string) []Term {
	for field := range strings.FieldsSeq(text) {
		terms = append(terms, r.termsOf(field)...)
	}
	return terms
}

func (r *Reader) termsOf(field string) []Term {
	if known, ok := r.known.Load(field); ok {
		return known.([]Term)
	}
	if len(field) > maxKnownLength || unicode.IsDigit(rune(field[0])) || r.size.Add(1) > maxKnown {
		return fieldTerms(field)
	}
	field = strings.Clone(field) // or the cache would keep the whole text
	terms := fieldTerms(field)
	r.known.Store(field, terms)
	return terms
}

// fieldTerms returns the terms of a text without spaces.
func fieldTerms(field string) (terms []Term) {
	var run []string // of ideographs
	for each := segments.FromString(field); each.Next(); {
		word := each.Value()
		first, _ := utf8.DecodeRuneInString(word)
		if unicode.Is(unicode.Han, first) && !strings.ContainsRune(stopIdeographs, first) {
			run = append(run, word)
			continue
		}
		terms = appendPairs(terms, run)
		run = run[:0]
		if unicode.In(first, unicode.Han, unicode.Hiragana) {
			continue // it is grammar
		}
		sign := signOf(field[each.End():])
		if sign != "" && len(word) == 1 && unicode.IsLetter(first) {
			terms = append(terms, Term{Stem: strings.ToLower(word) + sign, Word: word + sign})
			continue
		}
		terms = appendWord(terms, word)
	}
	return appendPairs(terms, run)
}

// signOf returns the "++" or "#" at the start of rest, or "". After a letter it forms the name of a language, such
// as C++ or F#.
func signOf(rest string) string {
	for _, sign := range []string{"++", "#"} {
		if strings.HasPrefix(rest, sign) {
			return sign
		}
	}
	return ""
}

// These rarely form a word with a neighbour.
const stopIdeographs = "的了吗呢吧啊我你您他她它们这那是和与或把被请帮"

func appendPairs(terms []Term, run []string) []Term {
	if len(run) == 1 {
		return append(terms, Term{Stem: run[0], Word: run[0]})
	}
	for i := 1; i < len(run); i++ {
		pair := run[i-1] + run[i]
		terms = append(terms, Term{Stem: pair, Word: pair})
	}
	return terms
}

func appendWord(terms []Term, word string) []Term {
	if head, tail, ok := strings.Cut(strings.ReplaceAll(word, "’", "'"), "'"); ok {
		switch strings.ToLower(tail) {
		case "t":
			return terms
		case "s", "m", "d", "ll", "re", "ve":
			word = head
		}
	}
	if isStopWord(strings.ToLower(word)) {
		return terms
	}
	parts := split(word)
	if len(parts) > 1 {
		terms = append(terms, Term{Stem: stem(strings.ToLower(strings.Join(parts, ""))), Word: word})
	}
	for _, part := range parts {
		if lower := strings.ToLower(part); !isStopWord(lower) {
			terms = append(terms, Term{Stem: stem(lower), Word: part, Part: len(parts) > 1})
		}
	}
	return terms
}

// isStopWord extends the stemmer's list with words that are common in any request or description.
func isStopWord(lower string) bool {
	switch lower {
	case "use", "uses", "used", "using", "want", "wants", "need", "needs", "please", "help", "helps", "let",
		"would", "could", "also", "like", "via", "whenever", "etc", "e.g", "i.e":
		return true
	}
	return english.IsStopWord(lower)
}

// maxWordLength is the length of the longest word, in bytes. Anything longer is a key or a hash.
const maxWordLength = 64

func stem(lower string) string {
	if len(lower) > maxWordLength || !strings.ContainsFunc(lower, unicode.IsLetter) {
		return lower
	}
	return english.Stem(lower, true)
}

// split returns the pieces of an identifier: parseHTTPHeaders, os.Exit, max_age.
func split(word string) (parts []string) {
	for piece := range strings.FieldsFuncSeq(word, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }) {
		start, before := 0, rune(0)
		for i, r := range piece {
			if unicode.IsUpper(r) && (unicode.IsLower(before) || i > 0 && opensWord(piece[i+utf8.RuneLen(r):])) {
				parts = append(parts, piece[start:i])
				start = i
			}
			before = r
		}
		parts = append(parts, piece[start:])
	}
	return parts
}

// opensWord reports whether the capital before the rest begins a word, as the H
// of HTTPHeader does, and the F of PDFs does not.
func opensWord(rest string) bool {
	first, size := utf8.DecodeRuneInString(rest)
	second, _ := utf8.DecodeRuneInString(rest[size:])
	return unicode.IsLower(first) && unicode.IsLower(second)
}
