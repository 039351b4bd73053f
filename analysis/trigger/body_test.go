package trigger_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"skillsp/analysis/trigger"
	"skillsp/internal/message"
)

const noSkill = `{"choices": [{"message": {"content": "none"}}]}`

func TestAnErrorThatAsksForAFieldGivesABodyThatWorks(t *testing.T) {
	for says, body := range map[string]string{
		"Function tools with reasoning_effort are not supported for m in /v1/chat/completions. " +
			"To use function tools, use /v1/responses or set reasoning_effort to 'none'.": `{"reasoning_effort":"none"}`,
		"parameter.enable_thinking must be set to false for non-streaming calls": `{"enable_thinking":false}`,
		"Thinking mode does not support this tool_choice":                        `{"thinking":{"type":"disabled"}}`,
	} {
		o, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if sent, _ := io.ReadAll(r.Body); strings.Contains(string(sent), body[1:len(body)-1]) {
				fmt.Fprint(w, noSkill)
				return
			}
			http.Error(w, fmt.Sprintf(`{"error": {"message": %q}}`, says), http.StatusBadRequest)
		})
		tests := findAmong(t, nil, "tidy up")
		if _, err := trigger.Run(t.Context(), tests, o); err == nil || !strings.HasSuffix(err.Error(), "pass --body '"+body+"'") {
			t.Errorf("%s: %v", says, err)
		}
		o.Body, _ = trigger.ParseBody(body, message.Verbatim("--body"))
		if _, err := trigger.Run(t.Context(), tests, o); err != nil || len(tests[0].Answers) != 1 {
			t.Errorf("with %s: %v", body, err)
		}
	}
}

func TestTheCacheDependsOnTheBodyAndTheQueryButNotOnAKey(t *testing.T) {
	o, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, noSkill) })
	tests, endpoint := findAmong(t, nil, "tidy up"), o.Endpoint
	for _, step := range []struct {
		body, query string
		cached      int
	}{
		{`{"a": 1, "b": 2}`, "", 0}, {`{"b":2,"a":1}`, "", 1}, {`{"a": 2, "b": 2}`, "", 0}, {`{}`, "", 0},
		{`{}`, "?v=1&key=one", 0}, {`{}`, "?v=1&key=two", 1}, {`{}`, "?v=2&key=two", 0},
	} {
		o.Endpoint = endpoint + step.query
		o.Body, _ = trigger.ParseBody(step.body, message.Verbatim("--body"))
		if tally, err := trigger.Run(t.Context(), tests, o); err != nil || tally.Cached != step.cached {
			t.Errorf("%+v: %+v, %v", step, tally, err)
		}
	}
}

func TestAQueryIsSentAndItsKeyIsNotShown(t *testing.T) {
	const azure = "/deployments/d/chat/completions?api-version=2024-10-21"
	for _, c := range []struct{ endpoint, key, want string }{
		{azure, "abc", "/v1" + azure + " api-key=abc authorization="},
		{azure, "eyJabc", "/v1" + azure + " api-key= authorization=Bearer eyJabc"},
		{"/?key=hunter2%2Bzz", "", "/v1/chat/completions?key=hunter2%2Bzz api-key= authorization="},
	} {
		got := make(chan string, 1)
		o, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
			got <- fmt.Sprintf("%s api-key=%s authorization=%s", r.URL, r.Header.Get("Api-Key"), r.Header.Get("Authorization"))
			http.Error(w, fmt.Sprintf(`{"error": {"message": "no route for %s"}}`, r.URL), http.StatusNotFound)
		})
		o.Endpoint, o.Key = o.Endpoint+c.endpoint, c.key
		_, err := trigger.Run(t.Context(), findAmong(t, nil, "tidy up"), o)
		if err == nil || !strings.Contains(err.Error(), "no route") || strings.Contains(err.Error(), "hunter2") {
			t.Fatalf("%s: %v", c.endpoint, err)
		}
		if sent := <-got; sent != c.want {
			t.Errorf("sent %s, want %s", sent, c.want)
		}
	}
}
