package cli

import (
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"skillsp/analysis/match"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/parallel"
	"skillsp/internal/text"
)

type ranking struct {
	Request string        `json:"request"`
	Runtime string        `json:"runtime"`
	Skills  []rankedSkill `json:"skills"`
	Cut     []cutWords    `json:"cut"`

	title string
}

type rankedSkill struct {
	ID    string   `json:"id"`
	Path  string   `json:"path,omitempty"`
	Score float64  `json:"score"`
	Words []string `json:"words"`
}

type cutWords struct {
	ID    string   `json:"id"`
	Path  string   `json:"path"`
	Words []string `json:"words"`
}

func (a *app) matchCommand() *cobra.Command {
	var top int
	cmd := a.withRuntimeFlags(&cobra.Command{
		Use: "match REQUEST|- [PATH...]", Short: "Rank the listed skills by the words that they share with a request",
		Long: "Rank the listed skills by the words that they share with a request. Only what the model\n" +
			"sees counts. With -, each line of standard input is a request.\n\n" + a.out.Render(match.Caveat),
		Example: `  skillsp match "tidy my inbox"`,
		RunE:    func(_ *cobra.Command, args []string) error { return a.match(args, top) },
	}, "text", "json")
	cmd.Flags().IntVar(&top, "top", 10, "the maximum number of skills to show for a request")
	return cmd
}

func (a *app) match(args []string, top int) error {
	if top <= 0 {
		return message.Errorf("--top must be greater than 0")
	}
	if len(args) == 0 || strings.TrimSpace(args[0]) == "" {
		return message.Errorf(`give a request, as in: skillsp match "tidy my inbox"`)
	}
	snapshot, paths, err := a.open(args[1:])
	if err != nil {
		return message.Errorf("%w (a request of several words needs quotes)", err)
	}
	requests, err := a.requests(args[0])
	if err != nil {
		return err
	}
	surveys := a.survey(snapshot, paths, args[1:])
	rankings := make([]ranking, len(requests)*len(surveys))
	for s, survey := range surveys {
		matcher := match.For(survey.Listing())
		parallel.Each(len(requests), func(r int) {
			out := a.ranking(matcher.Top(requests[r], top))
			out.Request = requests[r]
			out.Runtime, out.title = survey.Runtime.Name, survey.Runtime.Title
			rankings[r*len(surveys)+s] = out
		})
	}
	if a.format == "json" {
		return a.out.JSON(map[string]any{"matches": rankings, "note": match.Caveat.String()})
	}
	for _, r := range rankings {
		a.printRanking(r)
	}
	if len(rankings) > 0 {
		a.out.Printf("%s\n", a.out.Styled(terminal.Faint, match.Caveat))
	}
	return nil
}

// requests returns the argument, or for "-" the lines of standard input that are not blank.
func (a *app) requests(arg string) ([]string, error) {
	if arg != "-" {
		return []string{arg}, nil
	}
	decoded := transform.NewReader(a.Stdin, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(decoded, maxRequestBytes+1))
	if err != nil {
		return nil, message.Errorf("cannot read standard input: %w", err)
	}
	if len(data) > maxRequestBytes {
		return nil, message.Errorf("standard input has more than %d MiB; pass the requests in parts", maxRequestBytes>>20)
	}
	if !utf8.Valid(data) {
		return nil, message.Errorf("standard input is not UTF-8")
	}
	var requests []string
	for line := range strings.FieldsFuncSeq(string(data), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if strings.TrimSpace(line) != "" {
			requests = append(requests, line)
		}
	}
	if len(requests) == 0 {
		a.out.Warn(message.New("no request on standard input"))
	}
	return requests, nil
}

const maxRequestBytes = files.MaxSize

func (a *app) ranking(result match.Result) ranking {
	out := ranking{Skills: []rankedSkill{}, Cut: []cutWords{}}
	for _, h := range result.Hits {
		out.Skills = append(out.Skills, rankedSkill{h.Entry.ID, a.out.Show(h.Entry.Path), math.Ceil(h.Score*1e4) / 1e4, h.Words})
	}
	for _, h := range result.Cut {
		out.Cut = append(out.Cut, cutWords{h.Entry.ID, a.out.Show(h.Entry.Path), h.Words})
	}
	return out
}

func (a *app) printRanking(r ranking) {
	a.out.Printf("%s %s\n", a.out.Paint(terminal.Bold, r.title+":"), a.out.Styled(terminal.Plain, text.Quote(r.Request)))
	var table []terminal.Row
	for _, s := range r.Skills {
		score := terminal.Verbatim(fmt.Sprintf("%.2f", s.Score)).In(terminal.Faint)
		table = append(table, terminal.Row{score, terminal.Verbatim(s.ID), {Text: s.sharedWords(), Style: terminal.Green}})
	}
	a.out.Table(table)
	if len(table) == 0 {
		a.out.Printf("  %s\n", a.out.Render(message.New("No listed skill matches any word in the request.")))
	}
	for _, c := range r.Cut {
		quoted := make([]message.Message, len(c.Words))
		for i, word := range c.Words {
			quoted[i] = text.Quote(word)
		}
		note := message.New("%s has %s only in the part that %s cuts off, which does not count.", c.ID, message.And(quoted), r.title)
		a.out.Printf("  %s\n", a.out.Styled(terminal.Yellow, note))
	}
	a.out.Printf("\n")
}

func (s rankedSkill) sharedWords() message.Message {
	const maxWords = 8
	words := message.Series(s.Words)
	if len(s.Words) > maxWords {
		words = message.New("%s and %d more", message.Series(s.Words[:maxWords]), len(s.Words)-maxWords)
	}
	if s.Path == "" {
		return message.New("%s (built-in, so only its name counts)", words)
	}
	return words
}
