package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
)

// gcPolicy says how far the heap may grow between garbage collections.
type gcPolicy struct {
	// minHeap is the size below which the heap is not worth collecting. Go's default is 4 MiB,
	// with which a start in a project of many skills spends a fifth of its time on collections.
	minHeap    int64
	minPercent int // the smallest growth, in percent of the live heap
}

// gcPolicyFor makes the server collect less often than a command, because a keystroke may have to wait for a collection.
// The same goes for a command that keeps two revisions in memory, because each collection has to mark both.
func gcPolicyFor(args []string) gcPolicy {
	command := ""
	if len(args) > 0 {
		command = args[0]
	}
	hasSince := slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--since") })
	if command == "serve" || command == "diff" || hasSince {
		return gcPolicy{minHeap: 28 << 20, minPercent: 80}
	}
	return gcPolicy{minHeap: 22 << 20, minPercent: 30}
}

// apply configures the garbage collector now, and again after each collection. It does nothing if the user has set GOGC.
func (p gcPolicy) apply() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const goMinHeap = 4 << 20
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	live := max(1, int64(samples[0].Value.Uint64()))
	// Go also scales its own minimum heap size by the percentage.
	percent := min(100*p.minHeap/goMinHeap, 100*p.minHeap/live-100)
	debug.SetGCPercent(max(p.minPercent, int(percent)))
	runtime.AddCleanup(new([32]byte), gcPolicy.apply, p)
}
