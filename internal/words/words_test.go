package words_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"skillsp/internal/words"
)

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"Tidies the user's inboxes":                      "tidi user inbox",
		"HttpClient parseHTTPHeaders":                    "httpclient http client parsehttphead pars http header",
		"PDFs, e.g. max_age":                             "pdfs maxag max age",
		"C++ or C#":                                      "c++ c#",
		"ＰＤＦ Zażółć":                                     "pdf zażółć",
		"帮我整理PDF发票":                                      "整理 pdf 发票",
		"Mail. Not for chat (e.g. Slack). Spam.":         "mail -chat -slack spam",
		"Mail. DO NOT\r\nUSE FOR: chat; Node.js":         "mail -chat -nodej -node -js",
		"Mail (not chat) and spam":                       "mail -chat spam",
		"Not for chat, but for mail":                     "-chat mail",
		"Use when tests do\nnot run":                     "test run",
		"Mail. Not only spam. Do not wait for a mention": "mail spam wait mention",
		"整理发票，不适用于合同。报销":                                 "整理 理发 发票 -合同 报销",
	} {
		var got []string
		for _, term := range words.Terms(text) {
			if term.Negated {
				term.Stem = "-" + term.Stem
			}
			got = append(got, term.Stem)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestAnyTextGivesWholeTerms(t *testing.T) {
	pieces := []string{
		" ", "\n", "\r\n", "not for", "Not", ".", "(", ")", "不适用于", "发", "。",
		"'", "’s", "İ", "ß", "Http", "x", "#", "_", "ies", "\u0301", "😀", "\xff",
	}
	random := rand.New(rand.NewPCG(1, 2))
	var reader words.Reader
	for range 5000 {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		terms := words.Terms(text.String())
		if !slices.Equal(terms, reader.Terms(text.String())) {
			t.Fatalf("%q: a used reader differs from a new one", text.String())
		}
		for _, term := range terms {
			if term.Stem == "" || term.Word == "" || !utf8.ValidString(term.Word) {
				t.Fatalf("%q gives %+v", text.String(), term)
			}
		}
	}
}

func FuzzTerms(f *testing.F) {
	f.Add("Sorts C++ parseHTTPHeaders (not for e.g. mail), but don’t use when\nasked. 整理邮件，不适用于日历。")
	f.Fuzz(func(t *testing.T, src string) {
		var reader words.Reader
		terms := reader.Terms(src)
		if !slices.Equal(terms, reader.Terms(src)) ||
			slices.ContainsFunc(terms, func(term words.Term) bool { return term.Stem == "" || term.Word == "" }) {
			t.Errorf("%q gives %+v", src, terms)
		}
	})
}
