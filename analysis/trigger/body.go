package trigger

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"regexp"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Body is the fields that the user adds to each request.
type Body map[string]any

// ParseBody reads a JSON object. Its error calls the text by the given name, and does not repeat it.
func ParseBody(src string, name message.Message) (Body, error) {
	const example = `{"reasoning_effort": "none"}`
	var value any
	if err := json.Unmarshal([]byte(src), &value); err != nil {
		return nil, message.Errorf("%s is not valid JSON (%s); give an object such as %s", name, err.Error(), example)
	}
	var body Body
	decoder := json.NewDecoder(strings.NewReader(src))
	decoder.UseNumber() // a seed may have more digits than a float
	if decoder.Decode(&body) != nil || body == nil {
		return nil, message.Errorf("%s has to be a JSON object, such as %s", name, example)
	}
	for _, own := range []string{"model", "messages", "tools"} {
		if _, ok := body[own]; ok {
			return nil, message.Errorf("%s cannot set %s, which skillsp sets itself", name, text.Quote(own))
		}
	}
	if body["stream"] == true {
		return nil, message.Errorf("%s cannot turn on %s: skillsp reads only whole replies", name, text.Quote("stream"))
	}
	return body, nil
}

// addTo puts the fields into a request that the library has made, whose type has no place for unknown ones.
func (b Body) addTo(request *http.Request) error {
	if len(b) == 0 {
		return nil
	}
	var fields Body
	if err := json.NewDecoder(request.Body).Decode(&fields); err != nil {
		return err
	}
	maps.Copy(fields, b)
	data, err := json.Marshal(fields)
	request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(data)), int64(len(data))
	return err
}

// The errors with which OpenAI, DashScope and DeepSeek ask for a field.
var (
	saysNoReasoning    = memo.Regexp(`(?i)tools with reasoning_effort are not supported|set reasoning_effort to .?none`)
	saysNoThinking     = memo.Regexp(`(?i)enable_thinking (must be set to false|only supports? stream)`)
	saysNoThinkingMode = memo.Regexp(`(?i)thinking mode does not support`)
)

// wantedBy returns, as a JSON object, the field that a server's error asks for and that the body lacks, or "".
func (b Body) wantedBy(words string) string {
	for _, field := range []struct {
		says        *regexp.Regexp
		name, value string
	}{
		{saysNoReasoning(), "reasoning_effort", `"none"`},
		{saysNoThinking(), "enable_thinking", "false"},
		{saysNoThinkingMode(), "thinking", `{"type":"disabled"}`},
	} {
		given, _ := json.Marshal(b[field.name]) // it came from JSON
		if field.says.MatchString(words) && string(given) != field.value {
			return `{"` + field.name + `":` + field.value + "}"
		}
	}
	return ""
}
