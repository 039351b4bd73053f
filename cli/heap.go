package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapGrowth says how far the heap may grow between garbage collections. No fixed setting of Go's suits a check:
// it keeps 2 KB of the 50 KB that it allocates for a skill, so the default collects after every few skills of a small
// project, and a higher percentage multiplies the memory of a large one.
type heapGrowth struct {
	minHeap      int64 // the size below which the heap is not worth collecting
	percent      int   // of the live heap, above that size
	largeHeap    int64 // the live heap from which largePercent applies
	largePercent int
}

func heapGrowthFor(args []string) heapGrowth {
	command := ""
	if len(args) > 0 {
		command = args[0]
	}
	switch command {
	case "serve": // each collection delays a few keystrokes
		return heapGrowth{28 << 20, 300, 80 << 20, 80}
	case "diff": // it keeps two revisions
		return heapGrowth{28 << 20, 80, 0, 80}
	default: // a collection of a large heap is too slow to make many
		return heapGrowth{24 << 20, 12, 32 << 20, 40}
	}
}

// apply configures the garbage collector now, and again after each collection. It does nothing if the user has set GOGC.
func (g heapGrowth) apply() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const goMinHeap = 4 << 20
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	live := max(1, int64(samples[0].Value.Uint64()))
	percent := g.percent
	if live > g.largeHeap {
		percent = g.largePercent
	}
	// Go also scales its own minimum heap size by the percentage.
	debug.SetGCPercent(max(percent, int(min(100*g.minHeap/goMinHeap, 100*g.minHeap/live-100))))
	runtime.AddCleanup(new([32]byte), heapGrowth.apply, g)
}
