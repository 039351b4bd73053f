package trigger_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/trigger"
	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
)

const key = "open-sesame"

// find returns the tests of a skill "inbox", which should get each request, next to a skill "send".
func find(t *testing.T, sendDescription string, requests ...string) []trigger.Test {
	t.Helper()
	return findAmong(t, []txtar.File{skill("send", sendDescription)}, requests...)
}

func skill(name, description string) txtar.File {
	return txtar.File{Name: name + "/SKILL.md", Data: fmt.Appendf(nil, "---\nname: %s\ndescription: %s\n---\n", name, description)}
}

// crowd returns skills whose listing has over 4,000 tokens.
func crowd() (skills []txtar.File) {
	for i := range 100 {
		skills = append(skills, skill(fmt.Sprint("send-", i), strings.Repeat("Sends mail. ", 10)))
	}
	return skills
}

func findAmong(t *testing.T, others []txtar.File, requests ...string) []trigger.Test {
	t.Helper()
	var items []map[string]any
	for _, request := range requests {
		items = append(items, map[string]any{"query": request, "should_trigger": true})
	}
	data, _ := json.Marshal(items)
	inbox := []txtar.File{skill("inbox", "Tidies an inbox."), {Name: "inbox/evals/trigger.json", Data: data}}
	all := slices.Concat(others, inbox)
	project := fixture.NewProject(t, &txtar.Archive{Files: all})
	tests := trigger.Find(workspace.New(workspace.Options{Host: project.Host, Launch: project.Dir, Runtimes: []string{"nexent"}}), project.Dir, nil).Tests
	if len(tests) != len(requests) {
		t.Fatalf("found %d tests for %d requests", len(tests), len(requests))
	}
	return tests
}

// serve answers the calls with the steps in turn, and repeats the last.
func serve(t *testing.T, steps ...http.HandlerFunc) (trigger.Options, *atomic.Int32) {
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		steps[min(int(calls.Add(1)), len(steps))-1](w, r)
	}))
	t.Cleanup(server.Close)
	return trigger.Options{Endpoint: server.URL + "/v1", Model: "m", Key: key, Pause: time.Millisecond, CacheDir: t.TempDir()}, &calls
}

func respond(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if len(header) > 0 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func refuse(status int, code, message string) http.HandlerFunc {
	return respond(status, fmt.Sprintf(`{"error": {"code": %q, "message": %q}}`, code, message))
}

func callTool(name, arguments string) http.HandlerFunc {
	return respond(200, fmt.Sprintf(`{"choices": [{"finish_reason": "tool_calls", `+
		`"message": {"tool_calls": [{"function": {"name": %q, "arguments": %q}}]}}]}`, name, arguments))
}

func choose(id string) http.HandlerFunc { return callTool("skill", `{"id": "`+id+`"}`) }

func say(words, end string) http.HandlerFunc {
	return respond(200, fmt.Sprintf(`{"choices": [{"finish_reason": %q, "message": {"content": %q}}]}`, end, words))
}

func hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // else the server does not notice that the client has left
	<-r.Context().Done()
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func TestAnEndpointFailureIsAnErrorNotAFailedTest(t *testing.T) {
	for name, c := range map[string]struct {
		step  http.HandlerFunc
		calls int32
		want  string
	}{
		"refused key": {refuse(401, "invalid_api_key", "Incorrect API key provided: open-***ame"), 1,
			"refuses the key in SKILLSP_API_KEY (401 Unauthorized)"},
		"echoed key":      {refuse(400, "", "bad header: Bearer "+key), 1, "400 Bad Request: bad header: Bearer ***"},
		"unknown model":   {refuse(404, "model_not_found", "The model `m` does not exist"), 1, `has no model "m"`},
		"plain error":     {respond(404, `{"error": "model 'm' not found"}`), 1, `has no model "m"`},
		"wrong path":      {respond(404, "<html>"), 1, "ends in /v1"},
		"too long":        {refuse(400, "context_length_exceeded", "Reduce the messages."), 1, `is too long for "m"`},
		"too long as 500": {refuse(500, "", "Context size has been exceeded."), 1, `is too long for "m"`},
		"no tools":        {refuse(400, "", "m does not support tools"), 1, "m does not support tools"},
		"busy":            {refuse(429, "", "Slow down"), 5, "429 Too Many Requests: Slow down (tried 5 times)"},
		"busy for long":   {respond(429, "", "Retry-After", "3600"), 1, "asks to wait 1h0m0s"},
		"busy until":      {respond(503, "", "Retry-After", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)), 1, "asks to wait"},
		"no credit":       {refuse(429, "insufficient_quota", "Check your plan. See https://platform.openai.com/docs"), 1, "Check your plan."},
		"no free quota":   {refuse(429, "insufficient_quota", "Free allocated quota exceeded."), 1, "Free allocated quota"},
		"wrong region":    {refuse(403, "unsupported_country_region_territory", "Country not supported"), 1, "answers 403 Forbidden: Country not supported"},
		"key as 403":      {refuse(403, "", "Invalid API key: open-se"), 1, "refuses the key in SKILLSP_API_KEY (403 Forbidden)"},
		"error in a list": {respond(400, `[{"error": {"code": 400, "message": "Unknown field"}}]`), 1, "400 Bad Request: Unknown field"},
		"200, an error":   {refuse(200, "", "No deployment"), 1, "answers with an error: No deployment"},
		"200, in words":   {respond(200, `{"error": "Unexpected endpoint"}`), 1, "answers with an error: Unexpected endpoint"},
		"200, a message":  {respond(200, `{"code": 1001, "msg": "Token unknown", "success": false}`), 1, "answers with an error: Token unknown"},
		"200, base_resp": {respond(200, `{"choices": null, "base_resp": {"status_code": 1008, "status_msg": "insufficient balance"}}`), 1,
			"insufficient balance"},
		"200, a 502": {respond(200, `{"error": {"code": 502, "message": "Provider error", "metadata": {"raw": "overloaded"}}}`), 5,
			"502 Bad Gateway: Provider error: overloaded"},
		"200, and words": {respond(200, `{"error": {"message": "Timed out"}, "choices": [{"message": {"content": "none"}}]}`), 1, "Timed out"},
		"200, in choice": {respond(200, `{"choices": [{"error": {"code": 401, "message": "No"}, "message": {"content": "none"}}]}`), 1, "refuses the key"},
		"ends in error":  {say("I will", "error"), 5, `failed during its reply (finish_reason "error") (tried 5 times)`},
		"call, and error": {respond(200, `{"choices": [{"finish_reason": "error", `+
			`"message": {"tool_calls": [{"function": {"name": "skill", "arguments": "{\"id\": \"inbox\"}"}}]}}]}`), 5, "failed during its reply"},
		"unknown end":     {say("none", "recitation"), 1, `does not know (finish_reason "recitation")`},
		"key as end":      {say("none", key), 1, `(finish_reason "***")`},
		"lost call":       {say("Loading it.", "tool_calls"), 1, "contains none"},
		"refusal":         {respond(200, `{"choices": [{"finish_reason": "stop", "message": {"refusal": "I cannot"}}]}`), 1, "refuses the request"},
		"nothing written": {respond(200, `{"choices": [{"finish_reason": "stop"}], "usage": {"prompt_tokens": 90, "completion_tokens": 0}}`), 1, "it is empty"},
		"half a reply":    {respond(200, `{"choices"`, "Content-Length", "100"), 5, "closed the connection"},
		"down":            {respond(502, "<html>"), 5, "502 Bad Gateway (tried 5 times)"},
		"hangs up":        {hangUp, 5, "closed the connection"},
		"redirect":        {respond(307, "", "Location", "/elsewhere"), 1, "it redirects"},
		"a web page":      {respond(200, "<html>"), 1, "is not a chat completion"},
		"no choices":      {respond(200, "{}"), 1, "is not a chat completion"},
		"huge":            {say(strings.Repeat("a", 512<<10), "stop"), 1, "larger than 512 KiB"},
		"huge error":      {refuse(500, "", strings.Repeat("a", 512<<10)), 1, "larger than 512 KiB"},
		"empty":           {respond(200, `{"choices": [{}]}`), 1, "it is empty"},
		"cut off":         {say("Let me think", "length"), 1, "cut it off"},
		"other tool":      {callTool("bash", "{}"), 1, `the tool "bash"`},
		"broken call":     {callTool("skill", `{"id": `), 1, "names no skill"},
		"invented skill":  {choose(key), 1, `the skill "***", which is not listed`},
		"call as text":    {say(`{"name": "skill", "arguments": {"id": "inbox"}}`, "stop"), 1, "may not support tools"},
		"ID as text":      {say("inbox", "stop"), 1, "may not support tools"},
	} {
		t.Run(name, func(t *testing.T) {
			tests := find(t, "Sends mail.", "tidy up")
			options, calls := serve(t, c.step)
			_, err := trigger.Run(t.Context(), tests, options)
			if got := fmt.Sprint(errors.Join(err, tests[0].Err)); !strings.Contains(got, c.want) || strings.Contains(got, "open-") {
				t.Errorf("got %q, want %q and no key", got, c.want)
			}
			if kept, _ := os.ReadDir(options.CacheDir); calls.Load() != c.calls || tests[0].Outcome() != trigger.Undecided || len(kept) > 0 {
				t.Errorf("%d calls, want %d; outcome %d; %d cached", calls.Load(), c.calls, tests[0].Outcome(), len(kept))
			}
		})
	}
}

func TestATemporaryErrorIsRetried(t *testing.T) {
	tests := find(t, "Sends mail.", "tidy up")
	options, _ := serve(t, respond(429, "", "Retry-After", "1"), respond(503, ""), hangUp, choose("inbox"))
	start := time.Now()
	if _, err := trigger.Run(t.Context(), tests, options); err != nil || tests[0].Outcome() != trigger.Passed {
		t.Errorf("outcome %d, error %v", tests[0].Outcome(), err)
	}
	if time.Since(start) < time.Second {
		t.Error("Retry-After was not obeyed")
	}
}

func TestASilentServerIsTriedTwice(t *testing.T) {
	options, _ := serve(t, hang)
	options.Timeout = 20 * time.Millisecond
	_, err := trigger.Run(t.Context(), find(t, "Sends mail.", "tidy up"), options)
	if !strings.Contains(fmt.Sprint(err), "no answer within 20ms") || !strings.HasSuffix(err.Error(), "(tried 2 times)") {
		t.Error(err)
	}
}

func TestMostRunsDecide(t *testing.T) {
	inbox, send, none := choose("inbox"), choose("send"), say("none", "stop")
	for _, c := range []struct {
		steps   []http.HandlerFunc
		outcome trigger.Outcome
		choices []trigger.Choice
	}{
		{[]http.HandlerFunc{send, inbox, inbox}, trigger.Passed, []trigger.Choice{{ID: "inbox", Runs: 2}, {ID: "send", Runs: 1}}},
		{[]http.HandlerFunc{inbox, none}, trigger.Failed, []trigger.Choice{{ID: "inbox", Runs: 1}, {Runs: 1}}},
	} {
		tests := find(t, "Sends mail.", "tidy up")
		options, _ := serve(t, c.steps...)
		options.Runs, options.Jobs = len(c.steps), 1
		if _, err := trigger.Run(t.Context(), tests, options); err != nil || tests[0].Outcome() != c.outcome || !slices.Equal(tests[0].Choices(), c.choices) {
			t.Errorf("outcome %d, choices %v, error %v; want %d, %v", tests[0].Outcome(), tests[0].Choices(), err, c.outcome, c.choices)
		}
	}
}

func TestOnlyWhatChangedIsAskedAgain(t *testing.T) {
	options, calls := serve(t, say("none", "stop"))
	tests := find(t, "Sends mail.", "tidy up", "tidy up", "sort mail")
	expect := func(what string, want int32) {
		t.Helper()
		_, err := trigger.Run(t.Context(), tests, options)
		if got := calls.Swap(0); err != nil || got != want || tests[0].Outcome() != trigger.Failed {
			t.Errorf("%s: %d calls, want %d; outcome %d, error %v", what, got, want, tests[0].Outcome(), err)
		}
	}
	expect("at first", 2)
	expect("unchanged", 0)
	kept, _ := filepath.Glob(filepath.Join(options.CacheDir, "*"))
	if err := os.WriteFile(kept[0], []byte(`["in`), 0o600); err != nil {
		t.Fatal(err)
	}
	expect("a torn file", 1)
	options.Key = "another"
	expect("another key", 0)
	options.Model = "n"
	expect("another model", 2)
	options.Endpoint += "/beta"
	expect("another endpoint", 2)
	tests = find(t, "Sends mail.", "tidy up", "clean up")
	expect("another request", 1)
	tests = find(t, "Sends letters.", "tidy up")
	expect("another listing", 1)
	options.Runs = 3
	expect("more runs", 2)
	options.IgnoreCache = true
	expect("afresh", 3)
}

func TestCallsRunSideBySideWithinTheLimit(t *testing.T) {
	const jobs = 3
	var open atomic.Int32
	full := make(chan struct{})
	ctx, cancel := context.WithCancel(t.Context())
	options, calls := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if open.Add(1) == jobs {
			close(full)
		}
		hang(w, r)
	})
	options.Jobs, options.Runs = jobs, 10
	go func() {
		<-full
		time.Sleep(50 * time.Millisecond) // for a call too many to arrive
		cancel()
	}()
	if _, err := trigger.Run(ctx, find(t, "Sends mail.", "tidy up"), options); !errors.Is(err, context.Canceled) || calls.Load() != jobs {
		t.Errorf("%d calls, error %v", calls.Load(), err)
	}
}
