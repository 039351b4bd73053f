package trigger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	openai "github.com/sashabaranov/go-openai"

	"skillsp/internal/base/text"
	"skillsp/internal/base/tokens"
)

// KeyVariable names the environment variable that holds the endpoint's key. It
// is not OPENAI_API_KEY, which would go to whichever other provider is named.
const KeyVariable = "SKILLSP_API_KEY"

// The limits of docs/limits.md.
const (
	maxReply = 512 << 10 // decoded, a reply can take 300 times its size
	maxTries = 5
	maxWait  = 2 * time.Minute
)

// client asks one model at one endpoint.
type client struct {
	Options
	api  *openai.Client
	http *http.Client
}

func newClient(o Options) (*client, error) {
	o.KeyPlace = cmp.Or(o.KeyPlace, KeyVariable)
	address, err := url.Parse(o.Endpoint)
	switch {
	case err != nil, address.Scheme != "http" && address.Scheme != "https", address.Host == "":
		return nil, errors.New("the endpoint has to be an HTTP address, such as http://localhost:11434/v1")
	case address.User != nil, strings.ContainsAny(o.Endpoint, "?#"):
		return nil, errors.New("the endpoint cannot have a password or a query: put the key into " + o.KeyPlace)
	}
	o.Endpoint = strings.TrimSuffix(strings.TrimRight(o.Endpoint, "/"), "/chat/completions")
	o.Key = strings.TrimSpace(o.Key)
	// The key is for the endpoint alone: a redirect could take it elsewhere, and a proxy could read plain HTTP.
	transport := &http.Transport{MaxIdleConnsPerHost: o.Jobs, ForceAttemptHTTP2: true}
	if address.Scheme == "https" {
		transport.Proxy = http.ProxyFromEnvironment
	}
	c := &client{Options: o, http: &http.Client{
		Transport: transport,
		CheckRedirect: func(*http.Request, []*http.Request) error {
			return errors.New("it redirects, so name the final address")
		},
	}}
	config := openai.DefaultConfig(o.Key)
	config.BaseURL, config.HTTPClient = o.Endpoint, c
	c.api = openai.NewClientWithConfig(config)
	return c, nil
}

// Do sends a request for the library, which would read a reply of any size.
func (c *client) Do(request *http.Request) (*http.Response, error) {
	response, err := c.http.Do(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxReply)
	}
	return response, err
}

// ask puts a question, again and again while the endpoint is busy.
func (c *client) ask(ctx context.Context, q question) (Answer, error) {
	tries, timeouts := 0, 0
	var failure error
	reply, err := backoff.Retry(ctx, func() (openai.ChatCompletionResponse, error) {
		call, cancel := context.WithTimeout(ctx, c.Timeout)
		defer cancel()
		reply, err := c.api.CreateChatCompletion(call, q.body(c.Model))
		if tries++; err == nil {
			return reply, nil
		}
		var passing bool
		if passing, failure = c.explain(err, q); errors.Is(call.Err(), context.DeadlineExceeded) {
			timeouts++
			passing, failure = timeouts == 1, fmt.Errorf("%s gave no answer within %s: allow more time, or fewer calls at once", c.Endpoint, c.Timeout)
		}
		switch wait := retryAfter(reply.Header()); {
		case !passing:
			return reply, backoff.Permanent(failure)
		case wait > maxWait:
			failure = fmt.Errorf("%w; it asks to wait %s", failure, wait.Round(time.Second))
			return reply, backoff.Permanent(failure)
		case wait > 0:
			return reply, &backoff.RetryAfterError{Duration: wait}
		default:
			return reply, failure
		}
	}, backoff.WithMaxTries(maxTries), backoff.WithMaxElapsedTime(0), backoff.WithBackOff(&backoff.ExponentialBackOff{
		InitialInterval: c.Pause, RandomizationFactor: backoff.DefaultRandomizationFactor, Multiplier: 2, MaxInterval: maxWait,
	}))
	switch {
	case err != nil && tries > 1:
		return nil, fmt.Errorf("%w (tried %d times)", failure, tries)
	case err != nil:
		return nil, failure
	case len(reply.Choices) == 0:
		return nil, c.notCompletion()
	case wasCut(q, reply.Usage.PromptTokens):
		return nil, c.tooLong(q, "the server read only "+text.Number(reply.Usage.PromptTokens))
	}
	return q.answerIn(reply.Choices[0], func(s string) string { return text.Quote(c.withoutKey(s)) })
}

// wasCut reports whether a server has dropped part of the prompt in silence, as
// Ollama does. It allows for another tokenizer, and no window is below 1,000 tokens.
func wasCut(q question, read int) bool {
	return read >= 1000 && 3*read < 2*tokens.Count(q.system)
}

// retryAfter reads the header's two forms: seconds, and a date.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	wait, _ := time.ParseDuration(value + "s")
	return wait
}
