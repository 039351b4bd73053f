package trigger

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"skillsp/internal/base/text"
	"skillsp/internal/base/tokens"
)

// Servers agree on no code for these two, so their words decide.
var (
	saysTooLong = regexp.MustCompile(`(?i)context.(length|size|window)|prompt is too long|maximum.* tokens|too many tokens`)
	saysNoModel = regexp.MustCompile(`(?i)model.*(not.found|not exist)|(unknown|invalid|not a valid|no such) model`)
)

// explain words an error of the library, and reports whether it may pass by itself.
func (c *client) explain(err error, q question) (passing bool, failure error) {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return false, fmt.Errorf("the reply of %s is larger than %d KiB", c.Endpoint, maxReply>>10)
	}
	if e, ok := errors.AsType[*openai.RequestError](err); ok { // first, as it may wrap an empty APIError
		return c.explainStatus(e.HTTPStatusCode, "", messageIn(e.Body), q)
	}
	if e, ok := errors.AsType[*openai.APIError](err); ok {
		return c.explainStatus(e.HTTPStatusCode, fmt.Sprint(e.Code, " ", e.Type), e.Message, q)
	}
	socket, onSocket := errors.AsType[*net.OpError](err)
	call, unanswered := errors.AsType[*url.Error](err)
	switch {
	case onSocket && (socket.Op == "read" || socket.Op == "write"), unanswered && errors.Is(err, io.EOF):
		return true, fmt.Errorf("%s closed the connection", c.Endpoint)
	case unanswered:
		return false, fmt.Errorf("cannot reach %s: %s", c.Endpoint, c.withoutKey(call.Err.Error()))
	case errors.Is(err, openai.ErrChatCompletionInvalidModel):
		return false, fmt.Errorf("%s is no chat model", text.Quote(c.Model))
	default:
		return false, c.notCompletion()
	}
}

func (c *client) explainStatus(status int, code, message string, q question) (passing bool, failure error) {
	const longest = 300
	says := strings.TrimSpace(fmt.Sprintf("%d %s", status, http.StatusText(status)))
	// A refusal may cite a part of the key, which could not be told from other words.
	refused := status == http.StatusUnauthorized || status == http.StatusForbidden
	if message != "" && !refused {
		says += ": " + text.CodePoints.Cut(text.Squeeze(c.withoutKey(message)), longest)
	}
	busy, words := status == http.StatusTooManyRequests, code+" "+message
	switch {
	case refused && c.Key == "":
		return false, fmt.Errorf("%s wants a key (%s): put it into %s", c.Endpoint, says, c.KeyPlace)
	case refused:
		return false, fmt.Errorf("%s refuses the key in %s (%s)", c.Endpoint, c.KeyPlace, says)
	case status == http.StatusRequestEntityTooLarge, !busy && saysTooLong.MatchString(words):
		return false, c.tooLong(q, says)
	case saysNoModel.MatchString(words):
		return false, fmt.Errorf("%s has no model %s (%s)", c.Endpoint, text.Quote(c.Model), says)
	case status == http.StatusNotFound:
		return false, fmt.Errorf("%s/chat/completions answers %s; check the model's name and the endpoint, which mostly ends in /v1", c.Endpoint, says)
	default:
		passing = busy && !strings.Contains(code, "insufficient_quota") || status == http.StatusRequestTimeout || status >= http.StatusInternalServerError
		return passing, fmt.Errorf("%s answers %s", c.Endpoint, says)
	}
}

// messageIn reads the errors that are not in OpenAI's form. A page of HTML says nothing.
func messageIn(body []byte) string {
	var fields map[string]any
	_ = json.Unmarshal(body, &fields)
	for _, name := range []string{"error", "message", "detail"} {
		if message, ok := fields[name].(string); ok {
			return message
		}
	}
	return ""
}

func (c *client) tooLong(q question, says string) error {
	return fmt.Errorf("the listing, of about %s, is too long for %s (%s); give the model a larger context, or list fewer skills",
		text.Count(tokens.Count(q.system), "token"), text.Quote(c.Model), says)
}

func (c *client) notCompletion() error {
	return fmt.Errorf("the reply of %s/chat/completions is no chat completion; check the endpoint, which mostly ends in /v1", c.Endpoint)
}

// withoutKey is for all that a server says, since it may echo the request.
func (c *client) withoutKey(s string) string {
	if c.Key == "" {
		return s
	}
	return strings.ReplaceAll(s, c.Key, "***")
}
