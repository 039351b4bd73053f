package evals_test

import (
	"strings"
	"testing"

	"skillsp/internal/files"
	"skillsp/schema/evals"
)

func FuzzEvals(f *testing.F) {
	f.Add(`[{"query": "sort my mail", "should_trigger": true}, {"should_trigger": "no"}, {"query": 1}]`)
	f.Add("\ufeff{\"evals\": [{\"prompt\": \"邮件\"},\r\n{\"prompt\": \" \"}]}")
	f.Fuzz(func(t *testing.T, src string) {
		doc := evals.Of(&files.File{Text: src})
		for _, r := range doc.Requests {
			if !doc.Known || strings.TrimSpace(r.Text) == "" || !strings.HasPrefix(r.Span.In(src), `"`) {
				t.Errorf("%q gives %+v", src, r)
			}
		}
		for _, p := range doc.Problems {
			if p.Cause.IsZero() || p.Span.Start > p.Span.End || p.Span.End > len(src) {
				t.Errorf("%q gives %+v", src, p)
			}
		}
	})
}
