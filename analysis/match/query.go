package match

import (
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/words"
)

// What a word of a request counts for. One in prose counts from 2 at the start,
// where people say what they want, down to 1 at the end.
const (
	codeWeight = 0.3 // in a fenced block, which is input data and not what the user asks for
	partWeight = 0.5 // the factor for a piece of an identifier
)

// query is a parsed request.
type query struct {
	terms []words.Term // one for each stem
	bags  [len(views)]bag
}

// maxRequest is the length in bytes past which a request adds nothing to a ranking.
const maxRequest = 128 << 10

func parse(request string) query {
	request = text.Bytes.Cut(request, maxRequest)
	var prose, code strings.Builder
	for i, part := range strings.Split(request, "```") {
		if i%2 == 0 {
			prose.WriteString(part + "\n")
		} else {
			code.WriteString(part + "\n")
		}
	}
	var q query
	var reader words.Reader
	seen := map[string]bool{}
	add := func(terms []words.Term, weight func(i int) float64) {
		for v, view := range views {
			view.features(terms, func(feature string, i int) {
				w := weight(i)
				if terms[i].Part {
					w *= partWeight
				}
				q.bags[v].add(feature, w)
			})
		}
		for _, t := range terms {
			if !seen[t.Stem] {
				seen[t.Stem] = true
				q.terms = append(q.terms, t)
			}
		}
	}
	terms := reader.Terms(prose.String())
	add(terms, func(i int) float64 { return 2 - float64(i)/float64(len(terms)) })
	add(reader.Terms(code.String()), func(int) float64 { return codeWeight })
	return q
}
