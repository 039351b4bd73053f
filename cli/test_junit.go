package cli

import (
	"encoding/xml"
	"fmt"

	"skillsp/analysis/trigger"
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

// printJUnit writes a suite for each skill and runtime.
func (a *app) printJUnit(r testReport) error {
	var document struct {
		XMLName xml.Name     `xml:"testsuites"`
		Suites  []junitSuite `xml:"testsuite"`
	}
	for _, tests := range r.bySkill() {
		document.Suites = append(document.Suites, a.junitSuite(r, tests))
	}
	data, err := xml.MarshalIndent(document, "", "  ")
	a.printf("%s%s\n", xml.Header, data)
	return err
}

func (a *app) junitSuite(r testReport, tests []trigger.Test) junitSuite {
	msg := func(s string) *junitMessage { return &junitMessage{text.Printable(s)} }
	suite := junitSuite{Name: text.Printable(tests[0].Runtime.Name + "." + tests[0].ID), Tests: len(tests)}
	for _, t := range tests {
		c := junitCase{Name: text.Printable("should " + should(t) + ": " + t.Request.Text), Class: suite.Name, File: text.Printable(a.show(t.File))}
		switch {
		case !t.Unlisted.IsZero():
			c.Failure = msg(notListed(t))
			suite.Failures++
		case t.Outcome() == trigger.Failed:
			c.Failure = msg("the model chose " + choices(t))
			suite.Failures++
		case r.unanswered(t) != "":
			c.Error = msg(r.unanswered(t))
			suite.Errors++
		case t.Outcome() == trigger.Undecided:
			c.Skipped = msg("no model was asked; " + overlap(t))
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, c)
	}
	return suite
}

func overlap(t trigger.Test) string {
	if t.Rank == 0 {
		return "the request shares no word with the skill"
	}
	return fmt.Sprintf("by word overlap the skill has rank %d", t.Rank)
}
