package server

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/analysis/trigger"
	"skillsp/internal/message"
	"skillsp/server/internal/views"
)

type testedSkill struct {
	Label    string        `json:"label"`
	Detail   string        `json:"detail"`
	URI      uri.URI       `json:"uri"`
	Problem  string        `json:"problem"`
	Requests []testRequest `json:"requests"`
}

type testRequest struct {
	ID       string            `json:"id"`
	Label    string            `json:"label"`
	Location protocol.Location `json:"location"`
}

func (st *state) testedSkills() []views.TestedSkill {
	open := slices.DeleteFunc(slices.Sorted(maps.Keys(st.open)), func(path string) bool { return st.open[path].isGone() })
	return views.TestedSkills(st.snapshot, open)
}

func tests(st *state, _ *struct{}) ([]testedSkill, error) {
	skills := []testedSkill{}
	for _, s := range st.testedSkills() {
		requests := make([]testRequest, len(s.Requests))
		for i, r := range s.Requests {
			requests[i] = testRequest{r.ID, r.Label, st.location(r.Test.File, r.Test.Request.Span)}
		}
		skills = append(skills, testedSkill{s.Label, s.Detail, st.uriOf(s.Skill.Path), s.Problem, requests})
	}
	return skills, nil
}

// testRun names the model itself. The settings never do, since some editors let a project write those.
type testRun struct {
	IDs           []string        `json:"ids"`
	Endpoint      string          `json:"endpoint"`
	Model         string          `json:"model"`
	APIKey        string          `json:"apiKey"`
	KeyLocation   string          `json:"keyLocation"` // where the user puts the key, for messages
	Body          json.RawMessage `json:"body"`
	BodySetting   string          `json:"bodySetting"` // and the body
	WorkDoneToken any             `json:"workDoneToken"`
}

type testReport struct {
	Results []testResult `json:"results"`
	Skills  []rankCount  `json:"skills"`
	Note    string       `json:"note"`
	Problem string       `json:"problem"`
}

type rankCount struct {
	URI   uri.URI `json:"uri"`
	Text  string  `json:"text"`
	Basis string  `json:"basis"`
}

type testResult struct {
	ID      string `json:"id"`
	Outcome string `json:"outcome"`
	Label   string `json:"label,omitzero"`
	Text    string `json:"text"`
	Miss    bool   `json:"miss"`
	Basis   string `json:"basis"`
}

// refused gives every test of a run that cannot start the same error.
func (run *testRun) refused(problem message.Message) testReport {
	report := testReport{Results: make([]testResult, len(run.IDs)), Skills: []rankCount{}, Problem: inert(problem.String())}
	for i, id := range run.IDs {
		report.Results[i] = testResult{ID: id, Outcome: string(views.TestErrored), Text: report.Problem}
	}
	return report
}

// runTests answers a cancelled run too, with what the model has said by then.
func (s *server) runTests(ctx context.Context, st *state, run *testRun) (testReport, error) {
	bodySetting := cmp.Or(run.BodySetting, "skillsp.test.body")
	keyLocation := message.New("the editor's secret store")
	if run.KeyLocation != "" {
		keyLocation = message.Verbatim(run.KeyLocation)
	}
	var body trigger.Body
	if len(run.Body) > 0 && string(run.Body) != "null" {
		var err error
		if body, err = trigger.ParseBody(string(run.Body), message.Verbatim(bodySetting)); err != nil {
			return run.refused(message.Of(err)), nil
		}
	}
	progress := func(value any) {
		if run.WorkDoneToken != nil {
			_ = s.conn.Notify(s.life, "$/progress", map[string]any{"token": run.WorkDoneToken, "value": value})
		}
	}
	progress(protocol.WorkDoneProgressBegin{Kind: "begin", Title: message.New("Trigger tests").String()})
	defer progress(protocol.WorkDoneProgressEnd{Kind: "end"})
	found := views.RunTests(ctx, st.snapshot, st.testedSkills(), run.IDs, trigger.Options{
		Endpoint: run.Endpoint, Model: run.Model, Key: run.APIKey, KeyLocation: keyLocation,
		Body: body, BodySetting: bodySetting,
		Progress: func(done, all int) {
			progress(protocol.WorkDoneProgressReport{Kind: "report", Message: new(progressText(done, all))})
		},
	})
	report := testReport{Results: []testResult{}, Skills: []rankCount{}, Note: found.Note.String(), Problem: inert(found.Problem.String())}
	for _, r := range found.Results {
		report.Results = append(report.Results, testResult{r.ID, string(r.Outcome), r.Label, inert(r.Text), r.Miss, r.InputHash})
	}
	for _, c := range found.Counts {
		report.Skills = append(report.Skills, rankCount{st.uriOf(c.Path), c.Text, c.InputHash})
	}
	return report, nil
}
