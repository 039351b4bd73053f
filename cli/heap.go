package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
)

// pace is how far the heap may grow between collections.
type pace struct {
	// floor is the size below which the heap is not worth collecting. Go's own is 4 MiB,
	// and with it a start among many skills spends a fifth of its time on collections.
	floor        int
	leastPercent int // of what is live
}

// paceFor lets the server collect more seldom than a command, as a keystroke may wait for it.
// So may a command that holds two revisions, and would mark both each time.
func paceFor(args []string) pace {
	isSince := func(arg string) bool { return strings.HasPrefix(arg, "--since") }
	if len(args) > 0 && (args[0] == "serve" || args[0] == "diff") || slices.ContainsFunc(args, isSince) {
		return pace{floor: 28 << 20, leastPercent: 80}
	}
	return pace{floor: 22 << 20, leastPercent: 30}
}

// keep holds the collector to the pace, unless the user has set one.
func (p pace) keep() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const goFloor = 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	// Go scales its own floor by the percentage too.
	percent := min(100*int64(p.floor)/goFloor, 100*int64(p.floor)/max(1, int64(live[0].Value.Uint64()))-100)
	debug.SetGCPercent(max(p.leastPercent, int(percent)))
	runtime.AddCleanup(new([32]byte), pace.keep, p)
}
