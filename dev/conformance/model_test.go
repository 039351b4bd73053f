package conformance

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"sync"
)

// An API is the stream of events with which a model says "ok".
const openAIChat = `data: {"id":"1","object":"chat.completion.chunk","model":"m","choices":[{"index":0,"delta":{"role":"assistant","content":"ok"}}]}

data: {"id":"1","object":"chat.completion.chunk","model":"m","choices":[{"index":0,"delta":{},"finish_reason":"stop"}],"usage":{"prompt_tokens":1,"completion_tokens":1,"total_tokens":2}}

data: [DONE]

`

const anthropicMessages = `event: message_start
data: {"type":"message_start","message":{"id":"1","type":"message","role":"assistant","model":"m","content":[],"usage":{"input_tokens":1,"output_tokens":1}}}

event: content_block_start
data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

event: content_block_delta
data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"ok"}}

event: content_block_stop
data: {"type":"content_block_stop","index":0}

event: message_delta
data: {"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":1}}

event: message_stop
data: {"type":"message_stop"}

`

// model is a mock on loopback that keeps every string that it is sent.
type model struct {
	url     string
	sandbox *sandbox
	mu      sync.Mutex
	texts   []string
}

// model starts a mock that answers every request with the given events.
func (s *sandbox) model(events string) *model {
	m := &model{sandbox: s}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body any
		if json.NewDecoder(r.Body).Decode(&body) == nil {
			m.mu.Lock()
			m.keep(body)
			m.mu.Unlock()
		}
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, events)
	}))
	s.t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func (m *model) keep(value any) {
	switch value := value.(type) {
	case string:
		m.texts = append(m.texts, value)
	case []any:
		for _, item := range value {
			m.keep(item)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			m.keep(value[key])
		}
	}
}

// received returns the first match in what the model was sent, or "". Of a
// pattern with groups, it returns the last group.
func (m *model) received(pattern string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.texts) == 0 {
		m.sandbox.t.Fatal("the model got no request")
	}
	re := regexp.MustCompile(pattern)
	for _, text := range m.texts {
		if match := re.FindStringSubmatch(text); match != nil {
			return match[len(match)-1]
		}
	}
	return ""
}
