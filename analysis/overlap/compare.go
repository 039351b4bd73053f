package overlap

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/words"
)

const (
	minSimilarity  = 0.6 // two descriptions are similar from this value on
	minSharedTerms = 5   // they must also share this many terms; in a shorter text, the name matters as much
)

// Similarity returns the share of their terms that two descriptions both have, from 0 to 1.
func Similarity(a, b *Description) float64 {
	shared := a.terms.shared(b.terms)
	return float64(shared) / float64(max(1, len(a.terms)+len(b.terms)-shared))
}

// SameBody reports whether the skills at two paths have bodies with the same BodyDigest. It is seldom asked.
type SameBody func(path, other string) bool

// Confusable reports whether two skills are similar, and nothing tells a model which to choose.
func Confusable(a, b *Description, sameBody SameBody) bool {
	return Similarity(a, b) >= minSimilarity && a.terms.shared(b.terms) >= minSharedTerms &&
		!areCopies(a, b, sameBody) && !a.pointsTo(b) && !b.pointsTo(a) && !areVariants(a, b)
}

// areCopies reports whether two files are one skill, so that it does not matter which is chosen.
func areCopies(a, b *Description, sameBody SameBody) bool {
	const maxTemplateTerms = 7 // a description this short may come from a template and be copied with it
	sameName := slices.ContainsFunc(a.Names[:], func(name string) bool {
		return name != "" && (strings.EqualFold(name, b.Names[0]) || strings.EqualFold(name, b.Names[1]))
	})
	return sameName || slices.Equal(a.terms, b.terms) && (len(a.terms) <= maxTemplateTerms || sameBody(a.Path, b.Path))
}

// BodyDigest is equal for two texts that differ only in their spaces and line ends.
type BodyDigest uint64

// DigestOf returns the digest of a body.
func DigestOf(body string) BodyDigest {
	digest := fnv.New64a()
	for word := range strings.FieldsSeq(body) {
		digest.Write([]byte(word))
	}
	return BodyDigest(digest.Sum64())
}

// pointsTo reports whether a description names another skill, or says that it is not for that skill's purpose.
func (d *Description) pointsTo(other *Description) bool {
	return d.detailed().refused.shared(other.terms) > 0 || slices.ContainsFunc(other.Names[:], func(name string) bool { return mentions(d.Text, name) })
}

// mentions reports whether a text uses a name as the name of a skill. A name that is a plain word, such as "mail",
// needs a sign that the skill is meant.
func mentions(prose, name string) bool {
	inName := func(r rune) bool {
		return r == '-' || r == '_' || r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
	}
	for at := 0; name != ""; {
		i := strings.Index(prose[at:], name)
		if i < 0 {
			break
		}
		before, after := prose[:at+i], prose[at+i+len(name):]
		at += i + len(name)
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		if inName(last) || inName(next) {
			continue
		}
		lead := strings.ToLower(strings.TrimSpace(before[max(0, len(before)-len(" prefer ")):]))
		afterVerb := slices.ContainsFunc([]string{"use", "see", "prefer", "用"}, func(verb string) bool { return strings.HasSuffix(lead, verb) })
		markedAsSkill := strings.ContainsRune("`$:", last) || strings.HasPrefix(after, " skill") || strings.HasSuffix(before, " /")
		if afterVerb || markedAsSkill || strings.ContainsAny(name, "-_") {
			return true
		}
	}
	return false
}

// areVariants reports whether two skills follow one pattern, each for its own subject, as create-file and
// delete-file do. They do not count as variants if both tell the model to use them in exactly the same situation.
func areVariants(a, b *Description) bool {
	const minTerms = 3 // fewer terms do not describe a situation
	ofA, ofB := a.subjectsNotIn(b), b.subjectsNotIn(a)
	if len(ofA) > 0 && len(ofB) > 0 || a.translatesSubject(b) && b.translatesSubject(a) {
		return len(a.occasion()) < minTerms || !slices.Equal(a.occasion(), b.occasion())
	}
	return len(ofA) > 0 && ofA.shared(a.occasion()) > 0 || len(ofB) > 0 && ofB.shared(b.occasion()) > 0
}

// subjectsNotIn returns the terms of a skill's name that only its own description has.
func (d *Description) subjectsNotIn(other *Description) set {
	return slices.DeleteFunc(slices.Clone(d.detailed().named), func(term uint64) bool { return !d.terms.has(term) || other.terms.has(term) })
}

// translatesSubject reports whether a skill's own subject seems to be in English in its name, and in another
// writing system in its description.
func (d *Description) translatesSubject(other *Description) bool {
	named := d.detailed().named
	shared := named.shared(other.detailed().named)
	isForeign := func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }
	return 0 < shared && shared < len(named) && strings.ContainsFunc(d.Text, isForeign) &&
		strings.ContainsFunc(strings.Join(d.WordsNotIn(other), ""), isForeign)
}

// WordsNotIn returns the words that are in one description but not in another, as written and in their order.
func (d *Description) WordsNotIn(other *Description) (alone []string) {
	if d.terms.shared(other.terms) == len(d.terms) {
		return nil
	}
	terms := d.detailed().written
	isAlone := func(i int) bool {
		term := hash(terms[i].Stem)
		return !terms[i].Negated && d.terms.has(term) && !other.terms.has(term)
	}
	seen := map[string]bool{}
	for i := 0; i < len(terms); i++ {
		if !isAlone(i) {
			continue
		}
		// Chinese comes in pairs that overlap. A run of them is one word, without the characters of its neighbours.
		word, stem := []rune(terms[i].Word), terms[i].Stem
		if continues(terms, i) {
			word = word[1:]
		}
		for ; continues(terms, i+1) && isAlone(i+1); i++ {
			word, stem = append(word, []rune(terms[i+1].Word)[1]), stem+terms[i+1].Stem
		}
		if continues(terms, i+1) {
			word = word[:len(word)-1]
		}
		for whole := !terms[i].Part; whole && i+1 < len(terms) && terms[i+1].Part; {
			i++ // the whole identifier is listed instead of its parts
		}
		if len(word) > 0 && !seen[stem] {
			seen[stem] = true
			alone = append(alone, string(word))
		}
	}
	return alone
}

// continues reports whether a term is a pair of ideographs that starts where the one before ends.
func continues(terms []words.Term, i int) bool {
	if i < 1 || i >= len(terms) || terms[i].Word[0] < utf8.RuneSelf {
		return false
	}
	before, pair := []rune(terms[i-1].Word), []rune(terms[i].Word)
	return len(before) == 2 && len(pair) == 2 && before[1] == pair[0] && unicode.Is(unicode.Han, pair[0])
}

// Competitor is a competing skill: one that is similar to a given skill in the same listing.
type Competitor struct {
	ID, Path   string
	Span       text.Span // of the field by which the model chooses it
	Similarity float64

	OwnWords, CompetitorWords []string // the words that only the given skill has, and those that only the competitor has
}

// FirstFew lists the first few of some words, each in the caller's markup, and counts the rest.
func FirstFew[T message.Item](alone []string, mark func(string) T) message.Message {
	const maxListed = 5
	marked := make([]T, len(alone))
	for i, word := range alone {
		marked[i] = mark(word)
	}
	return message.AndMore(marked, maxListed)
}
