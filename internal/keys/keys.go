// Package keys finds private keys, tokens and passwords in text and in files.
// It knows nothing about skills, and never asks a provider whether a key is valid.
package keys

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
)

// Evidence is the reason why something is treated as a key.
type Evidence int

// The kinds of evidence, from the weakest.
const (
	Doubtful Evidence = iota // truncated or made up; it is masked, but not reported
	Named                    // a value that a name such as API_KEY introduces
	Shaped                   // a provider's own format, or a private key
)

// Key is a key in a text.
type Key struct {
	Start, End int
	What       message.Message // such as "AWS key"
	Evidence   Evidence
	Public     int // the length of its prefix, which may be shown
}

// minRun is the length of the shortest run of characters that can be a key. It is low enough to catch a key that a
// listing has truncated.
const minRun = 20

// In returns the keys in s, in order and without overlaps.
func In(s string) []Key {
	if len(s) < minRun {
		return nil
	}
	found := slices.Concat(privateKeys(s), urlPasswords(s))
	// Every run that is long enough includes one of these probes, so most prose is skipped.
	for probe := minRun - 1; probe < len(s); {
		start := probe + 1
		for start > 0 && runBytes[s[start-1]] {
			start--
		}
		if start > probe {
			probe += minRun
			continue
		}
		end := probe + runBytes.span(s[probe:])
		if end-start >= minRun {
			found = appendInRun(found, s, start, end)
		}
		probe = end + minRun
	}
	return merged(found)
}

func appendInRun(found []Key, s string, start, end int) []Key {
	before := len(found)
	found = appendShaped(found, s, start, end)
	if slices.ContainsFunc(found[before:], func(k Key) bool { return k.Evidence == Shaped }) {
		return found
	}
	if key, ok := namedValue(s, start, end); ok {
		found = append(found, key)
	}
	return found
}

// merged joins the keys that overlap. The key with the strongest evidence gives the result its description.
func merged(found []Key) []Key {
	slices.SortStableFunc(found, func(a, b Key) int { return cmp.Compare(a.Start, b.Start) })
	kept := found[:0]
	for _, key := range found {
		if len(kept) == 0 || kept[len(kept)-1].End <= key.Start {
			kept = append(kept, key)
			continue
		}
		last := &kept[len(kept)-1]
		last.End = max(last.End, key.End)
		if key.Evidence > last.Evidence {
			last.What, last.Evidence = key.What, key.Evidence
		}
	}
	return kept
}

// alphabet is a table because every byte of every text may be looked up.
type alphabet [256]bool

func alphabetOf(characters string) *alphabet {
	var table alphabet
	for i := range len(characters) {
		table[characters[i]] = true
	}
	return &table
}

// span returns the number of bytes at the start of s that are in the alphabet.
func (a *alphabet) span(s string) int {
	for i := range len(s) {
		if !a[s[i]] {
			return i
		}
	}
	return len(s)
}

const (
	digits = "0123456789"
	lower  = "abcdefghijklmnopqrstuvwxyz"
	upper  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

var (
	hexBytes     = alphabetOf(digits + "abcdef")
	capitalBytes = alphabetOf(digits + upper)
	plainBytes   = alphabetOf(digits + lower + upper)
	wordBytes    = alphabetOf(digits + lower + upper + "_-")
	dottedBytes  = alphabetOf(digits + lower + upper + "_-.")
	pathBytes    = alphabetOf(digits + lower + upper + "_-/")
	base64Bytes  = alphabetOf(digits + lower + upper + "+/")
	runBytes     = alphabetOf(digits + lower + upper + "_-.+/~")
)

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

func endsInAny(s string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(s, ending) })
}
