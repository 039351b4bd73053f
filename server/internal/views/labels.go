package views

import (
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/resolve"
	"skillsp/server/internal/describe"
)

// noListing is said where there is no listing to show or to rank in.
var noListing = message.New("No runtime lists a skill here.")

// tokensNote goes below the texts that count tokens.
func tokensNote() message.Message { return message.New("Tokens are %s.", tokens.Caveat) }

// runtimeOutcome describes a verdict with its runtime: "Codex: listed as mail".
func runtimeOutcome(site *resolve.Site, v *resolve.Verdict) message.Message {
	return message.New("%s: %s", v.Runtime.Title, describe.Outcome(site, v))
}

// dotted joins labels with a dot between them, as text that is safe to show.
func dotted(labels ...message.Message) string {
	texts := make([]string, len(labels))
	for i, label := range labels {
		texts[i] = label.String()
	}
	return text.Printable(strings.Join(texts, " · "))
}

// answers groups runtimes by the message that they give.
type answers struct {
	distinct []message.Message            // in the order in which they first came
	runtimes map[message.Message][]string // their titles
}

func (a *answers) add(r *resolve.Runtime, answer message.Message) {
	if a.runtimes == nil {
		a.runtimes = map[message.Message][]string{}
	}
	if a.runtimes[answer] == nil {
		a.distinct = append(a.distinct, answer)
	}
	a.runtimes[answer] = append(a.runtimes[answer], r.Title)
}
