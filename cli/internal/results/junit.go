package results

import (
	"encoding/xml"

	"skillsp/analysis/trigger"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
}

// JUnit prints the results as JUnit XML, with a suite for each skill and runtime.
func JUnit(w *terminal.Writer, r Report) error {
	var document struct {
		XMLName xml.Name     `xml:"testsuites"`
		Suites  []junitSuite `xml:"testsuite"`
	}
	for _, tests := range r.bySkill() {
		document.Suites = append(document.Suites, r.junitSuite(w.Paths, tests))
	}
	data, err := xml.MarshalIndent(document, "", "  ")
	w.Printf("%s%s\n", xml.Header, data)
	return err
}

func (r Report) junitSuite(paths terminal.Paths, tests []trigger.Test) junitSuite {
	printable := func(m message.Message) string { return text.Printable(m.String()) }
	suite := junitSuite{Name: text.Printable(tests[0].Runtime.Name + "." + tests[0].ID), Tests: len(tests)}
	for _, t := range tests {
		c := junitCase{Name: printable(caseName(t)), Class: suite.Name, File: text.Printable(paths.Show(t.File))}
		unanswered := r.unanswered(t)
		switch {
		case !t.Unlisted.IsZero():
			c.Failure = &junitMessage{printable(notListed(t))}
			suite.Failures++
		case t.Outcome() == trigger.Failed:
			c.Failure = &junitMessage{printable(message.New("the model chose %s", choices(t)))}
			suite.Failures++
		case !unanswered.IsZero():
			c.Error = &junitMessage{printable(unanswered)}
			suite.Errors++
		case t.Outcome() == trigger.Undecided:
			c.Skipped = &junitMessage{printable(message.Clauses(message.New("no model was asked"), overlap(t)))}
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, c)
	}
	return suite
}

func caseName(t trigger.Test) message.Message {
	if t.Request.ShouldTrigger {
		return message.New("should trigger: %s", t.Request.Text)
	}
	return message.New("should not trigger: %s", t.Request.Text)
}

func overlap(t trigger.Test) message.Message {
	if t.Rank == 0 {
		return message.New("the request shares no word with the skill")
	}
	return message.New("by word overlap the skill has rank %d", t.Rank)
}
