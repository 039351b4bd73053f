// Package results prints the results of trigger tests as text, JSON or JUnit XML.
// It runs no test, and knows nothing about commands or flags.
package results

import (
	"cmp"

	"skillsp/analysis/trigger"
	"skillsp/internal/group"
	"skillsp/internal/message"
)

// Report is the result of one run of the tests.
type Report struct {
	Tests   []trigger.Test
	Unread  []Unread
	Model   string // "" if no model was asked
	Tally   trigger.Tally
	Stopped error // why some requests were not sent to the model
}

// Count returns the number of tests with an outcome.
func (r Report) Count(outcome trigger.Outcome) (n int) {
	for _, t := range r.Tests {
		if t.Outcome() == outcome {
			n++
		}
	}
	return n
}

// bySkill groups the tests by skill and runtime.
func (r Report) bySkill() [][]trigger.Test {
	return group.Adjacent(r.Tests, func(a, b trigger.Test) bool { return a.Path == b.Path && a.Runtime == b.Runtime })
}

// unanswered returns the error that left a test without an outcome, or the zero message.
func (r Report) unanswered(t trigger.Test) message.Message {
	err := cmp.Or(t.Err, r.Stopped)
	if err == nil || t.Outcome() != trigger.Undecided {
		return message.Message{}
	}
	return message.Of(err)
}

func notListed(t trigger.Test) message.Message {
	return message.New("the model does not see this skill: %s", t.Unlisted)
}

// choices describes what the model chose: "inbox", or "inbox (2), no skill (1)".
func choices(t trigger.Test) message.Message {
	var all []message.Message
	for _, c := range t.Choices() {
		choice := cmp.Or(message.Verbatim(c.ID), message.New("no skill"))
		if c.Runs < len(t.Answers) {
			choice = message.New("%s (%d)", choice, c.Runs)
		}
		all = append(all, choice)
	}
	return message.Series(all)
}
