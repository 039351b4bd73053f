package trigger

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"skillsp/internal/message"
	"skillsp/resolve"
)

// Options say whom to ask, and how. They come from the user, never from a project's files.
type Options struct {
	Endpoint, Model string
	Key             string          // "" for none
	KeyLocation     message.Message // where the user puts the key; zero for KeyVariable
	Body            Body
	BodySetting     string // the editor's setting that Body comes from; "" for the flag --body

	Runs    int           // of each request; 0 for DefaultRuns, as with the next three
	Jobs    int           // calls at once
	Timeout time.Duration // of one call
	Pause   time.Duration // before the second try; it doubles with each further one

	CacheDir    string // where answers are kept; "" for nowhere
	IgnoreCache bool   // ask even what was answered before

	// Progress, if any, is told how many questions have their reply. Its calls do not overlap.
	Progress func(done, all int)
}

// The defaults of the options.
const (
	DefaultRuns    = 1
	DefaultJobs    = 4
	DefaultTimeout = 2 * time.Minute
	DefaultPause   = time.Second
)

// Tally says where the replies of a run came from.
type Tally struct {
	Asked, Cached int
	Failed        int   // of those that were asked
	Unsaved       error // why an answer could not be cached
}

type reply struct {
	answer Answer
	err    error
}

// Run asks the model for each test whose skill is listed, and fills in the
// answers. If the endpoint fails or ctx ends, it returns the cause, and the
// tests that were answered by then keep their answers.
func Run(ctx context.Context, tests []Test, o Options) (Tally, error) {
	o.Runs, o.Jobs = cmp.Or(o.Runs, DefaultRuns), cmp.Or(o.Jobs, DefaultJobs)
	o.Timeout, o.Pause = cmp.Or(o.Timeout, DefaultTimeout), cmp.Or(o.Pause, DefaultPause)
	c, err := newClient(o)
	if err != nil {
		return Tally{}, err
	}
	defer c.http.CloseIdleConnections()
	questions, asks := plan(tests, o.Runs)
	replies, tally, err := c.askAll(ctx, questions)
	for i := range tests {
		tests[i].Answers, tests[i].Err = gather(replies, asks[i])
	}
	return tally, err
}

// plan returns each question once, and for each test the indexes of its own.
// Similar skills often share a request, which should trigger one of them and not the other.
func plan(tests []Test, runs int) (questions []question, asks [][]int) {
	prompts, index := map[*resolve.Listing]*prompt{}, map[question]int{}
	asks = make([][]int, len(tests))
	for i, t := range tests {
		if !t.Unlisted.IsZero() {
			continue
		}
		if prompts[t.listing] == nil {
			prompts[t.listing] = promptFor(t.listing)
		}
		for run := range runs {
			q := question{prompts[t.listing], t.Request.Text, run}
			if _, ok := index[q]; !ok {
				index[q] = len(questions)
				questions = append(questions, q)
			}
			asks[i] = append(asks[i], index[q])
		}
	}
	return questions, asks
}

// askAll returns a reply to each question, or nil for those that it did not get to.
func (c *client) askAll(ctx context.Context, questions []question) (replies []*reply, tally Tally, err error) {
	replies = make([]*reply, len(questions))
	kept := cache(c.CacheDir)
	names := c.cacheNames(questions)
	for i, name := range names {
		if answer, ok := kept.read(name); ok && !c.IgnoreCache {
			replies[i] = &reply{answer: answer}
			tally.Cached++
		}
	}
	report := func() {
		if c.Progress != nil {
			c.Progress(tally.Asked+tally.Cached, len(questions))
		}
	}
	report()
	var mu sync.Mutex
	failing := map[string]bool{} // the requests that have failed for an unknown cause since the last answer
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(c.Jobs)
	for i, q := range questions {
		if replies[i] != nil {
			continue
		}
		group.Go(func() error {
			if running.Err() != nil {
				return running.Err()
			}
			answer, f := c.ask(running, q)
			mu.Lock()
			defer mu.Unlock()
			if f != nil && f.affects == unsure {
				failing[q.request] = true
			}
			switch {
			case f == nil:
				clear(failing)
				replies[i] = &reply{answer: answer}
				tally.Unsaved = cmp.Or(tally.Unsaved, kept.write(names[i], answer))
			case running.Err() != nil, f.affects == wholeRun, f.affects == unsure && len(failing) >= maxFailing:
				return f
			default:
				replies[i] = &reply{err: f}
				tally.Failed++
			}
			tally.Asked++
			report()
			return nil
		})
	}
	err = group.Wait()
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	return replies, tally, err
}

// gather returns the answers of all runs or of none, since a part would give another rate.
func gather(replies []*reply, asks []int) (answers []Answer, err error) {
	for _, i := range asks {
		if replies[i] == nil {
			return nil, nil
		} else if replies[i].err != nil {
			return nil, replies[i].err
		}
		answers = append(answers, replies[i].answer)
	}
	return answers, nil
}
