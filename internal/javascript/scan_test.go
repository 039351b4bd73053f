package javascript

import (
	"strings"
	"testing"
)

// show writes tokens with spaces between them, and marks literals with a letter for their kind.
func show(tokens Tokens) string {
	var shown []string
	for _, token := range tokens {
		prefix := map[Kind]string{Number: "N:", String: "S:", Regexp: "R:", TemplateStart: "T:", TemplateMiddle: "M:", TemplateEnd: "E:"}
		shown = append(shown, prefix[token.Kind]+token.Text)
	}
	return strings.Join(shown, " ")
}

var samples = []struct {
	src, want string
	broken    bool
}{
	{src: "\uFEFF#!/usr/bin/env node\r\na // it's\r\n/* \" */ 名字", want: "a 名字"},
	{src: `f(...a?.b ?? c?.5:1e-3, x => 0xE+1)`, want: "f ( ... a ?. b ?? c ? N:.5 : N:1e-3 , x => N:0xE + N:1 )"},
	{src: `'a\'\x41\u0142\u{1F600}\ud83d\ude00\t\q'`, want: "S:a'Ał😀😀\tq"},
	{src: "'a\\\r\nb' `c\r\nd`", want: "S:ab S:c\nd"},
	{src: "`a${ {x: `b${y}`} }c\\${${/}/}`", want: "T:a { x : T:b y E: } M:c${ R:/}/ E:"},
	{src: `a = /["/]\//g.test(b) / 2 / c[0] / d`, want: `a = R:/["/]\//g . test ( b ) / N:2 / c [ N:0 ] / d`},
	{src: `if (f(a)) /'/.test(b); return !/'/`, want: `if ( f ( a ) ) R:/'/ . test ( b ) ; return ! R:/'/`},
	{src: `a.in / b! / c++ / this.#d`, want: `a . in / b ! / c ++ / this . #d`},
	{src: "let a: Map<b, Set<c>>", want: "let a : Map < b , Set < c > >"},
	{src: "'a\nb", want: "S:a b", broken: true},
	{src: "`a", want: "S:a", broken: true},
	{src: "a /* b", want: "a", broken: true},
	{src: "(a]", want: "( a ]", broken: true},
	{src: "{", want: "{", broken: true},
	{src: "= /a\nb", want: "= / a b", broken: true},
}

func TestScan(t *testing.T) {
	for _, sample := range samples {
		tokens, complete := Scan(sample.src)
		if got := show(tokens); got != sample.want || complete == sample.broken {
			t.Errorf("%q gives %q, complete: %v", sample.src, got, complete)
		}
	}
}

func TestSplitKeepsBracketsWhole(t *testing.T) {
	tokens, _ := Scan("f(a, [b, c], `${d, e}`,) + g")
	var items []string
	for _, item := range tokens.Inside(1).Split() {
		items = append(items, show(item))
	}
	if got := strings.Join(items, " | "); got != "a | [ b , c ] | T: d , e E:" {
		t.Error(got)
	}
}

func FuzzScan(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		tokens, _ := Scan(src)
		end := 0
		for i, token := range tokens {
			if token.Span.Start < end || token.Span.Empty() || token.Span.End > len(src) || i+token.Length >= len(tokens) {
				t.Fatalf("token %d is %+v", i, token)
			}
			end = token.Span.End
		}
	})
}
