package server

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

func (e *editor) tests() (ids, rows []string) {
	var skills []struct {
		Label, Detail, Problem string
		Requests               []struct {
			ID, Label string
			Location  struct{ Range extent }
		}
	}
	e.call("skillsp/tests", object{}, &skills)
	for _, s := range skills {
		rows = append(rows, strings.TrimSpace(s.Label+" in "+s.Detail+" "+s.Problem))
		for _, r := range s.Requests {
			ids, rows = append(ids, r.ID), append(rows, fmt.Sprint(r.Location.Range.Start.Line+1, " ", r.Label))
		}
	}
	return ids, rows
}

// MarkTests takes "SKILL in FOLDER PROBLEM" for each tested skill, then "LINE LABEL" for each of its requests.
func (e *editor) MarkTests(want ...string) {
	_, rows := e.tests()
	e.expect(rows, want)
}

type report struct {
	Results []struct {
		Outcome, Label, Text, Basis string
		Miss                        bool
	}
	Skills  []struct{ Text, Basis string }
	Problem string
}

func (r report) lines() (lines []string) {
	for _, result := range r.Results {
		lines = append(lines, result.Outcome+": "+result.Text)
	}
	return lines
}

func (e *editor) runTests(params object) (r report) {
	params["ids"], _ = e.tests()
	e.call("skillsp/runTests", params, &r)
	return r
}

// MarkRanked runs all tests without a model, until each gives its "OUTCOME: TEXT".
func (e *editor) MarkRanked(want ...string) {
	e.eventually(strings.Join(want, "\n"), func() string { return strings.Join(e.runTests(object{}).lines(), "\n") })
}

// MarkRankLabels runs the tests with these numbers, such as "1 3", without a model. It takes their labels, then the skills' counts.
func (e *editor) MarkRankLabels(numbers string, want ...string) {
	all, _ := e.tests()
	var ids, got []string
	for i, id := range all {
		if slices.Contains(strings.Fields(numbers), strconv.Itoa(i+1)) {
			ids = append(ids, id)
		}
	}
	var r report
	e.call("skillsp/runTests", object{"ids": ids}, &r)
	for _, result := range r.Results {
		got = append(got, result.Label)
		e.expect([]string{fmt.Sprint(result.Miss)}, []string{fmt.Sprint(strings.HasPrefix(result.Label, "⚠"))})
	}
	for _, skill := range r.Skills {
		got = append(got, skill.Text)
	}
	e.expect(got, want)
}

// MarkOutdates replaces a text in the current file, and takes whether that outdates the first result.
func (e *editor) MarkOutdates(old, replacement, want string) {
	before := e.runTests(object{}).Results[0].Basis
	e.MarkEdit(old, replacement)
	e.expect([]string{fmt.Sprint(e.runTests(object{}).Results[0].Basis != before)}, []string{want})
}

// MarkCheckNew matches the JSON of what is wrong with a new skill.
func (e *editor) MarkCheckNew(argument string, wants ...string) {
	var answer any
	e.call("skillsp/checkNew", json.RawMessage(argument), &answer)
	e.match(fmt.Sprint(answer), wants)
}

func TestAModelRunsTheTests(t *testing.T) {
	const key = "sk-of-the-test"
	waiting, released := make(chan bool), make(chan bool)
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch {
		case r.Header.Get("Authorization") != "Bearer "+key:
			http.Error(w, "", http.StatusUnauthorized)
		case strings.Contains(string(body), `"model":"echo"`):
			http.Error(w, `{"error": "bad `+key+`"}`, http.StatusBadRequest)
		case strings.Contains(string(body), `"model":"slow"`) && strings.Contains(string(body), "a joke"):
			waiting <- true
			<-r.Context().Done()
			released <- true
		default:
			_, _ = io.WriteString(w, `{"choices": [{"message": {"tool_calls": [{"function": {"name": "skill", "arguments": "{\"id\": \"mail\"}"}}]}}]}`)
		}
	}))
	defer web.Close()
	e := newEditor(t, &txtar.Archive{Files: []txtar.File{
		{Name: "skills/mail/SKILL.md", Data: []byte("---\nname: mail\ndescription: Sorts mail. Use when asked to.\n---\n")},
		{Name: "skills/mail/evals/a.json", Data: []byte(`[{"query": "sort", "should_trigger": true}, {"query": "a joke", "should_trigger": false}]`)},
	}}, "utf-16")
	e.MarkInitialize("{}")
	with := func(model, key string) object {
		ids, _ := e.tests()
		return object{"ids": ids, "endpoint": web.URL, "model": model, "apiKey": key, "workDoneToken": model}
	}
	hasHeard := func(words string) func() string {
		return func() string { return fmt.Sprint(strings.Contains(fmt.Sprintf("%s", e.heard("$/progress")), words)) }
	}

	e.expect(e.runTests(with("m", key)).lines(), []string{"passed: m chose mail", "failed: m chose mail, but should not"})
	e.eventually("true", hasHeard("2 of 2"))
	e.match(fmt.Sprint(e.runTests(with("m", ""))), []string{"errored", "needs a key", "secret store", "!failed"})
	e.match(fmt.Sprint(e.runTests(with("echo", key))), []string{"errored", "bad ***", "!" + key, "!failed"})

	ctx, abandon := context.WithCancel(t.Context())
	go func() { <-waiting; abandon() }()
	id, _ := e.conn.Call(ctx, "skillsp/runTests", with("slow", key), new(report))
	number, _ := id.Number()
	e.notify("$/cancelRequest", object{"id": number})
	<-released

	// Shutdown does not wait for the model.
	params := with("slow", key)
	stopped := make(chan report)
	go func() {
		var r report
		_ = e.try("skillsp/runTests", params, &r)
		stopped <- r
	}()
	<-waiting
	e.call("shutdown", nil, nil)
	e.match(fmt.Sprint((<-stopped).lines()), []string{"undecided: cancelled", "!errored"})
	<-released
}
