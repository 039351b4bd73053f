package changes

import (
	"cmp"
	"fmt"
	"strings"

	"skillsp/cli/internal/compare"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/git"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// maxComment is below the 65,536 characters that GitHub accepts, so that a workflow can add its own lines.
const maxComment = 60_000

var commitID = memo.Regexp(`^[0-9a-f]{40,}$`)

// Markdown prints the changes in a range of revisions as a comment for a pull request. All text
// from the files is in code spans, where it cannot be a mention, a link or HTML. None of it is in a table.
func Markdown(w *terminal.Writer, revisions git.Range, result compare.Result) {
	revisions.Base, revisions.Head = abbreviated(revisions.Base), abbreviated(revisions.Head)
	words := wording{out: w, name: codeSpan, prose: codeSpan, maxNames: 4}
	sections := words.sections(result)
	for maxItems := 10; ; maxItems /= 2 {
		comment := words.comment(revisions, result, sections, maxItems)
		if len(comment) <= maxComment || maxItems == 0 {
			w.Printf("%s", comment)
			return
		}
	}
}

func abbreviated(revision string) string {
	if commitID().MatchString(revision) {
		return revision[:12]
	}
	return revision
}

func codeSpan(s string) string {
	const maxLength = 200
	return text.CodeSpan(cmp.Or(clipped(s, maxLength), " "))
}

// comment returns the Markdown, with up to maxItems items in each section.
func (w *wording) comment(revisions git.Range, result compare.Result, sections []section, maxItems int) string {
	var out strings.Builder
	render := w.out.Render
	switch {
	case len(sections) == 0:
		fmt.Fprintf(&out, "%s\n", render(unchanged(revisions, codeSpan)))
	case revisions.Head == "":
		fmt.Fprintf(&out, "### %s\n", render(message.New("Skills since %s", codeSpan(revisions.Base))))
	default:
		fmt.Fprintf(&out, "### %s\n", render(message.New("Skills in %s", codeSpan(revisions.String()))))
	}
	shortened := w.shortened
	for _, s := range sections {
		fmt.Fprintf(&out, "\n**%s**\n\n", render(s.title))
		for _, item := range s.items[:min(maxItems, len(s.items))] {
			fmt.Fprintf(&out, "- %s\n", render(item.line))
			for _, detail := range item.details {
				fmt.Fprintf(&out, "  - %s\n", render(detail))
			}
		}
		if len(s.items) > maxItems {
			fmt.Fprintf(&out, "- %s\n", render(message.New("and %s more", message.Number(len(s.items)-maxItems))))
			shortened = true
		}
	}
	if tokensChanged(result) {
		const row = "| %s | %s | %s | %s |\n"
		out.WriteString("\n")
		fmt.Fprintf(&out, row, render(tokensTitle), render(message.New("Before")), render(message.New("After")), render(message.New("Change")))
		fmt.Fprintf(&out, row, "---", "---:", "---:", "---:")
		for _, t := range result.Tokens {
			fmt.Fprintf(&out, row, t.Runtime.Title, message.Number(t.Before), message.Number(t.After), render(difference(t.Before, t.After)))
		}
	}
	if shortened {
		fmt.Fprintf(&out, "\n%s\n", render(message.New("%s prints the rest.", codeSpan("skillsp diff "+revisions.String()))))
	}
	return out.String()
}
