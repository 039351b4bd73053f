// Package overlap finds the skills whose descriptions are most alike, and
// decides whether anything sets two of them apart. It is given the text that the
// model sees, and knows no runtime.
package overlap

import (
	"hash/fnv"
	"slices"
	"strings"
	"sync/atomic"

	"skillsp/internal/memo"
	"skillsp/internal/words"
)

// Skill is what is compared of a skill.
type Skill struct {
	Path  string
	Names [2]string // its folder's or file's, and the one in its frontmatter
	Text  string    // by which the model chooses it
}

// Description is a skill with its terms. It never changes.
type Description struct {
	Skill
	terms   set
	bits    signature
	details atomic.Pointer[details] // only the few that are like another need them
}

// details is what a close comparison needs of a description.
type details struct {
	refused set // the terms of clauses such as "not for X"
	named   set // the terms of its names
	written []words.Term
	when    memo.Cell[set]
}

func (d *Description) detailed() *details {
	if d.details.Load() == nil {
		made := &details{written: words.Terms(d.Text)}
		made.refused = slices.DeleteFunc(setOf(made.written, true), d.terms.has)
		made.named = setOf(words.Terms(strings.ReplaceAll(d.Names[0]+" "+d.Names[1], "-", " ")), false)
		d.details.CompareAndSwap(nil, made)
	}
	return d.details.Load()
}

// set is the hashes of some stems, sorted. The hash has no seed, since the
// order decides which skills of a large listing are compared.
type set []uint64

// Describe reads a skill's text.
func Describe(reader *words.Reader, s Skill) *Description {
	d := &Description{Skill: s, terms: setOf(reader.Terms(s.Text), false)}
	for _, term := range d.terms {
		d.bits.add(term)
	}
	return d
}

// setOf returns the terms that are negated, or those that are not.
func setOf(terms []words.Term, negated bool) set {
	hashes := make(set, 0, 64)
	for _, t := range terms {
		if t.Negated == negated && !isFiller(t.Stem) {
			hashes = append(hashes, hash(t.Stem))
		}
	}
	slices.Sort(hashes)
	return slices.Clone(slices.Compact(hashes))
}

// isFiller reports whether a stem is from a phrase such as "Use this skill when the user asks", which any
// description may have.
func isFiller(stem string) bool {
	switch stem {
	case "use", "skill", "whenev", "user", "ask", "want", "need", "trigger",
		"当用", "用户", "户需", "需要", "时使", "使用", "用此", "此工", "工具", "此技", "技能":
		return true
	}
	return false
}

func hash(stem string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(stem))
	return h.Sum64()
}

func (s set) has(term uint64) bool {
	_, ok := slices.BinarySearch(s, term)
	return ok
}

// shared counts the terms that two sets have in common.
func (s set) shared(other set) (n int) {
	for i, j := 0, 0; i < len(s) && j < len(other); {
		switch {
		case s[i] < other[j]:
			i++
		case s[i] > other[j]:
			j++
		default:
			i, j, n = i+1, j+1, n+1
		}
	}
	return n
}

var (
	sentence = memo.Regexp(`(?s).+?(?:[.!?]\s|[。！？]|$)`)
	saysWhen = memo.Regexp(`(?i)\bwhen(?:ever)?\b|\buse (?:\w+ ){0,2}(?:for|if|to)\b|[时時](?:使用|调用|触发|用)`)
)

// occasion returns the terms of the sentences that say when to use the skill.
func (d *Description) occasion() set {
	return d.detailed().when.Get(func() set {
		sentences := slices.DeleteFunc(sentence().FindAllString(d.Text, -1), func(s string) bool { return !saysWhen().MatchString(s) })
		return setOf(words.Terms(strings.Join(sentences, " ")), false)
	})
}
