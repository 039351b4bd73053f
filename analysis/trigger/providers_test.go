package trigger_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"skillsp/analysis/trigger"
	"skillsp/internal/tokens"
)

func TestEverySoundEndIsAnAnswer(t *testing.T) {
	steps := []http.HandlerFunc{
		respond(200, `{"error": null, "base_resp": {"status_code": 0, "status_msg": "success"}, `+
			`"choices": [{"finish_reason": null, "message": {"content": "none"}}]}`),
		respond(200, `{"code": 0, "message": "Success", "error": {"code": 0, "message": ""}, "choices": [{"message": {"content": "none"}}]}`),
	}
	for _, end := range []string{"stop", "STOP", "eos", "eos_token", "end", "end_turn"} {
		steps = append(steps, say("none", end))
	}
	tests := find(t, "Sends mail.", "tidy up")
	options, _ := serve(t, steps...)
	options.Runs = len(steps)
	if _, err := trigger.Run(t.Context(), tests, options); err != nil || len(tests[0].Answers) != len(steps) {
		t.Error(err, tests[0].Err)
	}
}

func TestATemporaryFailureIsTriedAgain(t *testing.T) {
	for name, step := range map[string]http.HandlerFunc{
		"DashScope": refuse(429, "insufficient_quota", "You exceeded your current quota, please check your plan and billing details. "+
			"See https://help.aliyun.com/zh/model-studio/error-code#token-limit"),
		"a bare quota":  refuse(429, "insufficient_quota", "You exceeded your current quota."),
		"429 with 200":  respond(200, `{"error": {"code": 429, "message": "Slow down"}}`),
		"ends in error": say("", "insufficient_system_resource"),
	} {
		tests := find(t, "Sends mail.", "tidy up")
		options, _ := serve(t, step, step, choose("inbox"))
		if _, err := trigger.Run(t.Context(), tests, options); err != nil || tests[0].Outcome() != trigger.Passed {
			t.Error(name, err, tests[0].Err)
		}
	}
}

func TestARefusedRequestLeavesTheOthersTheirAnswers(t *testing.T) {
	for want, step := range map[string]http.HandlerFunc{
		"filter of http.*inappropriate": refuse(400, "data_inspection_failed", "Input data may contain inappropriate content."),
		"filter of http.*Exists Risk":   refuse(400, "invalid_request_error", "Content Exists Risk"),
		"filter of http.*was filtered":  refuse(400, "content_filter", "The response was filtered."),
		"filter of http.*403 Forbidden": refuse(403, "", "m requires moderation, and your input was flagged"),
		"filter of http.*敏感":            refuse(400, "1301", "可能包含不安全或敏感内容"),
		"filter of http.*new_sensitive": respond(200, `{"base_resp": {"status_code": 1026, "status_msg": "input new_sensitive"}}`),
		"filter of http.*finish_reason": say("", "content_filter"),
		"answers 403.*Blocked":          refuse(403, "", "Blocked by rule 7"),
		"answers 451":                   respond(451, ""),
	} {
		tests := find(t, "Sends mail.", "one", "two")
		options, _ := serve(t, step, step, step, step, step, step, choose("inbox"))
		options.Jobs, options.Runs = 1, 6
		_, err := trigger.Run(t.Context(), tests, options)
		before, after, _ := strings.Cut(want, ".*")
		if got := fmt.Sprint(tests[0].Err); err != nil || !strings.Contains(got, before) || !strings.Contains(got, after) {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
		if tests[0].Outcome() != trigger.Undecided || tests[1].Outcome() != trigger.Passed {
			t.Errorf("%s: outcomes %d and %d", want, tests[0].Outcome(), tests[1].Outcome())
		}
	}
}

func TestOnlyRefusalsOfUnknownCauseEndTheRun(t *testing.T) {
	for message, want := range map[string]int32{"Your account is in arrears.": 5, "Content Exists Risk": 8} {
		options, calls := serve(t, refuse(400, "", message))
		options.Jobs = 1
		_, err := trigger.Run(t.Context(), find(t, "Sends mail.", strings.Fields("a b c d e f g h")...), options)
		if calls.Load() != want || (err != nil) != (want == 5) {
			t.Errorf("%s: %d calls, error %v", message, calls.Load(), err)
		}
	}
}

// counting answers as a server whose tokenizer gives a number of tokens for the first prompt. read cuts that number.
func counting(first int, read func(int) int) http.HandlerFunc {
	offset := 0
	return func(w http.ResponseWriter, r *http.Request) {
		var asked struct{ Messages []struct{ Content string } }
		_ = json.NewDecoder(r.Body).Decode(&asked)
		n := tokens.Count(asked.Messages[1].Content)
		if offset == 0 {
			offset = first - n
		}
		respond(200, fmt.Sprintf(`{"choices": [{"message": {"content": "none"}}], "usage": {"prompt_tokens": %d}}`, read(offset+n)))(w, r)
	}
}

func TestAPromptThatTheServerCutsInSilenceIsTooLong(t *testing.T) {
	tests := findAmong(t, crowd(), "tidy up", "sort mail")
	window := func(size, cutTo int) func(int) int {
		return func(n int) int {
			if n > size {
				return cutTo
			}
			return n
		}
	}
	for name, c := range map[string]struct {
		step  http.HandlerFunc
		want  string
		calls int32
	}{
		"far over":            {counting(4500, window(2048, 2048)), "read only 2,048", 1},
		"a little over":       {counting(4500, window(4096, 4096)), "read only 4,096", 2},
		"one less":            {counting(4500, window(4095, 4095)), "read only 4,095", 2},
		"halved":              {counting(8300, window(8192, 4098)), "read only 4,098", 2},
		"an odd window":       {counting(4500, window(3777, 3777)), "read only 3,777", 2},
		"a wordy tokenizer":   {counting(6500, window(6144, 6144)), "read only 6,144", 2},
		"a round number":      {counting(4096, window(8192, 8192)), "", 4},
		"just fits":           {counting(4095, window(4096, 2050)), "", 4},
		"a thrifty tokenizer": {counting(3700, window(8192, 8192)), "", 3},
		"nothing suspect":     {counting(6300, window(8192, 8192)), "", 2},
	} {
		options, calls := serve(t, c.step)
		options.Jobs = 1
		_, err := trigger.Run(t.Context(), tests, options)
		kept, _ := os.ReadDir(options.CacheDir)
		if whole := c.want == ""; (err == nil) != whole || (len(kept) > 0) != whole || !strings.Contains(fmt.Sprint(err), c.want) || calls.Load() != c.calls {
			t.Errorf("%s: %d calls, %d cached, error %v", name, calls.Load(), len(kept), err)
		}
	}
}

func TestNoPartOfAnEchoedKeyIsShown(t *testing.T) {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+/-_"
	tests, random := find(t, "Sends mail.", "tidy up"), rand.New(rand.NewPCG(1, 2))
	var echo string
	options, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		refuse(403, "", "Your project may not use "+echo+", sorry.")(w, r)
	})
	for range 500 {
		options.Key = []string{"sk-proj-", "sk-", "A"}[random.IntN(3)]
		for range 24 + random.IntN(100) {
			options.Key += string(letters[random.IntN(len(letters))])
		}
		k := options.Key
		head, tail := k[:1+random.IntN(12)], k[len(k)-1-random.IntN(8):]
		mask := []string{"***", "****************", "...", "…", " ... ", "xxxxxx", "••••", "[REDACTED]"}[random.IntN(8)]
		forms := []string{
			k, strings.ToUpper(k), url.QueryEscape(k), head + mask + tail, head + mask, mask + tail,
			k[:4+random.IntN(20)], k[len(k)-3-random.IntN(9):], k[9:20],
		}
		echo = strings.TrimSpace(forms[random.IntN(len(forms))])
		_, err := trigger.Run(t.Context(), tests, options)
		if got := fmt.Sprint(errors.Join(err, tests[0].Err)); !strings.HasSuffix(got, "Your project may not use ***, sorry.") {
			t.Errorf("the key %s, echoed as %s, gives %q", k, echo, got)
		}
	}
}
