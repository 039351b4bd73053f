// Package tokens counts tokens offline with the o200k_base vocabulary. For
// models with another vocabulary the count is an estimate.
package tokens

import (
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"

	"skillsp/internal/message"
)

// Caveat labels a count wherever one is shown.
var Caveat = message.New("counted with o200k_base; an estimate for other models")

// Loading takes about 30 ms, so a run that shows no count never pays for it.
var vocabulary = sync.OnceValue(codec.NewO200kBase)

// Count returns the number of tokens in s.
func Count(s string) int {
	// The only error is a match timeout, and the codec sets none.
	n, _ := vocabulary().Count(s)
	return n
}
