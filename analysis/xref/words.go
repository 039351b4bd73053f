package xref

import (
	"html"
	"net/url"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/tree"
)

// wordSet is the summary by which a search skips a file without reading it: a Bloom filter of the file's words.
// A word is a run of ASCII letters and digits, with any "-" and "_" between them, in any letter case.
type wordSet struct {
	bits  []uint64
	utf16 bool // the text is in UTF-16, in which no word is found
}

const (
	bytesPerBlock = 128 // of text, for each 64 bits; about 3% of the words that a file lacks are then found
	bitsPerWord   = 3
)

// wordsIn returns the words of a file. It reads the file only once for each version, and keeps no text.
func wordsIn(view *files.View, path string) *wordSet {
	return files.Summary(view, path, files.Any, func(file *files.File) *wordSet { return newWordSet(file.Text) })
}

func newWordSet(src string) *wordSet {
	set := &wordSet{bits: make([]uint64, 4+len(src)/bytesPerBlock), utf16: tree.IsUTF16(src)}
	add := func(hash uint64) {
		for i := range bitsPerWord {
			block, bit := set.place(hash, i)
			*block |= bit
		}
	}
	eachWord(src, add)
	for line := range strings.Lines(src) {
		if strings.Contains(line, `\`) || strings.Contains(line, "%") || strings.Contains(line, "&") {
			eachWord(unescaped(line), add)
		}
	}
	return set
}

// place returns one of the bits that stand for a word.
func (s *wordSet) place(hash uint64, i int) (block *uint64, bit uint64) {
	mixed := uint32(hash>>32) + uint32(i)*uint32(hash)
	at := uint64(mixed) * uint64(len(s.bits)*64) >> 32
	return &s.bits[at/64], 1 << (at % 64)
}

// mayName reports whether the text may have all the words of a name. That is always so for a name without any.
func (s *wordSet) mayName(name string) bool {
	found := true
	eachWord(name, func(hash uint64) {
		for i := range bitsPerWord {
			block, bit := s.place(hash, i)
			found = found && *block&bit != 0
		}
	})
	return found
}

// eachWord calls do with the hash of each word.
func eachWord(src string, do func(hash uint64)) {
	const multiplier = 0x9E3779B97F4A7C15 // odd, and without a pattern in its bits
	for i := 0; i < len(src); i++ {
		if !isAlphanumeric(src[i]) {
			continue
		}
		var running, word uint64
		for ; i < len(src); i++ {
			c := src[i]
			running = (running + uint64(c|0x20)) * multiplier // the bit is all that the cases differ in
			if isAlphanumeric(c) {
				word = running
			} else if c != '-' && c != '_' {
				break
			}
		}
		do((word ^ word>>32) * multiplier)
	}
}

func isAlphanumeric(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 }

var wordEscape = memo.Regexp(`\\[-_nrt]|%[[:xdigit:]]{2}`)

// unescaped resolves the escapes of a link or a string that can hide a word, or join it to another.
func unescaped(line string) string {
	return wordEscape().ReplaceAllStringFunc(html.UnescapeString(line), func(escape string) string {
		switch escape {
		case `\-`, `\_`:
			return escape[1:]
		case `\n`, `\r`, `\t`:
			return " "
		}
		decoded, _ := url.PathUnescape(escape) // the pattern allows only valid ones
		return decoded
	})
}
