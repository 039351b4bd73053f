package trigger

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"skillsp/internal/message"

	openai "github.com/sashabaranov/go-openai"

	"skillsp/internal/text"
)

// KeyVariable names the environment variable that contains the endpoint's key. It
// is not OPENAI_API_KEY, which would go to whichever other provider is named.
const KeyVariable = "SKILLSP_API_KEY"

// The limits of docs/limits.md.
const (
	maxReply   = 512 << 10 // decoded, a reply can take 300 times its size
	maxTries   = 5
	maxWait    = 2 * time.Minute
	maxFailing = 5
)

// client asks one model at one endpoint.
type client struct {
	Options
	query query
	api   *openai.Client
	http  *http.Client
	whole wholePrompts
}

func newClient(o Options) (*client, error) {
	o.KeyLocation = cmp.Or(o.KeyLocation, message.Verbatim(KeyVariable))
	endpoint, query, err := splitEndpoint(o.Endpoint, o.KeyLocation)
	if err != nil {
		return nil, err
	}
	o.Endpoint = endpoint
	o.Key = strings.TrimSpace(o.Key)
	// The key is for the endpoint alone: a redirect could take it elsewhere, and a proxy could read plain HTTP.
	transport := &http.Transport{MaxIdleConnsPerHost: o.Jobs, ForceAttemptHTTP2: true}
	if strings.HasPrefix(strings.ToLower(endpoint), "https:") {
		transport.Proxy = http.ProxyFromEnvironment
	}
	c := &client{Options: o, query: query, http: &http.Client{
		Transport: transport,
		CheckRedirect: func(*http.Request, []*http.Request) error {
			return errRedirects
		},
	}}
	c.whole.cleared = map[promptCount]bool{}
	config := openai.DefaultConfig(o.Key)
	config.BaseURL, config.HTTPClient = o.Endpoint, c
	c.api = openai.NewClientWithConfig(config)
	return c, nil
}

var errBrokenOff = message.Errorf("the reply is incomplete")
var errRedirects = message.Errorf("it redirects, so give the final address")

// Do sends a request for the library, which would read a reply of any size, and knows only OpenAI's form of an error.
func (c *client) Do(request *http.Request) (*http.Response, error) {
	c.query.addTo(request, c.Key)
	if err := c.Body.addTo(request); err != nil {
		return nil, err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	limited := http.MaxBytesReader(nil, response.Body, maxReply)
	defer func() { _ = limited.Close() }()
	body, err := io.ReadAll(limited)
	if err != nil {
		return nil, message.Errorf("%w: %w", errBrokenOff, err)
	}
	if e := errorIn(response, body); e != nil {
		return nil, e
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// ask returns the model's answer to a question.
func (c *client) ask(ctx context.Context, q question) (Answer, *failure) {
	reply, f := c.complete(ctx, q)
	if f != nil {
		return nil, f
	}
	if f := c.checkRead(ctx, q, reply.Usage.PromptTokens); f != nil {
		return nil, f
	}
	answer, err := q.answerIn(reply, c.quote)
	if err != nil {
		return nil, failed(oneRequest, message.Errorf("the model's reply cannot be understood: %w", err))
	}
	return answer, nil
}

func (c *client) quote(s string) message.Message { return text.Quote(c.cite(s)) }

// complete returns a reply that the server has finished. It tries again after a temporary failure.
func (c *client) complete(ctx context.Context, q question) (openai.ChatCompletionResponse, *failure) {
	tries, timeouts := 0, 0
	var f *failure
	reply, _ := backoff.Retry(ctx, func() (reply openai.ChatCompletionResponse, _ error) {
		call, cancel := context.WithTimeout(ctx, c.Timeout)
		defer cancel()
		tries++
		reply, f = c.call(call, q)
		if f == nil {
			return reply, nil
		}
		if errors.Is(call.Err(), context.DeadlineExceeded) {
			timeouts++
			f = failed(wholeRun, message.Errorf("%s gave no answer within %s: allow more time, or fewer calls at once", c.Endpoint, c.Timeout))
			f.temporary = timeouts == 1
		}
		switch {
		case !f.temporary:
			return reply, backoff.Permanent(f)
		case f.wait > maxWait:
			f.error = message.Errorf("%w; it asks to wait %s", f.error, f.wait.Round(time.Second))
			return reply, backoff.Permanent(f)
		case f.wait > 0:
			return reply, &backoff.RetryAfterError{Duration: f.wait}
		case f.perMinute: // 1, 4, 16 and 64 seconds add up to more than a minute
			return reply, &backoff.RetryAfterError{Duration: c.Pause << (2 * (tries - 1))}
		default:
			return reply, f
		}
	}, backoff.WithMaxTries(maxTries), backoff.WithMaxElapsedTime(0), backoff.WithBackOff(&backoff.ExponentialBackOff{
		InitialInterval: c.Pause, RandomizationFactor: backoff.DefaultRandomizationFactor, Multiplier: 2, MaxInterval: maxWait,
	}))
	if f != nil && tries > 1 {
		f.error = message.Errorf("%w (tried %d times)", f.error, tries)
	}
	return reply, f
}

func (c *client) call(ctx context.Context, q question) (openai.ChatCompletionResponse, *failure) {
	reply, err := c.api.CreateChatCompletion(ctx, q.body(c.Model))
	switch {
	case err != nil:
		return reply, c.explain(err, q)
	case len(reply.Choices) == 0:
		return reply, c.notCompletion()
	default:
		return reply, c.explainEnd(reply.Choices[0])
	}
}
