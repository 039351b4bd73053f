package cli

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"skillsp/cli/internal/compare"
	"skillsp/internal/text"
)

// longestComment stays below the 65,536 characters that GitHub takes, with room for a workflow's own lines.
const longestComment = 60_000

var commitID = regexp.MustCompile(`^[0-9a-f]{40,}$`)

// diffMarkdown writes a comment for a pull request. All that comes from the
// files stands in code spans, where nothing is a mention, a link or HTML, and in no table.
func (a *app) diffMarkdown(base string, result compare.Result) string {
	const longestSpan = 200
	span := func(s string) string { return text.CodeSpan(cmp.Or(clipped(s, longestSpan), " ")) }
	if commitID.MatchString(base) {
		base = base[:12]
	}
	wording := diffWording{app: a, name: span, prose: span, most: 4}
	sections := wording.sections(result)
	for most := 10; ; most /= 2 {
		var out strings.Builder
		if len(sections) == 0 {
			fmt.Fprintf(&out, "%s\n", unchangedSince(span(base)))
		} else {
			fmt.Fprintf(&out, "### Skills since %s\n", span(base))
		}
		shortened := wording.shortened
		for _, s := range sections {
			fmt.Fprintf(&out, "\n**%s**\n\n", s.title)
			for _, item := range s.items[:min(most, len(s.items))] {
				fmt.Fprintf(&out, "- %s\n", item.line)
				for _, detail := range item.details {
					fmt.Fprintf(&out, "  - %s\n", detail)
				}
			}
			if rest := len(s.items) - most; rest > 0 {
				fmt.Fprintf(&out, "- and %s more\n", text.Number(rest))
				shortened = true
			}
		}
		if tokensMatter(result) {
			fmt.Fprintf(&out, "\n| %s | Before | After | Change |\n| --- | ---: | ---: | ---: |\n", tokensTitle)
			for _, t := range result.Tokens {
				fmt.Fprintf(&out, "| %s | %s | %s | %s |\n", t.Runtime.Title, text.Number(t.Before), text.Number(t.After), signed(t.After-t.Before))
			}
		}
		if shortened {
			fmt.Fprintf(&out, "\n%s prints the rest.\n", span("skillsp diff "+base))
		}
		if out.Len() <= longestComment || most == 0 {
			return out.String()
		}
	}
}
