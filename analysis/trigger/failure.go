package trigger

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// failure is why a question got no answer. It is never a test's result, and never cached.
type failure struct {
	error
	affects   scope
	temporary bool          // another try may succeed
	perMinute bool          // it lasts up to a minute
	wait      time.Duration // before another try, if the server says so
}

// scope says which questions a failure affects.
type scope int

const (
	wholeRun   scope = iota
	oneRequest       // the others are still asked
	unsure           // one request, unless the next ones fail too
)

func failed(affects scope, err error) *failure { return &failure{error: err, affects: affects} }

// Message returns what the failure says.
func (f *failure) Message() message.Message { return message.Of(f.error) }

func (f *failure) retried() *failure {
	f.temporary = true
	return f
}

// Servers agree on no codes for these, so the text of their message decides.
var (
	saysTooLong  = memo.Regexp(`(?i)context.(length|size|window)|prompt is too long|maximum.* tokens|too many tokens|range of input length`)
	saysNoModel  = memo.Regexp(`(?i)model.*(not.found|not exist)|(unknown|invalid|not a valid|no such) model`)
	saysBadKey   = memo.Regexp(`(?i)(invalid|incorrect|missing).api.?key|api.?key (is )?(not valid|invalid|expired)`)
	saysFiltered = memo.Regexp(`(?i)content.?(filter|policy|management|exists risk)|data.?inspection|moderation|(input|prompt) was flagged|` +
		`inappropriate|prohibited.content|high risk|new_sensitive|sensitive.?(content|word)|敏感`)
	saysToolsOff = memo.Regexp(`requires --enable-auto-tool-choice`) // vLLM
	// DashScope gives its limit per minute the code and the sentence with which OpenAI reports an empty account.
	saysPerMinute = memo.Regexp(`(?i)#token-limit|allocated quota|per.?min|\b[TR]PM\b`)
	saysNoCredit  = memo.Regexp(`(?is)insufficient_quota.*openai\.com|free allocated quota|insufficient.balance|余额不足`)
)

// explain describes the error of a call.
func (c *client) explain(err error, q question) *failure {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return failed(wholeRun, message.Errorf("the reply of %s is larger than %d KiB", c.Endpoint, maxReply>>10))
	}
	if e, ok := errors.AsType[*serverError](err); ok {
		f := c.explainServer(e, q)
		f.wait = e.wait
		return f
	}
	socket, onSocket := errors.AsType[*net.OpError](err)
	call, unanswered := errors.AsType[*url.Error](err)
	switch {
	case onSocket && (socket.Op == "read" || socket.Op == "write"), unanswered && errors.Is(err, io.EOF), errors.Is(err, errBrokenOff):
		return failed(wholeRun, message.Errorf("%s closed the connection", c.Endpoint)).retried()
	case errors.Is(err, errRedirects):
		return failed(wholeRun, message.Errorf("cannot reach %s: %s", c.Endpoint, errRedirects))
	case unanswered:
		return failed(wholeRun, message.Errorf("cannot reach %s: %s", c.Endpoint, c.cite(call.Err.Error())))
	case errors.Is(err, openai.ErrChatCompletionInvalidModel):
		return failed(wholeRun, message.Errorf("%s is not a chat model", text.Quote(c.Model)))
	default:
		return c.notCompletion()
	}
}

func (c *client) explainServer(e *serverError, q question) *failure {
	status := message.Verbatim(strings.TrimSpace(fmt.Sprintf("%d %s", e.status, http.StatusText(e.status))))
	if e.status < http.StatusMultipleChoices {
		status = message.New("with an error")
	}
	says := status
	if e.message != "" {
		says = message.New("%s: %s", status, c.cite(e.message))
	}
	words := e.codes + " " + e.message
	busy := e.status == http.StatusTooManyRequests
	refused := e.status == http.StatusUnauthorized || saysBadKey().MatchString(words)
	field := c.Body.wantedBy(words)
	switch {
	case refused && c.Key == "" && c.query.hasKey:
		return failed(wholeRun, message.Errorf("%s refuses the key in its query (%s)", c.Endpoint, status))
	case refused && c.Key == "":
		return failed(wholeRun, message.Errorf("%s needs a key (%s): put it into %s", c.Endpoint, status, c.KeyLocation))
	case refused:
		return failed(wholeRun, message.Errorf("%s refuses the key in %s (%s)", c.Endpoint, c.KeyLocation, status))
	case field != "":
		return failed(wholeRun, message.Errorf("%s needs another field in each request (%s); %s", c.Endpoint, says, c.howToAdd(field)))
	case saysToolsOff().MatchString(words):
		return failed(wholeRun, message.Errorf("%s was started without support for tools (%s); restart it with those options", c.Endpoint, says))
	case !busy && saysFiltered().MatchString(words):
		return failed(oneRequest, message.Errorf("the content filter of %s refuses this request or the listing (%s)", c.Endpoint, says))
	case e.status == http.StatusRequestEntityTooLarge, !busy && saysTooLong().MatchString(words):
		return c.tooLong(q, says)
	case saysNoModel().MatchString(words):
		return failed(wholeRun, message.Errorf("%s has no model %s (%s)", c.Endpoint, text.Quote(c.Model), says))
	case e.status == http.StatusNotFound:
		return failed(wholeRun, message.Errorf("%s/chat/completions answers %s; check the model's name and the endpoint, which usually ends in /v1",
			c.Endpoint, says))
	case e.status == http.StatusForbidden && c.Key == "":
		return failed(unsure, message.Errorf("%s answers %s; if it needs a key, put one into %s", c.Endpoint, says, c.KeyLocation))
	}
	f := failed(unsure, message.Errorf("%s answers %s", c.Endpoint, says))
	switch {
	case e.status == http.StatusPaymentRequired, saysNoCredit().MatchString(words):
		f.affects = wholeRun
	case busy, saysPerMinute().MatchString(words):
		f.affects, f.temporary = wholeRun, true
		f.perMinute = saysPerMinute().MatchString(words)
	case e.status == http.StatusRequestTimeout, e.status >= http.StatusInternalServerError:
		f.affects, f.temporary = wholeRun, true
	}
	return f
}

func (c *client) howToAdd(field string) message.Message {
	switch {
	case c.BodySetting != "":
		return message.New("add %s to the setting %s", field, c.BodySetting)
	case len(c.Body) > 0:
		return message.New("add %s to --body", field)
	default:
		return message.New("pass --body '%s'", field)
	}
}

// explainEnd returns nil only for a reason with which servers end a valid reply.
func (c *client) explainEnd(choice openai.ChatCompletionChoice) *failure {
	end := string(choice.FinishReason)
	switch strings.ToLower(end) {
	case "", "stop", "tool_calls", "function_call", "length", "end", "end_turn", "eos", "eos_token", "stop_sequence", "tool_use":
		return nil
	case "error", "abort", "network_error", "insufficient_system_resource":
		return failed(unsure, message.Errorf("%s failed during its reply (finish_reason %s)", c.Endpoint, c.quote(end))).retried()
	case "content_filter", "sensitive", "safety", "refusal":
		return failed(oneRequest, message.Errorf("the content filter of %s stopped the reply (finish_reason %s)", c.Endpoint, c.quote(end)))
	default:
		return failed(oneRequest, message.Errorf("%s ended its reply for a reason that skillsp does not know (finish_reason %s)",
			c.Endpoint, c.quote(end)))
	}
}

func (c *client) tooLong(q question, says message.Message) *failure {
	return failed(wholeRun, message.Errorf("the listing, of about %s, is too long for %s (%s); give the model a larger context, or list fewer skills",
		message.Count(q.tokens(), "token"), text.Quote(c.Model), says))
}

func (c *client) notCompletion() *failure {
	return failed(wholeRun, message.Errorf("the reply of %s/chat/completions is not a chat completion; check the endpoint, which usually ends in /v1",
		c.Endpoint))
}

// cite shortens a text from the server and masks the key in it. All such text must go through cite.
func (c *client) cite(s string) string {
	const longest = 300
	s = text.CodePoints.Cut(text.Squeeze(s), 10*longest)
	for _, secret := range c.query.secrets {
		s = withoutKey(s, secret)
	}
	return text.CodePoints.Cut(withoutKey(s, c.Key), longest)
}
