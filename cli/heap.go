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
	minHeap int64 // the size below which the heap is not worth collecting
	percent int   // of the live heap, above that size
}

func heapGrowthFor(args []string) heapGrowth {
	// A keystroke may have to wait for a collection, and a diff keeps two revisions.
	if len(args) > 0 && (args[0] == "serve" || args[0] == "diff") {
		return heapGrowth{minHeap: 28 << 20, percent: 80}
	}
	return heapGrowth{minHeap: 22 << 20, percent: 12}
}

// apply configures the garbage collector now, and again after each collection. It does nothing if the user has set GOGC.
func (g heapGrowth) apply() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const goMinHeap, largeHeap, largePercent = 4 << 20, 32 << 20, 40
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	live := max(1, int64(samples[0].Value.Uint64()))
	// Go also scales its own minimum heap size by the percentage.
	percent := max(g.percent, int(min(100*g.minHeap/goMinHeap, 100*g.minHeap/live-100)))
	if live > largeHeap {
		percent = max(percent, largePercent) // each collection is now too slow to make many
	}
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new([32]byte), heapGrowth.apply, g)
}
