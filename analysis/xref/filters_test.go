package xref

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

var pieces = []string{
	"mail", "Sort-Mail", "a_b", "run.py", "kit:", "é", "邮件", "7", "-", "_", ".", "..", "/", "/", " ", " ", "\n", "\r\n", "`", `"`, "'", "@", "$",
	"${ROOT}/", "{baseDir}/", "Skill(", ")", " skill", "[x](", "](", "*", "%2D", "%20", "%41", "&#45;", "&amp;", `\_`, `\-`, `\`, "<", ">",
}

func randomTexts(yield func(string) bool) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var src strings.Builder
		for range 1 + r.IntN(12) {
			src.WriteString(pieces[r.IntN(len(pieces))])
		}
		if !yield(src.String()) {
			return
		}
	}
}

func TestWordsHaveEveryNameThatATextSpells(t *testing.T) {
	for src := range randomTexts {
		var names []string
		doc := resolve.Document(&files.File{Text: src})
		for _, m := range doc.IDMentions() {
			_, bare := workspace.SplitID(m.ID)
			names = append(names, bare)
		}
		var written []string
		for _, ref := range doc.Body().References {
			written = append(written, ref.Path)
		}
		for _, word := range skill.LoosePaths(src) {
			written = append(written, word.Span.In(src))
		}
		for _, path := range written {
			for name := range strings.SplitSeq(strings.ReplaceAll(path, `\`, "/"), "/") {
				names = append(names, stem(name), strings.ToUpper(name))
			}
		}
		words := newWordSet(src)
		for _, name := range names {
			if !words.mayName(name) {
				t.Errorf("the words of %q lack %q", src, name)
			}
		}
	}
}

func TestWordsLackOtherNames(t *testing.T) {
	words := newWordSet("Sort the mail with /sort-mail-fast.")
	for _, name := range []string{"sort-mail", "fast", "mails", "sort.py"} {
		if words.mayName(name) {
			t.Errorf("the words have %q", name)
		}
	}
}

func TestLooseWordsDependOnlyOnTheirLine(t *testing.T) {
	withoutVariable := func(word skill.LoosePath) bool { return word.Variable == "" }
	for src := range randomTexts {
		want := skill.LoosePaths(src)
		if got := looseWords(src, func(string) bool { return true }); !slices.Equal(got, want) {
			t.Fatalf("%q: got %v, want %v", src, got, want)
		}
		got := slices.DeleteFunc(looseWords(src, mayHaveVariable), withoutVariable)
		if want = slices.DeleteFunc(want, withoutVariable); !slices.Equal(got, want) {
			t.Fatalf("%q: with a variable, got %v, want %v", src, got, want)
		}
	}
}
