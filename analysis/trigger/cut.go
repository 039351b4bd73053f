package trigger

import (
	"context"
	"sync"

	"skillsp/internal/message"
	"skillsp/internal/tokens"
)

// wholePrompts has the suspicious token counts for which a second call has shown that nothing was cut.
type wholePrompts struct {
	sync.Mutex
	cleared map[promptCount]bool
}

type promptCount struct {
	*prompt
	read int // 0 for any count that is only low
}

// checkRead fails if the server has silently dropped a part of the prompt, as Ollama
// does. The only evidence is the number of tokens that it read, and its tokenizer is
// not ours. So a suspicious number is tested with a second call: a longer request
// gives the same number only if the prompt is cut.
func (c *client) checkRead(ctx context.Context, q question, read int) *failure {
	const smallestWindow = 500
	if read < smallestWindow {
		return nil
	}
	sent := q.tokens() + tokens.Count(q.request)
	cut := func() *failure { return c.tooLong(q, message.New("the server read only %s", message.Number(read))) }
	suspect := promptCount{prompt: q.prompt}
	switch {
	case read >= 2*smallestWindow && 3*read < 2*sent: // no tokenizer differs so much
		return cut()
	case isWindowSize(read) && read < 3*sent:
		suspect.read = read
	case read >= sent:
		return nil
	}
	c.whole.Lock()
	defer c.whole.Unlock()
	if c.whole.cleared[suspect] {
		return nil
	}
	longer := q
	longer.request += "\n\nThank you for your help."
	reply, f := c.complete(ctx, longer)
	switch {
	case f != nil:
		return f
	case reply.Usage.PromptTokens == read:
		return cut()
	}
	c.whole.cleared[suspect] = true
	return nil
}

// isWindowSize reports whether a number is a round one, as the size of a context is. Depending on its
// version, Ollama cuts a prompt to that size, to one less, or to a few more than half of it.
func isWindowSize(n int) bool {
	const below, above = 1, 4
	return (n+below)%512 <= below+above || (n+below)%500 <= below+above
}
